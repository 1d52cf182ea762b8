"""A feed's entries, and the articles that they become with the pages that they link to."""

import re
from collections import defaultdict
from collections.abc import Iterable

from extract.documents import Article
from extract.errors import InputError
from extract.readers.news import ReadOptions
from extract.readers.news.fields import Fields
from extract.readers.news.records import to_article
from kg.hashing import digest
from kg.stream.identity import is_front_page

# A consent form, or the front page that a dead link leads to, shares hardly a word with the entry.
_ENOUGH_STEMS, _SHARED = 8, 0.25


def to_entry(record: Fields) -> Article:
    """An entry may be a bare link, which then stands in for its text."""
    return to_article({**record, "text": record["text"] or record["url"]}, ReadOptions())


def fingerprint(entry: Article) -> str:
    """It changes when the entry is worth taking again."""
    return digest(entry.id, entry.updated, entry.url, entry.text)


def index_links(entries: Iterable[Article]) -> set[str]:
    """The links that lead to a front page or a list, and not to an entry's own article."""
    titles = defaultdict(set)
    for entry in entries:
        if entry.url:
            titles[entry.url].add(entry.title)
    return {url for url, some in titles.items() if len(some) > 1 or is_front_page(url)}


def _stems(text: str) -> set[str]:
    return set(re.findall(r"\b[a-zà-ÿ]{5}", text.casefold()))


def with_page(entry: Article, page: Fields) -> Article:
    """The entry with the page's text. Raises `InputError` if the page is not the entry's article."""
    # With some slack, as a "summary" may be the whole article and a line such as "Read more".
    if len(page["text"]) < 0.9 * len(entry.text):
        raise InputError("the page has less text than the feed")  # as a paywall or a consent form does
    promised = _stems(entry.text) if entry.text != entry.url else set()
    if len(promised) >= _ENOUGH_STEMS and len(promised & _stems(page["text"])) < _SHARED * len(promised):
        raise InputError("the page is not about the entry")
    ours = entry.model_dump(exclude_none=True, exclude={"text", "lang"})
    return to_article({**page, **ours, "feed_language": entry.lang}, ReadOptions())
