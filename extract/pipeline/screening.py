"""Whether a model reads an article at all."""

from collections.abc import Sequence

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.pipeline.model import Model
from extract.templates import Extraction
from extract.text.detect import detect_language, language_code


def language_of(article: Article, served: Sequence[str]) -> str:
    """The language that an article names, or else the detected one. `served` settles a doubt."""
    return language_code(article.lang) if article.lang else detect_language(article.text, served)


def skipped(model: Model, article: Article, lang: str) -> Extraction | None:
    """The result for an article that the model does not read, or None. An over-long article is refused."""
    if len(article.text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(article.text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it."
        )
    if lang in model.languages:
        return None
    reason = f"the {model.domain.name} model reads {', '.join(model.languages)}, not {lang}"
    return Extraction(article.id, lang, skipped=reason)
