// Keep a network from being switched or deleted until this transaction ends, and return its build.
// $name: the network's name.
MATCH (n:KGNetwork {name: $name})
SET n.held = true
REMOVE n.held
RETURN n.build AS build
