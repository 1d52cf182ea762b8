// The heaviest edge of each meta-path a-b, as its texts and a sentence.
// $build: the `build` of a :Network. $paths: lists of types.
UNWIND $paths AS types
CALL (types) {
  MATCH (a:KGEntity {type: types[0]})-[r:CO_OCCURS]->(b:KGTrigger {build: $build, type: types[1]})
  USING INDEX SEEK b:KGTrigger(build)
  RETURN [a.text, b.text] AS texts, [r.examples[0]] AS sentences ORDER BY r.weight DESC, texts LIMIT 1
}
RETURN types, texts, sentences
