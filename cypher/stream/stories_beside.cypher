// The later stories under these identities that new versions may belong to: all that have had one of their
// texts, and the likeliest others. One identity can have any number, as when a feed gives no ids.
// $rows: {identity, text_digests, published}, with lists for the last two. $limit: how many others.
UNWIND $rows AS row
CALL (row) {
  MATCH (a:KGArticle {identity: row.identity})
  WHERE a.text_digest IN row.text_digests
     OR EXISTS { (a)-[:SUPERSEDES]->(r:KGRevision) WHERE r.text_digest IN row.text_digests }
  RETURN a
  UNION
  MATCH (a:KGArticle {identity: row.identity})
  RETURN a ORDER BY coalesce(a.published IN row.published, false) DESC, a.received DESC LIMIT $limit
}
RETURN a.key AS key
