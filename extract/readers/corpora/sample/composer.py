"""Composing the articles of the sample corpus from its patterns and names."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from random import Random
from typing import Any

from extract.documents import Document, Segment
from extract.readers.corpora.sample.markup import Passage, labelled

_CHOICE = re.compile(r"<([^>]*)>")
_BLANK = re.compile(r"\{([A-Za-z]+)\d?}")


class Composer:
    """Composes labelled articles from sentence patterns."""

    def __init__(self, patterns: Mapping[str, Any]) -> None:
        self._patterns = patterns
        self._names = {kind: re.split(r",\s+", names) for kind, names in patterns["names"].items()}
        self._random = Random(0)

    def _name(self, type: str) -> str:
        pick, between = self._random.choice, self._random.randint
        match type:
            case "PERSON":
                return f"{pick(self._names['first_names'])} {pick(self._names['last_names'])}"
            case "ORGANIZATION":
                return f"{pick(self._names['firm_names'])} {pick(self._names['firm_kinds'])}"
            case "NUMBER":
                return f"{between(4, 99) * pick((1, 10, 10, 100)):,}"
            case "MONEY":
                return pick("$€£") + pick((f"{between(2, 900)} million", f"{between(11, 99) / 10} billion"))
        return pick(self._names[type])

    def _date(self, published: date, long_ago: bool) -> tuple[str, str]:
        """The preposition and the date."""
        day = published - timedelta(self._random.randint(40, 300) if long_ago else self._random.randint(0, 4))
        if long_ago:
            return "in ", self._random.choice((f"{day:%B %Y}", f"{day:%B}"))
        if (published - day).days == 1 and self._random.random() < 0.6:
            return "", "yesterday"
        return "on ", self._random.choice(
            (f"{day:%A}", f"{day:%A}", f"{day.day} {day:%B}", f"{day:%B} {day.day}")
        )

    def _passage(
        self, segment: Segment, type: str | None, patterns: Sequence[str], published: date
    ) -> Passage:
        roles: dict[str, str] = self._patterns["events"][type]["roles"] if type else {}
        long_ago = segment == "secondary" and ("earlier" in patterns[0] or self._random.random() < 0.2)
        fillers: dict[str, str] = {}

        def filled(blank: re.Match[str]) -> str:
            name: str = blank[1]
            if roles.get(name, name) == "DATE":
                preposition, day = self._date(published, long_ago)
                return f"{preposition}{{{name}={day}}}"
            while (new := self._name(roles.get(name, name))) in fillers.values():
                pass
            return f"{{{name}={fillers.setdefault(blank[0], new) if name in roles else new}}}"

        worded = (
            _CHOICE.sub(lambda words: self._random.choice(words[1].split("|")), one) for one in patterns
        )
        return Passage(segment, [_BLANK.sub(filled, sentence) for sentence in worded], type, roles)

    def article(self, number: int) -> Document:
        """One article in 13 has no event, and one in three has two."""
        pick, events, other = self._random.choice, self._patterns["events"], self._patterns["other"]
        published = date(2031, 1, 6) + timedelta(number * 3 // 2)
        passages = []
        if number % 13 == 0:
            patterns = [pick(other["headlines"]), *self._random.sample(other["leads"], 2)]
            passages.append(self._passage("background", None, patterns, published))
        else:
            type = list(events)[number % len(events)]
            details = [pick(group) for group in events[type]["details"] if self._random.random() < 0.75]
            self._random.shuffle(details)
            patterns = [pick(events[type]["headlines"]), pick(events[type]["leads"]), *details]
            passages.append(self._passage("main", type, patterns, published))
            if number % 3 == 0:
                second = pick((type, pick(list(events)), pick(list(events))))
                fitting = [
                    one for one in events[second]["secondary"] if second == type or "Separately" in one
                ]
                passages.append(self._passage("secondary", second, [pick(fitting)], published))
        if self._random.random() < 0.5:
            passages.append(self._passage("background", None, [pick(other["background"])], published))
        return labelled(f"sample-{number:03}", published, passages)
