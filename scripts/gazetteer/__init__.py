"""The steps of `scripts/build_gazetteer.py`."""
