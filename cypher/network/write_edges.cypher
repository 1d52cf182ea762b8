// Write a batch of edges. A commit of unknown outcome ends the build, so no batch is ever written twice.
// $rows: [[entity key, trigger key, weight, [index into $examples], spread]].
// $examples: [[sentence, id of its document]], so that a sentence travels once for all of its edges.
UNWIND $rows AS row
MATCH (e:KGEntity {key: row[0]}) USING INDEX SEEK e:KGEntity(key)
MATCH (t:KGTrigger {key: row[1]}) USING INDEX SEEK t:KGTrigger(key)
CREATE (e)-[:CO_OCCURS {
  weight: row[2], spread: row[4],
  examples: [i IN row[3] | $examples[i][0]], documents: [i IN row[3] | $examples[i][1]]
}]->(t)
