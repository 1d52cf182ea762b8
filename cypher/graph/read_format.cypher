// The graph's format version, and the digest of the schema last applied. No parameters.
MATCH (format:KGFormat {name: 'kg'})
RETURN format.version AS version, format.schema AS schema
