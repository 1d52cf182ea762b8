"""The records that the stages of the pipeline pass to each other."""
