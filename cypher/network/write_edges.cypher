// Write a batch of edges. Writing one twice changes nothing.
// $rows: [[entity key, trigger key, weight, [index into $examples]]].
// $examples: [[sentence, id of its document]], so that a sentence travels once for all of its edges.
UNWIND $rows AS row
MATCH (e:KGEntity {key: row[0]})
MATCH (t:KGTrigger {key: row[1]})
MERGE (e)-[r:CO_OCCURS]->(t)
ON CREATE SET r.weight = row[2],
              r.examples = [i IN row[3] | $examples[i][0]],
              r.documents = [i IN row[3] | $examples[i][1]]
