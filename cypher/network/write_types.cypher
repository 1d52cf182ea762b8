// Write the types of a new build. They go in first and are deleted last, so they betray an unfinished build.
// $network: its name. $build: its id. $rows: [{key, kind, name, label, colour, nodes, degree}].
UNWIND $rows AS row
MERGE (y:KGNodeType {key: row.key})
SET y:KG:NodeType:$(row.colour), y.network = $network, y.build = $build, y.kind = row.kind, y.name = row.name,
    y.label = row.label, y.nodes = row.nodes, y.degree = row.degree
