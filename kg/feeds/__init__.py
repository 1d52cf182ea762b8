"""Watching RSS, Atom and JSON feeds."""
