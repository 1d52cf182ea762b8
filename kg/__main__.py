"""`python -m kg`."""

from kg.cli import main

main(prog_name="kg")
