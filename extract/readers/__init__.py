"""Readers of the files that users have: news, and annotated corpora."""
