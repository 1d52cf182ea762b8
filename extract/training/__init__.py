"""Learning every stage from a corpus. Nothing that runs a model imports this package."""
