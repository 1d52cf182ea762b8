// Take the write lock of each article. Every change to an article, its jobs or its templates starts here, so
// the statements that follow read settled values.
// $keys: article keys, sorted, so that two writers cannot wait for each other.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
SET a.digest = a.digest
