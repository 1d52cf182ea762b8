"""How good a language model's labels are, and which articles are worth labelling."""
