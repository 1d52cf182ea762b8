"""The features of an article's words and sentences that several stages share."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from extract.pipeline.features.scales import bucket
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.text.tenses import temporal_cues
from extract.values import Date

SIDES = ("after", "before")
"""Where a mention stands to a cue, by whether the cue follows it."""

_STEM = 6
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class ArticleFeatures:
    """Views of a tagged article, each worked out when a stage first needs it."""

    tagged: TaggedArticle

    @cached_property
    def stems(self) -> list[str]:
        """Each token in a form that carries over to other articles. A likely entity becomes its type."""
        words = self.tagged.text.lower
        stems = [_DIGIT.sub("0", word[:_STEM]) if word[0].isdigit() else word[:_STEM] for word in words]
        for mention in self.tagged.likely:
            if not mention.is_trigger:
                stems[mention.first : mention.last] = [f"<{mention.type}>"] * (mention.last - mention.first)
        return stems

    @cached_property
    def cues(self) -> list[list[tuple[int, str]]]:
        """The position and group of the domain's cues, by sentence."""
        text = self.tagged.text
        found: list[list[tuple[int, str]]] = [[] for _ in text.sentences]
        for at, group in self.tagged.domain.cues_in(text.lower).items():
            found[text.sentence_of[at]].append((at, group))
        return found

    @cached_property
    def novelty(self) -> dict[Mention, str]:
        """Whether each likely entity is the first of its type, repeats the first value, or gives another.

        News states its main event first, so another magnitude or date tends to mean another event.
        """
        kinds = {name: slot.kind for slot in self.tagged.domain.slots.values() for name in slot.accepts}
        first: dict[str, Hashable] = {}
        seen: set[Hashable] = set()
        novelty = {}
        for mention in self.tagged.likely:
            if mention.type in kinds and not mention.is_trigger:
                value = mention.type, self.tagged.values.identity(mention, kinds[mention.type])
                repeat = "same" if first.get(mention.type) == value else "known" if value in seen else "new"
                novelty[mention] = f"{repeat if mention.type in first else 'first'} {mention.type}"
                first.setdefault(mention.type, value)
                seen.add(value)
        return novelty

    @cached_property
    def entities(self) -> list[list[str]]:
        """Word features of each sentence's entities: their novelty, and the age of its dates."""
        tagged = self.tagged
        features: list[dict[str, None]] = [{} for _ in tagged.text.sentences]
        for mention, novelty in self.novelty.items():
            own = features[tagged.sentence(mention)]
            own[f"with the {novelty}"] = None
            if mention.type in tagged.domain.date_types:
                age = tagged.values.size(mention, Date)
                if age is not None:
                    own[f"with a date {bucket(age)} days old"] = None
        return list(map(list, features))

    @cached_property
    def tenses(self) -> list[list[str]]:
        """The tenses and temporal expressions of each sentence."""
        text = self.tagged.text
        return [sorted(temporal_cues(text.lower[s.start : s.stop], text.lang)) for s in text.sentences]

    def nearest_cues(self, mention: Mention) -> dict[tuple[str, bool], int]:
        """The distance to the nearest cue in the sentence, by group and by whether it follows the mention."""
        nearest: dict[tuple[str, bool], int] = {}
        for at, group in self.cues[self.tagged.sentence(mention)]:
            if at < mention.first:
                nearest[group, False] = mention.first - at
            elif at >= mention.last:
                nearest.setdefault((group, True), at - mention.last + 1)
        return nearest

    def surroundings(self, mention: Mention) -> list[str]:
        """Word features of what stands around a mention, within its sentence."""
        index = self.tagged.sentence(mention)
        sentence, stems = self.tagged.text.sentences[index], self.stems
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
                f"{bucket(gap)} words {SIDES[later]} a word for {group}"
                for (group, later), gap in cues.items()
            ),
            *(f"close {SIDES[later]} a word for {group}" for (group, later), gap in cues.items() if gap < 8),
            *(f"nearest cue is for {group}" for group, _ in sorted(cues, key=cues.__getitem__)[:1]),
            *self.entities[index],
            *self.tenses[index],
        ]
