"""Deciding which reports are of one event. Nothing here reads or writes the graph."""
