"""Reading one span of a text as a value, for programs that use `extract` as a library."""

from extract.values import Context, normalise

__all__ = ["Context", "normalise"]
