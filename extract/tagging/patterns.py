"""Candidate mentions from the patterns that a domain declares."""

import re

from extract.domain import Domain, Pattern
from extract.language.tokens import Text
from extract.normalise import find_mentions
from extract.normalise.gazetteer import find_places
from extract.tagging.mentions import Mention


def _matches(pattern: Pattern, text: Text) -> list[tuple[int, int]]:
    if pattern.finder == "place":
        return [(first, last) for first, last, _ in find_places(text.words)]
    if pattern.finder is not None:
        spans = find_mentions(pattern.finder, text.for_patterns, text.lang)
    else:
        spans = [m.span(m.lastindex or 0) for m in re.finditer(pattern.regex or "", text.cleaned.text)]
    return [text.covering(start, end) for start, end in spans]


def match_patterns(domain: Domain, text: Text) -> list[Mention]:
    return [
        Mention(pattern.type, pattern.type in domain.event_of_trigger, first, last, 0.0, by_pattern=True)
        for pattern in domain.patterns
        for first, last in _matches(pattern, text)
        if first < last and text.sentence_of[first] == text.sentence_of[last - 1]
    ]
