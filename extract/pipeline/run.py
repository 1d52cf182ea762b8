"""The one pipeline, from an article to its templates."""

from dataclasses import replace

from extract.documents import Article
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.filling.dividing import divide
from extract.pipeline.model import Model, Pipeline
from extract.pipeline.normalising.fillers import fill_templates
from extract.pipeline.passage import read_passage
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.records.tags import Tags
from extract.pipeline.records.trace import Trace
from extract.pipeline.screening import language_of, skipped
from extract.pipeline.tagging.patterns import match_patterns
from extract.templates import Extraction


def run(pipeline: Pipeline, article: Article, lang: str) -> Trace:
    """Take an article through every stage."""
    article, text, text_start = read_passage(article, lang, pipeline.reads_titles, pipeline.keywords)
    if not pipeline.keywords.admit(text):
        return Trace.without_events(TaggedArticle(article, pipeline.domain, text, Tags([]), text_start))
    tags = pipeline.tagger.tag(text, match_patterns(pipeline.domain, text))
    tagged = TaggedArticle(article, pipeline.domain, text, tags, text_start)
    features = ArticleFeatures(tagged)
    segments = pipeline.segmenter.segment(features)
    events = pipeline.proposer.propose(features, segments)
    candidates = pipeline.strategy.score(features, segments, events)
    choices = pipeline.strategy.select(tagged, candidates)
    events, choices = divide(tagged, events, choices, pipeline.proposer.distinctive)
    templates = fill_templates(tagged, events, choices)
    return Trace(tagged, segments, events, choices, templates)


def extract(model: Model, article: Article) -> Extraction:
    """The templates that a model finds in an article, or the reason why it does not read it."""
    lang = language_of(article, model.languages)
    if unread := skipped(model, article, lang):
        return unread
    trace = run(model, article, lang)
    return replace(trace.extraction, segments=() if model.manifest.segmenter == "none" else trace.stretches)
