"""Turns the words of a mention into a value."""
