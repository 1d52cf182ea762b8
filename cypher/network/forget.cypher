// Drop a network's name, which leaves its build to be swept away.
// $name: the network's name.
MATCH (n:KGNetwork {name: $name})
DETACH DELETE n
