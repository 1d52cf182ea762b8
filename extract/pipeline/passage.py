"""The passage that the stages read: an article's text, after its title and without a long preamble."""

from extract.documents import Article
from extract.pipeline.keywords import Keywords
from extract.text.folding import plain
from extract.text.tokens import Text, tokenise

_BREAK = "\n\n"
_LABEL = 100  # the characters of a label or a dateline, which may stand before the text's own headline


def with_title(article: Article) -> tuple[Article, int]:
    """The article with its title as the first paragraph of its text, and the offset of its own text there.

    An article whose text already opens with its title is left as it is.
    """
    title = article.title or ""
    if plain(title) in plain(article.text[: 2 * len(title) + _LABEL]):
        return article, 0
    return article.model_copy(update={"text": title + _BREAK + article.text}), len(title + _BREAK)


def read_passage(
    article: Article, lang: str, reads_titles: bool, keywords: Keywords
) -> tuple[Article, Text, int]:
    """The article with the passage as its text, its tokens, and where the given text begins in it."""
    article, text_start = with_title(article) if reads_titles else (article, 0)
    text = tokenise(article.text, lang)
    if preamble := keywords.preamble(text):
        article = article.model_copy(update={"text": article.text[preamble:]})
        return article, tokenise(article.text, lang), text_start - preamble
    return article, text, text_start
