"""Telling followers of new events."""
