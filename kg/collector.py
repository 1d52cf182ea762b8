"""Settings of Python's garbage collector, for the processes that are kg's own."""

import gc
import sys


def collect_seldom() -> None:
    """A full collection walks every object of every library and of the gazetteer, and finds few cycles."""
    gc.set_threshold(20_000)


def skip_last_collection() -> None:
    """It would take a quarter of a short command."""
    if "torch" not in sys.modules:  # its extensions list every object that is left as a leak
        gc.freeze()
