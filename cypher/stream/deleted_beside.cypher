// As stories_beside.cypher, for deleted stories.
// $rows: {identity, text_digests, published}. $limit.
UNWIND $rows AS row
CALL (row) {
  MATCH (d:KGDeleted {identity: row.identity})
  WHERE any(text_digest IN row.text_digests WHERE d.tombstone CONTAINS text_digest)
  RETURN d
  UNION
  MATCH (d:KGDeleted {identity: row.identity})
  RETURN d ORDER BY any(date IN row.published WHERE d.tombstone CONTAINS date) DESC, d.received DESC LIMIT $limit
}
RETURN d.key AS key, d.identity AS identity, d.tombstone AS tombstone
