"""The web dashboard, and the JSON API behind it."""
