// Every network, with its current build and its size. No parameters.
MATCH (n:KGNetwork)
RETURN n.name AS name, n.build AS build, n.documents AS documents, n.entities AS entities,
       n.triggers AS triggers, n.edges AS edges
ORDER BY name
