"""The tagger, which finds the candidate mentions of a text."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from extract.domains.schema import Domain
from extract.pipeline.classifiers import sigmoid
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tags import ArticleBeliefs, Tags
from extract.pipeline.tagging.beliefs import BeliefReader, read_article_beliefs
from extract.pipeline.tagging.decoding import decode
from extract.pipeline.tagging.inputs import Ids, TaggerConfig, Windower
from extract.text.tokens import Text

CONFIG, NETWORK, TOKENIZER = "tagger.json", "tagger.onnx", "tokenizer.json"
LEAD = "lead"
"""The name of the network that reads the lead, and of the folder that holds it."""
# Later stages can still pick a mention that the tagger doubts, but never one that it leaves out.
CANDIDATE_FLOOR = 0.03

Logits = NDArray[np.float32]
Network = Callable[[dict[str, Ids]], Logits]
"""Maps a window's inputs to a row for each token: the logits of each tier's tags and beliefs, in turn."""


class Tagger(Protocol):
    """What the pipeline needs of a tagger."""

    def tag(self, text: Text, matches: Sequence[Mention]) -> Tags:
        """The candidate mentions with their beliefs. `matches` are those of the domain's patterns."""


class NeuralTagger:
    """A network that gives each token BIO tags and beliefs, a window at a time.

    `lead` is a second, costlier network with the same outputs. It reads only the opening words, where news
    says what it is about, and there the two networks' logits are averaged.
    """

    def __init__(self, windower: Windower, network: Network, lead: Self | None = None) -> None:
        self.windower = windower
        self.network = network
        self.lead = lead
        self._beliefs = BeliefReader(windower.config.beliefs, windower.domain)

    @classmethod
    def load(cls, folder: Path, domain: Domain, config: TaggerConfig, threads: int = 1) -> Self:
        """The exported network in a folder, run by ONNX Runtime."""
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        tokenizer = (folder / TOKENIZER).read_text("utf-8") if config.piece_frame else None
        lead = cls.load(folder / LEAD, domain, config.lead, threads) if config.lead else None
        return cls(Windower(config, domain, tokenizer), lambda inputs: session.run(None, inputs)[0], lead)

    def read(self, text: Text, matches: Sequence[Mention]) -> tuple[Logits, ArticleBeliefs]:
        """The logits of each token that this network reads, and what its first window says of the article."""
        config = self.windower.config
        width = config.tier_count * config.tier_width
        windows = [self.network(window.inputs) for window in self.windower(text, matches)]
        windows = windows or [np.zeros((1, width + len(config.article_beliefs)), np.float32)]
        chances = sigmoid(windows[0][:, width:].mean(axis=0, dtype=np.float64)).tolist()
        beliefs = read_article_beliefs(config.article_beliefs, chances, self.windower.domain)
        return np.concatenate(windows)[: len(text.words), :width], beliefs

    def tag(self, text: Text, matches: Sequence[Mention] = ()) -> Tags:
        """The networks' candidates pooled with the patterns' `matches`."""
        logits, own = self.read(text, matches)
        beliefs = {"tagger": own} if self.windower.config.article_beliefs else {}
        lead = 0
        if self.lead is not None:
            second_opinion, beliefs[LEAD] = self.lead.read(text, matches)
            lead = len(second_opinion)
            logits[:lead] = (logits[:lead] + second_opinion) / 2
        return Tags(self._mentions(text, logits, matches) if text.words else [], beliefs, lead)

    def _mentions(self, text: Text, logits: Logits, matches: Sequence[Mention]) -> list[Mention]:
        config, read = self.windower.config, len(logits)
        types, by_tier = config.types, logits.reshape(read, config.tier_count, -1)
        tags, beliefs = np.split(by_tier, [1 + 2 * len(types)], axis=2)
        matched = {match.key: match.probability for match in matches if match.last <= read}
        sentences = [range(s.start, min(s.stop, read)) for s in text.sentences if s.start < read]
        tagged: dict[tuple[int, int, str, bool], tuple[float, int]] = {}
        for tier in range(config.tier_count):
            for first, last, kind, probability in decode(tags[:, tier], sentences, CANDIDATE_FLOOR):
                key = first, last, *types[kind]
                tagged[key] = max(tagged.get(key, (0, 0)), (probability, tier))
        found = {key: (chance, config.first_tier(key[2:])) for key, chance in matched.items()} | tagged
        keys = sorted(found)
        tiers = [found[key][1] for key in keys]
        ends = beliefs[[key[0] for key in keys], tiers] + beliefs[[key[1] - 1 for key in keys], tiers]
        rows = (0.5 + 0.5 * np.tanh(ends / 4)).tolist()  # the sigmoid of the mean logit
        mentions = []
        for key, row in zip(keys, rows, strict=True):
            first, last, name, is_trigger = key
            (probability, tier), believed = found[key], self._beliefs.read(row)
            mentions.append(
                Mention(name, is_trigger, first, last, probability, key in matched, believed, tier=tier)
            )
        return mentions
