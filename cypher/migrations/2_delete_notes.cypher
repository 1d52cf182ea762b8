// Delete the notes of format 1's linker. No parameters.
MATCH (n:KGSighting|KGTally)
CALL (n) { DETACH DELETE n } IN TRANSACTIONS
