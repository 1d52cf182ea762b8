"""Watching RSS and Atom feeds."""
