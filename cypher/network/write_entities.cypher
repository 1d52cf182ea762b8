// Write a batch of entities. `position` numbers the entities of a build from 0.
// $network: its name. $build: its id. $rows: [{key, labels, type, text, position, mentions, degree}].
UNWIND $rows AS row
MERGE (n:KGEntity {key: row.key})
SET n:KG:Entity:$(row.labels), n.network = $network, n.build = $build, n.type = row.type, n.text = row.text,
    n.position = row.position, n.mentions = row.mentions, n.degree = row.degree
