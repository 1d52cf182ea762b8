"""From an article to its templates. `run.py` lists the stages in order."""
