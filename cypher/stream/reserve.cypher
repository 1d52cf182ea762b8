// Lock identities through the article that has each as its key, making an empty node where there is none.
// Returns the keys that were there before.
// $keys: identities, sorted.
UNWIND $keys AS key
MERGE (a:KGArticle {key: key})
  ON CREATE SET a:KG:Article
  ON MATCH SET a.digest = a.digest
WITH a WHERE a.digest IS NOT NULL
RETURN a.key AS key
