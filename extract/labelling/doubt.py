"""Picking the articles that a model is least sure of, since their labels teach it most."""

import math
from collections.abc import Iterable
from dataclasses import replace

from extract.documents import Article
from extract.pipeline.keywords import Keywords
from extract.pipeline.model import Model
from extract.pipeline.records.trace import Trace
from extract.pipeline.run import run
from extract.pipeline.screening import language_of
from extract.readers.corpora.notices import Notices


def _entropy(chance: float) -> float:
    return -sum(part * math.log2(part) for part in (chance, 1 - chance) if part > 0)


def doubt(trace: Trace) -> float:
    """The bits that an article's labels would add: the entropy of each candidate mention and event.

    Words that recur count once, by their most doubtful place, since the second teaches little.
    """
    by_wording: dict[tuple[str, str], float] = {}
    for mention in trace.tagged.mentions:
        key = mention.type, trace.tagged.wording(mention)
        by_wording[key] = max(by_wording.get(key, 0), _entropy(mention.probability))
    return sum(by_wording.values()) + sum(_entropy(event.confidence) for event in trace.events)


def least_sure_first(articles: Iterable[Article], model: Model, notices: Notices) -> list[Article]:
    """The articles by falling doubt. Those in a language that the model does not read come last."""
    model = replace(model, keywords=Keywords())  # the words that it has never met are those it needs
    scored = []
    for article in articles:
        lang = language_of(article, model.languages)
        if lang in model.languages:
            scored.append((doubt(run(model, article, lang)), article))
        else:
            notices.add("Articles put last because the model does not read their language", lang)
            scored.append((-1, article))
    return [article for _, article in sorted(scored, key=lambda pair: -pair[0])]
