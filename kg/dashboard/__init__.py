"""The read-only web dashboard, and the JSON API behind it."""
