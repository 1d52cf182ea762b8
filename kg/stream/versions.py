"""A version: one text of an article, with its description."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Self

from extract.documents import Article
from extract.readers.news import Summary
from kg.hashing import digest
from kg.store.connection import Row
from kg.stream.dating import instant
from kg.stream.identity import text_digest
from kg.stream.outlines import Outline, outline_of


@dataclass(frozen=True, kw_only=True)
class Version:
    """All fields but the last two are properties of `KGArticle` and `KGRevision` nodes.

    A version read from the graph has only the start of its text, and one of a deleted article has none.
    """

    id: str | None = None
    source: str | None = None
    lang: str | None = None
    title: str | None = None
    published: str | None = None
    updated: str | None = None
    url: str | None = None
    text: str = field(default="", repr=False)
    text_digest: str
    summary_only: bool = False
    is_stored: bool = False
    kept_outline: Outline | None = field(default=None, repr=False)  # stands in for a deleted text

    @classmethod
    def of(cls, article: Article) -> Self:
        described = {name: getattr(article, name) for name in Article.model_fields}
        return cls(
            **described, text_digest=text_digest(article.text), summary_only=isinstance(article, Summary)
        )

    @cached_property
    def digest(self) -> str:
        """Equal for versions that give the same templates."""
        return digest(self.text_digest, self.lang, self.title, self.published, self.summary_only)

    @cached_property
    def outline(self) -> Outline:
        return self.kept_outline or outline_of(self.text, self.title, self.source)

    @property
    def dates(self) -> list[str]:
        return [date for date in (self.published, self.updated) if date]

    @property
    def date(self) -> str | None:
        """When this text was written: the later of `published` and `updated`."""
        return max(self.dates, key=instant, default=None)

    def as_properties(self) -> Row:
        stored = (field.name for field in fields(self) if field.name not in ("is_stored", "kept_outline"))
        return {name: getattr(self, name) for name in stored} | {"digest": self.digest}
