"""A tagged article, with the views of it that the later stages share."""

import math
import re
from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from extract.documents import Article
from extract.domains.schema import Domain, Normaliser
from extract.pipeline.tagging.mentions import Mention, likeliest
from extract.text.tenses import temporal_cues
from extract.text.tokens import Text
from extract.values import Context, Reading, normalise

_STEM = 6
_SIDES = ("after", "before")
_DIGIT = re.compile(r"\d")
_BOUNDS = (1, 2, 3, 4, 6, 9, 13, 20, 35, 100, 400)


def bucket(count: float) -> int:
    """A count rounded up to one of a few sizes, for use in a feature's name."""
    return _BOUNDS[min(bisect_left(_BOUNDS, count), len(_BOUNDS) - 1)] if count > 0 else 0


def log_odds(probability: float) -> float:
    return math.log((probability + 0.003) / (1.003 - probability))


@dataclass(frozen=True)
class Analysis:
    """`mentions` are all the candidates, in the order of the text; they may overlap."""

    article: Article
    domain: Domain
    text: Text
    mentions: list[Mention]
    _readings: dict[tuple[int, int, str], Reading] = field(default_factory=dict, repr=False)

    @cached_property
    def likely(self) -> list[Mention]:
        return likeliest(self.mentions)

    @cached_property
    def likely_by_sentence(self) -> list[list[Mention]]:
        found: list[list[Mention]] = [[] for _ in self.text.sentences]
        for mention in self.likely:
            found[self.sentence(mention)].append(mention)
        return found

    @cached_property
    def stems(self) -> list[str]:
        """Each token in a form that carries over to other articles: a likely entity's is its type."""
        stems = [
            _DIGIT.sub("0", word[:_STEM]) if word[0].isdigit() else word[:_STEM] for word in self.text.lower
        ]
        for mention in self.likely:
            if not mention.is_trigger:
                stems[mention.first : mention.last] = [f"<{mention.type}>"] * (mention.last - mention.first)
        return stems

    @cached_property
    def cue_words(self) -> list[list[tuple[int, str]]]:
        """The position and group of the domain's cues, by sentence."""
        found: list[list[tuple[int, str]]] = [[] for _ in self.text.sentences]
        for at, group in self.domain.cues_in(self.text.lower).items():
            found[self.text.sentence_of[at]].append((at, group))
        return found

    @cached_property
    def echoes(self) -> dict[Mention, str]:
        """Whether each likely entity is the first of its type, repeats the first value, or gives another.

        News states its main event first, so another magnitude or date tends to mean another event.
        """
        normalisers = {name: slot.normaliser for slot in self.domain.slots.values() for name in slot.accepts}
        first: dict[str, Hashable] = {}
        seen: set[Hashable] = set()
        echoes = {}
        for mention in self.likely:
            if mention.type in normalisers and not mention.is_trigger:
                value = mention.type, self.identity(mention, normalisers[mention.type])
                echo = "same" if first.get(mention.type) == value else "known" if value in seen else "new"
                echoes[mention] = f"{echo if mention.type in first else 'first'} {mention.type}"
                first.setdefault(mention.type, value)
                seen.add(value)
        return echoes

    @cached_property
    def facts(self) -> list[list[str]]:
        """Features of what each sentence's entities say: their echoes, and the age of its dates."""
        dates = self.domain.types_read_as("date")
        facts: list[dict[str, None]] = [{} for _ in self.text.sentences]
        for mention, echo in self.echoes.items():
            facts[self.sentence(mention)][f"with the {echo}"] = None
            if mention.type in dates and (age := self.size(mention, "date")) is not None:
                facts[self.sentence(mention)][f"with a date {bucket(age)} days old"] = None
        return list(map(list, facts))

    def nearest_cues(self, mention: Mention) -> dict[tuple[str, bool], int]:
        """The distance to each group's nearest cue in the sentence, before the mention and (True) after."""
        nearest: dict[tuple[str, bool], int] = {}
        for at, group in self.cue_words[self.sentence(mention)]:
            if at < mention.first:
                nearest[group, False] = mention.first - at
            elif at >= mention.last:
                nearest.setdefault((group, True), at - mention.last + 1)
        return nearest

    @cached_property
    def tenses(self) -> list[list[str]]:
        """The tenses and temporal expressions of each sentence."""
        text = self.text
        return [sorted(temporal_cues(text.lower[s.start : s.stop], text.lang)) for s in text.sentences]

    @cached_property
    def context(self) -> Context:
        types = self.domain.types_read_as("place")
        places = sorted((m for m in self.mentions if m.type in types), key=lambda m: -m.probability)
        spans = [self.span(place) for place in places[:12]]
        return Context(self.text.for_patterns, self.text.lang, self.article.published, spans)

    def sentence(self, mention: Mention) -> int:
        return self.text.sentence_of[mention.first]

    def span(self, mention: Mention) -> tuple[int, int]:
        """The mention's offsets in the cleaned text."""
        return self.text.starts[mention.first], self.text.ends[mention.last - 1]

    def wording(self, mention: Mention) -> str:
        return " ".join(self.text.lower[mention.first : mention.last])

    def read(self, mention: Mention, normaliser: Normaliser) -> Reading:
        key = mention.first, mention.last, normaliser
        if key not in self._readings:
            self._readings[key] = normalise(normaliser, *self.span(mention), self.context)
        return self._readings[key]

    def identity(self, mention: Mention, normaliser: Normaliser) -> Hashable:
        """Equal for two mentions of one value: the normalised value where there is one, else the wording."""
        value = (
            None if normaliser in ("text", "place", "coordinates") else self.read(mention, normaliser).value
        )
        return value if isinstance(value, str | int | float) else self.wording(mention)

    def size(self, mention: Mention, normaliser: Normaliser) -> float | None:
        """A number's value, or a date's age in days at publication."""
        value = self.identity(mention, normaliser)
        if isinstance(value, int | float):
            return value
        published = self.article.published_day
        if normaliser != "date" or published is None:
            return None
        day = self.read(mention, normaliser).value
        return (published - date.fromisoformat(f"{day}-01-01"[:10])).days if isinstance(day, str) else None

    def surroundings(self, mention: Mention) -> list[str]:
        """Features of the words around a mention, within its sentence."""
        sentence, stems = self.text.sentences[self.sentence(mention)], self.stems
        before = ["<start>", *stems[max(sentence.start, mention.first - 12) : mention.first]][::-1][:12]
        after = [*stems[mention.last : min(sentence.stop, mention.last + 12)], "<end>"][:12]
        cues = self.nearest_cues(mention)
        return [
            f"just after '{before[0]}'",
            f"just before '{after[0]}'",
            f"just after '{' '.join(before[1::-1])}'",
            f"just before '{' '.join(after[:2])}'",
            f"between '{before[0]}' and '{after[0]}'",
            *{f"after '{word}'": None for word in before[:5]},
            *{f"before '{word}'": None for word in after[:5]},
            *{f"near '{word}'": None for word in before + after if len(word) > 2},
            *(
                f"{bucket(gap)} words {_SIDES[later]} a word for {group}"
                for (group, later), gap in cues.items()
            ),
            *(f"close {_SIDES[later]} a word for {group}" for (group, later), gap in cues.items() if gap < 8),
            *(f"nearest cue is for {group}" for group, _ in sorted(cues, key=cues.__getitem__)[:1]),
            *self.facts[self.sentence(mention)],
            *self.tenses[self.sentence(mention)],
        ]
