// After matching.cypher: the numbers of the events' nodes, which Neo4j knows without reading them. No parameters.
RETURN collect(id(e)) AS nodes
