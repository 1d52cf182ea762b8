// What the filters of format 2 tested of some events.
// $ids.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(id) WHERE e.id IN $ids
RETURN e {.id, .type, .day, .only, .listed, .main, .countries, .slots, .urgency, .confidence, .sources,
          .latitude, .longitude, .terms, .numbered, .numbers, .places} AS node
