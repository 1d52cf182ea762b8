"""A year of world news in one graph, and what each feature costs as that graph grows."""
