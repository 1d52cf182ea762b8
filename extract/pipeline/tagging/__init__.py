"""Tokens to candidate mentions, with their probabilities."""
