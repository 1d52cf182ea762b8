// What maps and timelines need of some events. They come in one row, which the driver reads faster than many.
// $nodes: the numbers of their nodes.
MATCH (e:KGEvent) WHERE id(e) IN $nodes
RETURN collect([id(e), e.id, e.type, e.day, e.listed, e.latitude, e.longitude, e.radius_km]) AS spots
