"""Making one answer for each slot from the reports of an event. Nothing here reads or writes the graph."""
