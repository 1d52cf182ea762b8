// Write a batch of entities. `position` numbers the entities of a build from 0.
// $network: its name. $build: its id. $rows: [{key, labels, type, text, position, mentions, degree}].
UNWIND $rows AS row
CREATE (:KG:Entity:KGEntity:$(row.labels) {
  key: row.key, network: $network, build: $build, type: row.type, text: row.text,
  position: row.position, mentions: row.mentions, degree: row.degree
})
