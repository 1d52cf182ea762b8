"""Measurements. Run them in a checkout that has the `dev` extra."""
