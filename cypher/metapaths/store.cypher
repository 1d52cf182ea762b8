// Store the top meta-paths of one length, with a STEP to each of their types. Doing it twice changes nothing.
// $build: the id of the build. $paths: [{types, pattern, count, probability}], best first.
UNWIND range(1, size($paths)) AS rank
WITH rank, $paths[rank - 1] AS path
MERGE (m:KGMetaPath {build: $build, length: size(path.types) - 1, rank: rank})
SET m:KG:MetaPath, m += path
WITH m
UNWIND range(0, m.length) AS position
MATCH (y:KGNodeType {build: $build, kind: ['entity', 'trigger'][position % 2], name: m.types[position]})
MERGE (m)-[:STEP {position: position}]->(y)
SET m.network = y.network
