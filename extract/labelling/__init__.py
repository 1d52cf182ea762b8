"""Labelling articles with a language model, from the descriptions in a domain file."""
