"""The stages that score each mention for each slot of each event, and select the fillers."""
