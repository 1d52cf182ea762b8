"""A trained tagger, run by ONNX Runtime."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from extract.domains.schema import Domain
from extract.pipeline.tagging.decoding import decode
from extract.pipeline.tagging.inputs import Ids, TaggerConfig, Windower
from extract.pipeline.tagging.mentions import Mention
from extract.text.tokens import Text

CONFIG, NETWORK, TOKENIZER = "tagger.json", "tagger.onnx", "tokenizer.json"
# Later stages can still pick a mention that the tagger doubts, but never one that it leaves out.
CANDIDATE_FLOOR = 0.03

Network = Callable[[dict[str, Ids]], NDArray[np.float32]]


class Tagger:
    """`network` maps a window's inputs to a row per token: the tags' logits, then the facets'."""

    def __init__(self, windower: Windower, network: Network) -> None:
        self.windower = windower
        self.network = network

    @classmethod
    def load(cls, folder: Path, domain: Domain, threads: int = 1) -> Self:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        config = TaggerConfig.model_validate_json((folder / CONFIG).read_bytes())
        tokenizer = (folder / TOKENIZER).read_text("utf-8") if config.piece_frame else None
        return cls(Windower(config, domain, tokenizer), lambda inputs: session.run(None, inputs)[0])

    def tag(self, text: Text, matches: Sequence[Mention] = ()) -> list[Mention]:
        """The tagger's candidates pooled with the patterns' `matches`, in the order of the text."""
        windows = self.windower(text, matches)
        if not windows:
            return []
        config = self.windower.config
        types = config.types
        logits = np.concatenate([self.network(window.inputs) for window in windows])
        tags, facets = np.split(logits, [1 + 2 * len(types)], axis=1)
        found = {match.key: match for match in matches}
        for first, last, kind, probability in decode(tags, text.sentences, CANDIDATE_FLOOR):
            key = first, last, *types[kind]
            found[key] = Mention(*types[kind], first, last, probability, by_pattern=key in found)
        mentions = [found[key] for key in sorted(found)]
        if not mentions:
            return []
        ends = facets[[m.first for m in mentions]] + facets[[m.last - 1 for m in mentions]]
        beliefs = (0.5 + 0.5 * np.tanh(ends / 4)).tolist()  # the sigmoid of the mean logit
        return [
            replace(mention, facets=dict(zip(config.facets, belief, strict=True)))
            for mention, belief in zip(mentions, beliefs, strict=True)
        ]
