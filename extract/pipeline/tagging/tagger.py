"""The tagger, which finds the candidate mentions of a text."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from extract.documents import Article
from extract.domains.schema import Domain
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.tagging.beliefs import BeliefReader
from extract.pipeline.tagging.decoding import decode
from extract.pipeline.tagging.inputs import Ids, TaggerConfig, Windower
from extract.pipeline.tagging.patterns import match_patterns
from extract.text.tokens import Text

CONFIG, NETWORK, TOKENIZER = "tagger.json", "tagger.onnx", "tokenizer.json"
# Later stages can still pick a mention that the tagger doubts, but never one that it leaves out.
CANDIDATE_FLOOR = 0.03

Network = Callable[[dict[str, Ids]], NDArray[np.float32]]
"""Maps a window's inputs to a row for each token: the logits of the tags, then those of the beliefs."""


class Tagger(Protocol):
    """What the pipeline needs of a tagger."""

    def tag(self, text: Text, matches: Sequence[Mention]) -> list[Mention]:
        """The candidate mentions with their beliefs, in the text's order. `matches` are the patterns'."""


def tag_article(tagger: Tagger, domain: Domain, article: Article, text: Text) -> TaggedArticle:
    """Match the domain's patterns in a tokenised article, and tag it."""
    return TaggedArticle(article, domain, text, tagger.tag(text, match_patterns(domain, text)))


class NeuralTagger:
    """A network that gives each token BIO tags and beliefs, a window at a time."""

    def __init__(self, windower: Windower, network: Network) -> None:
        self.windower = windower
        self.network = network
        self._beliefs = BeliefReader(windower.config.beliefs, windower.domain)

    @classmethod
    def load(cls, folder: Path, domain: Domain, config: TaggerConfig, threads: int = 1) -> Self:
        """The exported network in a folder, run by ONNX Runtime."""
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        tokenizer = (folder / TOKENIZER).read_text("utf-8") if config.piece_frame else None
        return cls(Windower(config, domain, tokenizer), lambda inputs: session.run(None, inputs)[0])

    def tag(self, text: Text, matches: Sequence[Mention] = ()) -> list[Mention]:
        """The network's candidates pooled with the patterns' `matches`, in the order of the text."""
        windows = self.windower(text, matches)
        if not windows:
            return []
        types = self.windower.config.types
        logits = np.concatenate([self.network(window.inputs) for window in windows])
        tags, beliefs = np.split(logits, [1 + 2 * len(types)], axis=1)
        matched = {match.key: match.probability for match in matches}
        spans = decode(tags, text.sentences, CANDIDATE_FLOOR)
        found = matched | {
            (first, last, *types[kind]): probability for first, last, kind, probability in spans
        }
        keys = sorted(found)
        ends = beliefs[[first for first, *_ in keys]] + beliefs[[last - 1 for _, last, *_ in keys]]
        rows = (0.5 + 0.5 * np.tanh(ends / 4)).tolist()  # the sigmoid of the mean logit
        mentions = []
        for key, row in zip(keys, rows, strict=True):
            first, last, name, is_trigger = key
            mentions.append(
                Mention(name, is_trigger, first, last, found[key], key in matched, self._beliefs.read(row))
            )
        return mentions
