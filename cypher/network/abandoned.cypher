// The builds that no name stands for: replaced, deleted or never finished. No parameters.
MATCH (y:KGNodeType)
WITH DISTINCT y.build AS build
WHERE NOT EXISTS { (:KGNetwork {build: build}) }
RETURN build
