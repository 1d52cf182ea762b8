// Write a batch of triggers. `position` numbers the triggers of a build from 0.
// $network: its name. $build: its id. $rows: [{key, labels, type, text, position, mentions, degree}].
UNWIND $rows AS row
CREATE (:KG:Trigger:KGTrigger:$(row.labels) {
  key: row.key, network: $network, build: $build, type: row.type, text: row.text,
  position: row.position, mentions: row.mentions, degree: row.degree
})
