// Record the schema that was just applied and, in a new graph, the format.
// $schema: the hash of the schema statements. $version: the format version of a new graph.
MERGE (format:KGFormat {name: 'kg'})
  ON CREATE SET format:KG, format.version = $version
SET format.schema = $schema
