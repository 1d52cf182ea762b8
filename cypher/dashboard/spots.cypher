// After events/matching.cypher: how many events of each type stand at each position, as kg.dashboard.maps.Spot.
// Those with no position count too. They come in one row, which the driver reads faster than many.
// No parameters.
WITH e.latitude AS latitude, e.longitude AS longitude, e.type AS type,
     max(e.radius_km) AS radius_km, count(e) AS events, min(e.id) AS id
RETURN collect([latitude, longitude, radius_km, type, events, id]) AS spots
