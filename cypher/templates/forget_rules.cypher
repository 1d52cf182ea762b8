// Delete a domain's rules.
// $domain.
MATCH (r:KGRules {domain: $domain})
DELETE r
