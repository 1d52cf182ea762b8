// Drop the index that kg_identity_days has replaced. No parameters.
DROP INDEX kg_identity_key IF EXISTS
