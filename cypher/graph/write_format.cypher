// Record the graph's format.
// $version: the format version; $schema: the digest of the schema statements just applied.
MERGE (format:KGFormat {name: 'kg'})
SET format:KG, format.version = $version, format.schema = $schema
