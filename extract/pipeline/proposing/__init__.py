"""The stage that decides which events an article speaks of."""
