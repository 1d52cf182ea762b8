"""The last stage: the chosen mentions become templates with normalised values."""
