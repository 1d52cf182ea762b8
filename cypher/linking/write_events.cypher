// Write events in place.
// $rows: {event: its properties, is_news}.
// An event that `is_news` gets the number of this change, by which followers find it.
// Each is marked `unconnected`, for kg.connections.
// $block: its id. $sequence: that number.
UNWIND $rows AS row
MERGE (e:KGEvent {id: row.event.id})
  ON CREATE SET e:KG:Event, e.minted = timestamp()
WITH row, e, e {.minted, .news_block, .news_sequence, .unconnected, .keywords,
                .shock_band, .shock_until, .shock_reach_km, .called_aftershock} AS kept
SET e = row.event
SET e += kept, e.updated = timestamp(), e.unconnected = coalesce(kept.unconnected, timestamp()),
    e += CASE WHEN row.is_news THEN {news_block: $block, news_sequence: $sequence} ELSE {} END
