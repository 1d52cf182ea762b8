// Take back the ids that were merged into these events, if the groups that had them stand apart again.
// $ids: the events'. $groups.
MATCH (r:KGRedirect) USING INDEX SEEK r:KGRedirect(to) WHERE r.to IN $ids AND r.group IN $groups
WITH r.group AS group, collect(r)[0] AS redirect
WITH group, redirect, redirect.id AS id
DELETE redirect
RETURN group, id
