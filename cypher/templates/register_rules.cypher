// Keep a domain's rules for the linker. Those of a domain that were registered last are in force.
// $digest, $domain, $record. $again: whether rules that are known already are put in force again.
MERGE (r:KGRules {digest: $digest})
  ON CREATE SET r:KG, r.domain = $domain, r.record = $record, r.registered = timestamp()
WITH r WHERE $again AND EXISTS { MATCH (newer:KGRules {domain: $domain}) WHERE newer.registered > r.registered }
SET r.registered = timestamp()
