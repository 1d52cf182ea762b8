// Each article's current version with the start of its text, and its revisions without theirs.
// $keys: article keys. $characters: how much of the text.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
RETURN key, coalesce(a.identity, key) AS identity,
       a {.id, .source, .lang, .title, .published, .updated, .url, .summary_only, .text_digest,
          text: left(a.text, $characters)} AS current,
       [(a)-[:SUPERSEDES]->(r:KGRevision) | {
         same_story: r.same_story, version: r {.lang, .title, .published, .updated, .summary_only, .text_digest}
       }] AS revisions
