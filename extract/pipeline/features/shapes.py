"""The shape of a word, which says something of words that training never saw."""

import re

_RUN = re.compile(r"(.)\1\1+")


def shape(word: str) -> str:
    """The word with each character replaced by its class, and long runs cut: "Lorca" gives "Aaa"."""
    classes = ("0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in word[:16])
    return _RUN.sub(r"\1\1" if word.isalpha() else r"\1\1\1\1", "".join(classes))
