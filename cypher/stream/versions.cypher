// What is known of each article's current and superseded versions, without their texts.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
RETURN key,
       a {.id, .source, .lang, .title, .published, .updated, .url, .summary_only, .digest, .text_digest, .latest} AS current,
       [(a)-[:SUPERSEDES]->(r:KGRevision) | r {.digest, .text_digest}] AS superseded
