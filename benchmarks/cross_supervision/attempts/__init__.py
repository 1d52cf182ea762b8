"""Three other ways for the network to help the tagger, each with its control."""
