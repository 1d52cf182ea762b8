// Remove the empty nodes that only held the lock of an identity whose first story stays deleted.
// $keys: identities.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
DELETE a
