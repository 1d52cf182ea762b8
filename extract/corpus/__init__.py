"""Annotated corpora: reading, splitting, checking and writing them."""
