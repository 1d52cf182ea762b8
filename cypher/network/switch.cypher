// Make a finished build the one that its name stands for.
// $network: {name, build, documents, entities, triggers, edges}.
MERGE (n:KGNetwork {name: $network.name})
SET n:KG:Network, n += $network, n.built = datetime()
