// Wait for the indexes that are being filled.
// $seconds.
CALL db.awaitIndexes($seconds)
