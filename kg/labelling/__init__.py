"""Making training data: from a language model's answers, and from analysts' corrections."""
