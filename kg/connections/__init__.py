"""What events are connected to: places, actors, publishers, and the events that they recall or follow."""

from kg.connections.connecting import connect_events

__all__ = ["connect_events"]
