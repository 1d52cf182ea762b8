"""The one pipeline: tag, segment, propose events, score, select, normalise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from extract.documents import MAX_CHARACTERS, Article
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.candidates import Choices, Strategy
from extract.pipeline.filling.values import fill_templates
from extract.pipeline.model import Model
from extract.pipeline.proposing.dividing import divide
from extract.pipeline.proposing.proposer import Proposal, Proposer
from extract.pipeline.segmenting import Segmenter, Shares
from extract.pipeline.tagging.patterns import match_patterns
from extract.pipeline.tagging.tagger import Tagger
from extract.templates import Extraction, Stretch, Template
from extract.text.detect import detect_language, language_code
from extract.text.tokens import Text, tokenise


@dataclass(frozen=True)
class Trace:
    """What each stage made of an article."""

    analysis: Analysis
    segments: list[Shares]
    events: list[Proposal]
    choices: Choices
    templates: dict[Proposal, Template]

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        text, found = self.analysis.text, []
        for label, pairs in groupby(zip(text.sentences, self.segments, strict=True), lambda p: p[1].label):
            sentences = [sentence for sentence, _ in pairs]
            found.append((*text.offsets(sentences[0].start, sentences[-1].stop), label))
        return tuple(found)

    @property
    def extraction(self) -> Extraction:
        return Extraction(self.analysis.article.id, self.analysis.text.lang, tuple(self.templates.values()))


def tag(tagger: Tagger, domain: Domain, article: Article, text: Text) -> Analysis:
    return Analysis(article, domain, text, tagger.tag(text, match_patterns(domain, text)))


def fill(analysis: Analysis, segmenter: Segmenter, proposer: Proposer, strategy: Strategy) -> Trace:
    segments = segmenter.segment(analysis)
    events = proposer.propose(analysis, segments)
    candidates = strategy.score(analysis, segments, events)
    choices = strategy.select(analysis, candidates)
    events, choices = divide(analysis, events, choices, proposer.distinctive)
    templates = fill_templates(analysis, events, choices)
    return Trace(analysis, segments, events, choices, templates)


def run(model: Model, article: Article, lang: str) -> Trace:
    analysis = tag(model.tagger, model.domain, article, tokenise(article.text, lang))
    return fill(analysis, model.segmenter, model.stages.proposer, model.strategy)


def language_of(article: Article, served: Sequence[str]) -> str:
    return language_code(article.lang) if article.lang else detect_language(article.text, served)


def trace(model: Model, article: Article) -> Trace | Extraction:
    """Run the pipeline, or say why the model does not read this article."""
    if len(article.text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(article.text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it."
        )
    lang = language_of(article, model.languages)
    if lang not in model.languages:
        reason = f"the {model.domain.name} model reads {', '.join(model.languages)}, not {lang}"
        return Extraction(article.id, lang, skipped=reason)
    return run(model, article, lang)


def extract(model: Model, article: Article) -> Extraction:
    result = trace(model, article)
    if not isinstance(result, Trace):
        return result
    segments = () if model.manifest.segmenter == "none" else result.stretches
    return replace(result.extraction, segments=segments)


def joined(extractions: Sequence[Extraction]) -> Extraction:
    """What several models found in one article. It counts as skipped only if none of them read it."""
    if read := [extraction for extraction in extractions if not extraction.skipped]:
        return replace(read[0], events=tuple(event for extraction in read for event in extraction.events))
    return replace(extractions[0], skipped="; ".join(str(extraction.skipped) for extraction in extractions))


def extract_with_all(models: Sequence[Model], article: Article) -> Extraction:
    return joined([extract(model, article) for model in models])
