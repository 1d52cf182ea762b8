"""What the network is given: features of each word, and an encoder's word pieces, cut into windows."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from extract.domains.schema import Domain
from extract.pipeline.features.shapes import shape
from extract.pipeline.records.mentions import Mention
from extract.pipeline.tagging.known import KnownWording, Wordings, describe_known
from extract.text.classes import word_class
from extract.text.tokens import Text, blank_emoji

Ids = NDArray[np.int64]
WordInputs = Literal["word", "shape", "all"]
MentionType = tuple[str, bool]
"""A type's name, and whether it is a trigger's."""
Tiers = tuple[tuple[MentionType, ...], ...]
"""The types that each tier of tags learns. Mentions in different tiers may overlap."""

_DIGIT = re.compile(r"\d")


class TaggerConfig(BaseModel, frozen=True):
    """What tagger.json holds: the network's inputs and outputs.

    `vocabulary` numbers the word features from 1; 0 stands for any other.
    """

    entity_types: tuple[str, ...]
    trigger_types: tuple[str, ...]
    beliefs: tuple[str, ...]  # the names of the outputs after each tier's tags
    article_beliefs: tuple[str, ...] = ()  # the names of the last outputs, which are about the whole article
    word_features: WordInputs
    vocabulary: tuple[str, ...]
    window: int
    longest_window: int
    piece_frame: tuple[list[int], list[int]] | None = None  # an encoder's special ids, before and after
    known: dict[str, KnownWording] | None = None  # the training part's mentions, by wording
    lead_only: bool = False  # the network reads only the first `window` pieces of a text
    lead: "TaggerConfig | None" = None  # such a network, which gives a second opinion
    tiers: Tiers = ()  # empty where one tier holds every type

    @property
    def tier_count(self) -> int:
        """How many times the outputs for the tags and the beliefs are repeated."""
        return max(1, len(self.tiers))

    @property
    def tier_width(self) -> int:
        """The number of outputs in each tier: the tags, then the beliefs."""
        return 1 + 2 * len(self.types) + len(self.beliefs)

    def first_tier(self, kind: MentionType) -> int:
        """The tier in which a type is found, unless it is nested in itself."""
        return next((at for at, types in enumerate(self.tiers) if kind in types), 0)

    @property
    def types(self) -> list[MentionType]:
        """Each tagged type, and whether it is a trigger's, in the order of the tags."""
        return [(name, False) for name in self.entity_types] + [(name, True) for name in self.trigger_types]


@dataclass(frozen=True, slots=True)
class Window:
    """A run of tokens that the network reads at once, always alone, so that no batch changes a result."""

    tokens: range
    inputs: dict[str, Ids]


def describe_word(word: str, lang: str, features: WordInputs, domain: Domain) -> tuple[str, ...]:
    """The features of a word that do not depend on where it stands."""
    if features == "shape":
        return (f"shape={shape(word)}",)
    plain = _DIGIT.sub("0", word.lower())
    if features == "word":
        return (plain,)
    kinds = f"shape={shape(word)}", f"class={word_class(word, lang)}", f"cue={domain.cue_group(word.lower())}"
    return plain, f"{plain[:4]}-", f"-{plain[-3:]}", *kinds


def describe_positions(text: Text, matches: Sequence[Mention]) -> list[dict[int, str]]:
    """The features that depend on where a token stands: two columns, each by token."""
    position = {
        sentence.start: "opens=" + ("text" if not index else "paragraph" if opens else "sentence")
        for index, sentence in enumerate(text.sentences)
        for opens in [text.paragraph_of[index] != text.paragraph_of[index - 1]]
    }
    matched = {
        token: f"match={match.type}/{token == match.first}"
        for match in matches
        if match.is_hint
        for token in range(match.first, match.last)
    }
    return [position, matched]


def _windows(text: Text, sizes: Sequence[int], config: TaggerConfig) -> Iterator[range]:
    """Whole sentences while they fit in `window`; `sizes` gives the units that come before each token."""
    start = 0
    for sentence in text.sentences:
        if start < sentence.start and sizes[sentence.stop] - sizes[start] > config.window:
            yield range(start, sentence.start)
            start = sentence.start
        if sizes[sentence.stop] - sizes[start] > config.longest_window:
            for token in sentence:
                if start < token and sizes[token + 1] - sizes[start] > config.longest_window:
                    yield range(start, token)
                    start = token
    if text.words:
        yield range(start, len(text.words))


class Windower:
    """Cuts a text into windows. `tokenizer` is an encoder's, as JSON."""

    def __init__(self, config: TaggerConfig, domain: Domain, tokenizer: str | None = None) -> None:
        self.config, self.domain = config, domain
        self._ids = ids = {feature: index for index, feature in enumerate(config.vocabulary, 1)}
        self._word_ids = lru_cache(maxsize=50_000)(
            lambda word, lang: [
                ids.get(name, 0) for name in describe_word(word, lang, config.word_features, domain)
            ]
        )
        self._wordings = Wordings(config.known or ())
        if tokenizer is not None:
            from tokenizers import Tokenizer

            self._tokenizer = Tokenizer.from_str(tokenizer)
            self._tokenizer.no_padding()
            self._tokenizer.no_truncation()

    def __call__(self, text: Text, matches: Sequence[Mention]) -> list[Window]:
        """The windows of a text. `matches` are those of the domain's patterns."""
        if not text.words:
            return []
        columns = [{}, {}] if self.config.word_features == "word" else describe_positions(text, matches)
        if self.config.known is not None:
            columns += describe_known(text, self._wordings, self.config.known)
        positions = np.zeros((len(text.words), len(columns)), dtype=np.int64)
        for column, features in enumerate(columns):
            positions[list(features), column] = [self._ids.get(name, 0) for name in features.values()]
        read = min(len(text.words), self.config.window) if self.config.lead_only else len(text.words)
        ids = np.array(list(map(self._word_ids, text.words[:read], repeat(text.lang))), dtype=np.int64)
        words = np.hstack([ids, positions[:read]])
        if self.config.piece_frame is None:
            cuts = _windows(text, range(len(words) + 1), self.config)
            return [Window(cut, {"words": words[cut.start : cut.stop]}) for cut in cuts]

        before, after = self.config.piece_frame
        source = text.cleaned.text
        if self.config.lead_only:
            source = blank_emoji(source[: text.ends[read - 1]])
        encoding = self._tokenizer.encode(source, add_special_tokens=False)
        pieces = encoding.ids
        heads = np.searchsorted([end for _, end in encoding.offsets], text.starts[:read], "right")
        sizes = [*heads.tolist(), len(pieces)]
        lead = range(max(1, bisect_right(sizes, min(self.config.window, self.config.longest_window)) - 1))
        windows = []
        for cut in [lead] if self.config.lead_only else _windows(text, sizes, self.config):
            body = pieces[sizes[cut.start] : sizes[cut.stop]][: self.config.longest_window]
            framed = np.array([*before, *body, *after], dtype=np.int64)
            at = np.minimum(heads[cut.start : cut.stop] - sizes[cut.start] + len(before), len(framed) - 1)
            windows.append(Window(cut, {"words": words[cut.start : cut.stop], "pieces": framed, "heads": at}))
        return windows
