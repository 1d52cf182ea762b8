// What the linker of format 1 noted of each template. No parameters.
MATCH (t:KGTemplate) WHERE t.account IS NOT NULL
RETURN t.account AS account
