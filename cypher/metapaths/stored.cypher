// The stored meta-paths of one length, the most frequent first.
// $build: the `build` of a :Network. $length: their number of edges.
MATCH (m:KGMetaPath {build: $build, length: $length})
RETURN m.types AS types, m.count AS count, m.probability AS probability
ORDER BY m.rank
