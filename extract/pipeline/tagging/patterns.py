"""Candidate mentions from the patterns that a domain declares."""

import re

from extract.domains.schema import Domain, Pattern
from extract.pipeline.records.mentions import Mention
from extract.text.tokens import Text
from extract.values import KINDS

_NEAR = 9  # tokens


def _matches(pattern: Pattern, text: Text) -> list[tuple[int, int]]:
    if pattern.finder is not None:
        return KINDS[pattern.finder].find(text)
    matches = re.finditer(pattern.regex or "", text.cleaned.text)
    return [text.covering(*match.span(match.lastindex or 0)) for match in matches]


def match_patterns(domain: Domain, text: Text) -> list[Mention]:
    """The matches of all the domain's patterns, with a probability of 0 until the tagger gives them one."""
    cues = domain.cues_in(text.lower)

    def is_near(group: str, first: int, last: int) -> bool:
        sentence = text.sentences[text.sentence_of[first]]
        around = range(max(sentence.start, first - _NEAR), min(sentence.stop, last + _NEAR))
        return group in map(cues.get, around)

    sources = {(p.finder, p.regex): p for p in domain.patterns}
    found = {source: _matches(pattern, text) for source, pattern in sources.items()}
    return [
        Mention(
            pattern.type,
            pattern.type in domain.event_of_trigger,
            first,
            last,
            0.0,
            by_pattern=True,
            is_hint=pattern.hint,
        )
        for pattern in domain.patterns
        for first, last in found[pattern.finder, pattern.regex]
        if first < last and text.sentence_of[first] == text.sentence_of[last - 1]
        if pattern.near is None or is_near(pattern.near, first, last)
    ]
