"""Candidate spans from patterns. They aim at recall: something else must choose among them."""

from extract.text.folding import fold_with_offsets
from extract.text.lexicon import LANGUAGES
from extract.text.patterns import pattern

_PATTERNS = {
    "date": "date_mention",
    "time": "time_mention",
    "number": "number_mention",
    "count": "number_mention",
    "length": "length_mention",
    "coordinates": "coordinates_mention",
}
MENTION_KINDS = tuple(_PATTERNS)


def find_mentions(kind: str, text: str, lang: str) -> list[tuple[int, int]]:
    """The spans that look like one of `MENTION_KINDS`, in order. A language without patterns has none."""
    if lang not in LANGUAGES:
        return []
    folded = fold_with_offsets(text)
    found = pattern(lang, _PATTERNS[kind]).finditer(" " + folded.text)
    return [(folded.original(match.start(1) - 1), folded.original(match.end(1) - 1)) for match in found]
