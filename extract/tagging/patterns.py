"""Candidate mentions from the patterns that a domain declares."""

import re
from collections.abc import Iterator

from extract.domain import Domain, Pattern
from extract.language.tokens import Text
from extract.tagging.mentions import Mention


def _matches(pattern: Pattern, text: Text) -> Iterator[tuple[int, int]]:
    from extract.normalise import find_mentions

    if pattern.regex is not None:
        for match in re.finditer(pattern.regex, text.cleaned.text):
            yield text.covering(*match.span(match.lastindex or 0))
    elif pattern.finder is not None:
        for start, end in find_mentions(pattern.finder, text.cleaned.text, text.lang):
            yield text.covering(start, end)


def match_patterns(domain: Domain, text: Text) -> list[Mention]:
    return [
        Mention(pattern.type, pattern.type in domain.event_of_trigger, first, last, 0.0, by_pattern=True)
        for pattern in domain.patterns
        for first, last in _matches(pattern, text)
        if first < last
    ]
