// Lock the articles, making an empty node for each new one, and return the keys that were there before.
// $keys: article keys, sorted.
UNWIND $keys AS key
MERGE (a:KGArticle {key: key})
  ON CREATE SET a:KG:Article
  ON MATCH SET a.digest = a.digest
WITH a WHERE a.digest IS NOT NULL
RETURN a.key AS key
