"""From tagged mentions to the events that an article speaks of."""
