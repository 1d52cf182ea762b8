// One walk along each meta-path a-b-c-d, as its texts and a sentence for each edge.
// It takes the busiest trigger b and the heaviest edges, and turns back only where it must.
// $build: the `build` of a :Network. $paths: lists of types.
UNWIND $paths AS types
CALL (types) {
  MATCH (b:KGTrigger {build: $build, type: types[1]}) USING INDEX SEEK b:KGTrigger(build)
  WITH b ORDER BY b.degree DESC, b.text
  CALL (b, types) {
    MATCH (b)<-[middle:CO_OCCURS]-(c:KGEntity {type: types[2]})
    WHERE EXISTS { (c)-[:CO_OCCURS]->(:KGTrigger {type: types[3]}) }
    RETURN c, middle ORDER BY middle.weight DESC, c.text LIMIT 1
  }
  CALL (b, c, types) {
    MATCH (b)<-[first:CO_OCCURS]-(a:KGEntity {type: types[0]})
    RETURN a, first ORDER BY a = c, first.weight DESC, a.text LIMIT 1
  }
  WITH a, b, c, first, middle LIMIT 1
  MATCH (c)-[last:CO_OCCURS]->(d:KGTrigger {type: types[3]})
  RETURN [a.text, b.text, c.text, d.text] AS texts, [r IN [first, middle, last] | r.examples[0]] AS sentences
  ORDER BY d = b, last.weight DESC, d.text LIMIT 1
}
RETURN types, texts, sentences
