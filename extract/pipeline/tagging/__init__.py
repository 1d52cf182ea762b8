"""The stage that finds candidate mentions of entities and triggers, with their probabilities."""
