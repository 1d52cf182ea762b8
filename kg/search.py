"""Finding articles and events by their words, through Neo4j's full-text indexes."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cypher import query
from extract.errors import InputError
from extract.text.folding import fold, fold_with_offsets
from extract.text.lexicon import LANGUAGES, lexicon
from kg.events.storing import event_of, is_whole
from kg.fusion.records import Event
from kg.reports.wording import sentence_around
from kg.store.connection import Graph, Row

MOST_WORDS = 12
_LONGEST_WORD = 60
_HITS = 1000
_AWAIT_SECONDS = 600
_SHORTEST_PREFIX = 2
_TITLE = 160
_QUOTED_OR_NOT = re.compile(r'"([^"]*)"|(\S+)')
# As the index parts words: "6.4", "1,200", "o'brien" and "example.com" are each one.
_WORD = re.compile(r"\w+(?:(?:(?<=\d)[.,'](?=\d)|(?<=[^\W\d])[.:'](?=[^\W\d]))\w+)*")
_ACCENT = "[\u0300-\u036f]?"


@dataclass(frozen=True, slots=True)
class FoundArticle:
    """An article that has the words. `marks` are their spans in `sentence`, and `events` are ids."""

    key: str
    id: str | None
    source: str | None
    title: str
    url: str | None
    published: str | None
    language: str | None
    score: float
    sentence: str
    marks: list[tuple[int, int]]
    events: list[str]


@dataclass(frozen=True, slots=True)
class FoundEvent:
    """An event that `is_named` by the words, or that so many of the best matching `articles` are about."""

    event: Event
    is_named: bool
    articles: int


@dataclass(frozen=True, slots=True)
class Found:
    """A page of each. `has_more` says that another page follows, of either."""

    events: list[FoundEvent]
    articles: list[FoundArticle]
    has_more: bool


@dataclass(frozen=True)
class _Term:
    """Words that must stand together. A prefix is one word."""

    words: tuple[str, ...]
    is_prefix: bool = False


def _elided() -> list[str]:
    return [word for lang in LANGUAGES for word in lexicon(lang)["names"].get("elided", "").split()]


def _bare(word: str) -> str:
    before, _, after = word.partition("'")
    return (after if after and before in _elided() else word).removesuffix("'s")


def _terms(text: str, stop_words: Collection[str]) -> list[_Term]:
    """What the user typed holds no operators but quotes and a last asterisk. All else only parts words."""
    typed = re.sub("[“”«»]", '"', re.sub("[’ʼ]", "'", unicodedata.normalize("NFC", text).lower()))
    terms = []
    for quoted, single in _QUOTED_OR_NOT.findall(typed):
        if words := _WORD.findall(quoted or single):
            is_prefix = single.endswith("*") and len(words) == 1 and len(words[0]) >= _SHORTEST_PREFIX
            words = [_bare(word) for word in words] if len(words) == 1 else words
            if is_prefix or not all(word in stop_words for word in words):
                terms.append(_Term(tuple(words), is_prefix))
    if not terms:
        raise InputError(
            'There is nothing to search for. Give a word, other than the likes of "the" and "of".'
        )
    every = [word for term in terms for word in term.words]
    if len(every) > MOST_WORDS or max(map(len, every)) > _LONGEST_WORD:
        raise InputError(
            f"A search takes up to {MOST_WORDS} words, of up to {_LONGEST_WORD} characters each."
        )
    return list(dict.fromkeys(terms))


def _lucene(term: _Term) -> str:
    """A clause that must match. The index keeps "d'Haïti" and "Haiti's" whole, so those forms are added."""
    phrase = " ".join(term.words)
    folded = fold(phrase)
    befores = ["", *(f"{word}'" for word in _elided() if folded[:1] in "aeiouyh")]
    if term.is_prefix:
        escaped = phrase.replace(":", r"\:")
        return "+(" + " ".join(f"{before}{escaped}*" for before in befores) + ")"
    afters = ("", "s", "'s") if phrase[-1].isalpha() else ("",)
    forms = [f'"{before}{phrase}{after}"' for before in befores for after in afters[: 2 if before else None]]
    if folded.isascii() and folded.isalpha():
        # The index drops only the accents that are composed with their letters.
        forms.append(f"/([ld]')?{_ACCENT.join(folded)}{_ACCENT}s?/^0.01")
    return "+(" + " ".join(forms) + ")"


def _marks(text: str, terms: Sequence[_Term]) -> list[tuple[int, int, int]]:
    """The start and end of each match, with the number of its term."""
    folded, marks = fold_with_offsets(text), []
    for number, term in enumerate(terms):
        words = r"\W+".join(re.escape(fold(word)) for word in term.words)
        ending = r"\w*" if term.is_prefix else r"s?\b"
        for found in list(re.finditer(rf"\b{words}{ending}", folded.text))[:5]:
            marks.append((folded.original(found.start()), folded.original(found.end()), number))
    return sorted(marks)


def _best_sentence(text: str, terms: Sequence[_Term]) -> tuple[str, list[tuple[int, int]]]:
    """The first sentence with most of the terms, and their spans in it."""
    marks = _marks(text, terms)
    sentences = [sentence_around(text, start, end) for start, end, _ in marks or [(0, 1, 0)]]
    first, last = max(sentences, key=lambda span: len({n for at, _, n in marks if span[0] <= at < span[1]}))
    spans = {(start - first, end - first) for start, end, _ in marks if first <= start and end <= last}
    return text[first:last], sorted(spans)


def _article(row: Row, terms: Sequence[_Term]) -> FoundArticle:
    title = row["article"]["title"] or row["text"].lstrip()[:_TITLE].partition("\n")[0]
    sentence, marks = _best_sentence(row["text"], terms)
    if not marks:
        sentence, marks = _best_sentence(title, terms)
    return FoundArticle(
        **row["article"] | {"title": title}, sentence=sentence, marks=marks, events=row["events"]
    )


def search(graph: Graph, words: str, *, limit: int = 10, offset: int = 0, all: bool = False) -> Found:
    """The events and the articles that have all the words. `all` adds the hidden and the doubtful events."""
    if limit < 1 or offset < 0:
        raise InputError("The limit must be at least 1, and the offset at least 0.")
    terms = _terms(words, graph.read(query("search/stop_words"))[0]["stopwords"])
    graph.read(query("search/await"), seconds=_AWAIT_SECONDS)
    page = {"words": " ".join(map(_lucene, terms)), "offset": offset, "limit": limit + 1}
    page["hits"] = max(_HITS, offset + limit + 1)
    events = graph.read(query("search/events"), **page, all=all)
    articles = graph.read(query("search/articles"), **page)
    return Found(
        [
            FoundEvent(event_of(row), row["is_named"], row["articles"])
            for row in events[:limit]
            if is_whole(row)
        ],
        [_article(row, terms) for row in articles[:limit] if is_whole(row)],
        max(len(events), len(articles)) > limit,
    )
