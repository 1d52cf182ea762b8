"""Reading one article with several models."""

from collections.abc import Sequence
from dataclasses import replace

from extract.documents import Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.templates import Extraction


def joined(extractions: Sequence[Extraction]) -> Extraction:
    """What several models found in one article. It counts as skipped only if none of them read it."""
    if read := [extraction for extraction in extractions if not extraction.skipped]:
        return replace(read[0], events=tuple(event for extraction in read for event in extraction.events))
    return replace(extractions[0], skipped="; ".join(str(extraction.skipped) for extraction in extractions))


def extract_with_all(models: Sequence[Model], article: Article) -> Extraction:
    """The templates of all the models, as one extraction."""
    return joined([extract(model, article) for model in models])
