// The words that the indexes leave out. No parameters.
CALL db.index.fulltext.listAvailableAnalyzers() YIELD analyzer, stopwords
WHERE analyzer = 'standard-folding'
RETURN stopwords
