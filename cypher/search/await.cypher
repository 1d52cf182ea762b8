// Wait for the indexes, which take a while to fill after an upgrade.
// $seconds.
CALL db.awaitIndex('kg_article_words', $seconds)
CALL db.awaitIndex('kg_event_words', $seconds)
RETURN true AS ready
