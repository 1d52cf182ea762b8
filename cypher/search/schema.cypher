// The full-text indexes. Their analyzer drops case and accents, in any language. No parameters.
CREATE FULLTEXT INDEX kg_article_words IF NOT EXISTS FOR (a:KGArticle) ON EACH [a.title, a.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}};
CREATE FULLTEXT INDEX kg_event_words IF NOT EXISTS FOR (e:KGEvent) ON EACH [e.keywords]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}};
