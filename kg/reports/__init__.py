"""Reports: what one source says of one event, and how that is stored."""
