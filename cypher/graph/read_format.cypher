// The graph's format version, the hash of the schema last applied, and how far a migration has come. No parameters.
MATCH (format:KGFormat {name: 'kg'})
RETURN format.version AS version, format.schema AS schema, format.steps_done AS steps_done
