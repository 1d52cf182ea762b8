"""Examples mark the mention with [brackets] and the article's other places with <angles>."""

import re

from extract.values import Context, normalise


def read(kind, example, lang="en", published=None, day=None):
    text, mention, places = "", None, []
    for piece in re.split(r"(\[.*?\]|<.*?>)", example, flags=re.DOTALL):
        marked = piece[:1] in ("[", "<")
        words = piece[1:-1] if marked else piece
        span = (len(text), len(text) + len(words))
        if piece.startswith("["):
            mention = span
        elif marked:
            places.append(span)
        text += words
    return normalise(kind, *mention, Context(text, lang, published, places, day))
