"""brat standoff: a `.txt` file with its `.ann`, or with BioNLP's `.a1` and `.a2`."""
