"""Reading an article's separate title together with its text."""

from extract.documents import Article
from extract.text.folding import plain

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
