// How many events there are, listed or not. Neo4j keeps this count. No parameters.
RETURN COUNT { (:KGEvent) } AS total
