"""A model: every trained stage of the pipeline, loaded from its folder."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any, Self, get_args

from extract.documents import Article
from extract.domains.schema import PACKAGED, Domain
from extract.errors import KgError
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.sentences import CrfFeatures
from extract.pipeline.filling.entity_graph import Rule
from extract.pipeline.filling.pairs import PairClassifier
from extract.pipeline.filling.strategy import Strategy
from extract.pipeline.folder import MANIFEST, Manifest, StoredModel, crf_file, read_folder
from extract.pipeline.keywords import Keywords
from extract.pipeline.proposing.proposer import Proposer
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.segmenting.segmenter import CrfSegmenter, NoSegmenter, ParagraphSegmenter, Segmenter
from extract.pipeline.tagging.tagger import NeuralTagger, Tagger
from extract.text.tokens import tokenise

__all__ = ["DEFAULT_MODEL", "MANIFEST", "Model", "Pipeline", "load_models"]

DEFAULT_MODEL = PACKAGED / "hazards" / "model"


@dataclass(frozen=True)
class Pipeline:
    """A domain and the stages that fill its templates. `dataclasses.replace` swaps any one of them."""

    domain: Domain
    tagger: Tagger
    segmenter: Segmenter
    proposer: Proposer
    strategy: Strategy
    _: KW_ONLY
    keywords: Keywords = field(default_factory=Keywords)
    reads_titles: bool = False  # a headline tells of the main event, so it serves models that look for one


@dataclass(frozen=True)
class Model(Pipeline):
    """A trained pipeline, with the other segmenters and strategies that it offers.

    `digest` tells one trained model from every other. `linking` is what it learned about linking reports,
    which only the graph's linker reads.
    """

    manifest: Manifest
    digest: str
    segmenters: Mapping[str, Segmenter]
    strategies: Mapping[str, Strategy]
    pairs: PairClassifier
    linking: dict[str, Any] | None

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that the model reads."""
        return self.manifest.languages

    def using(self, segmenter: str | None = None, strategy: str | None = None) -> Self:
        """The same model with another segmenter or filling strategy than the one that measured best."""
        segmenter, strategy = segmenter or self.manifest.segmenter, strategy or self.manifest.strategy
        for stage, name, known in (
            ("segmenter", segmenter, self.segmenters),
            ("strategy", strategy, self.strategies),
        ):
            if name not in known:
                raise KgError(
                    f"The {self.domain.name} model has no {stage} {name!r}. Choose from {', '.join(known)}."
                )
        return replace(
            self,
            segmenter=self.segmenters[segmenter],
            strategy=self.strategies[strategy],
            manifest=self.manifest.model_copy(update={"segmenter": segmenter, "strategy": strategy}),
        )

    @classmethod
    def load(cls, folder: Path = DEFAULT_MODEL, threads: int = 1) -> Self:
        """The model in a folder. `threads` is how many the tagger may use."""
        stored = read_folder(folder)
        tagger = NeuralTagger.load(folder, stored.manifest.domain, stored.tagger, threads)
        _check_measures(folder, stored, tagger)
        manifest, stages = stored.manifest, stored.stages
        crfs: dict[str, Segmenter] = {
            kind: CrfSegmenter(kind, (folder / crf_file(kind)).read_bytes())
            for kind in get_args(CrfFeatures)
            if crf_file(kind) in manifest.files
        }
        rules = {rule: stages.graph.always(rule) for rule in get_args(Rule)}
        model = cls(
            domain=manifest.domain,
            tagger=tagger,
            segmenter=NoSegmenter(),
            proposer=stages.proposer,
            strategy=stages.ranker,
            keywords=stages.keywords,
            reads_titles=stages.proposer.has_main,
            manifest=manifest,
            digest=stored.digest,
            segmenters=crfs | {"paragraphs": ParagraphSegmenter(), "none": NoSegmenter()},
            strategies={"ranker": stages.ranker, "hybrid": stages.graph, **rules},
            linking=stored.linking,
            pairs=stages.graph.pairs,
        )
        return model.using(manifest.segmenter, manifest.strategy)


def _check_measures(folder: Path, stored: StoredModel, tagger: Tagger) -> None:
    """Refuse a model that reads a measure which cannot be computed. An empty article shows which can."""
    text, stages = tokenise("", "und"), stored.stages
    empty = ArticleFeatures(
        TaggedArticle(Article(text=""), stored.manifest.domain, text, tagger.tag(text, ()))
    )
    if unknown := stages.proposer.unknown_measures(empty) + stages.ranker.unknown_measures(empty):
        raise KgError(
            f"{folder} reads the feature {unknown[0]!r}, which neither this kg nor the model's domain gives. "
            f"Upgrade kg or, if {MANIFEST} was edited, train the model again."
        )


def load_models(folders: Sequence[Path], threads: int = 1) -> list[Model]:
    """The models in some folders or, with no folder, the packaged one."""
    return [Model.load(folder, threads) for folder in folders or [DEFAULT_MODEL]]
