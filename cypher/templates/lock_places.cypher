// Make and lock the places that a batch will link to. They are the only nodes that writers share.
// $places: {key, name, country, latitude, longitude}, sorted by key, so that two writers cannot wait for each other.
UNWIND $places AS place
MERGE (p:KGPlace {key: place.key})
  ON CREATE SET p:KG:Place, p += place, p.point = point({latitude: place.latitude, longitude: place.longitude})
  ON MATCH SET p.name = p.name
