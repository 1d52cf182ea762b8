"""One module for each corpus format."""
