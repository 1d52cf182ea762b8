// Give the linker's notes their format 2 label. No parameters.
MATCH (s:KGSighting)
CALL (s) { SET s:KGProfile REMOVE s:KGSighting } IN TRANSACTIONS
