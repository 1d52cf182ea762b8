"""Which of an article's versions is the current one."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from extract.documents import Article
from extract.readers.news import Summary
from kg.store.connection import Row
from kg.store.statements import digest
from kg.stream.identity import text_digest

Arrival = Literal["new", "revised", "unchanged", "late", "deleted"]
_DESCRIPTION = ("source", "lang", "title", "published", "url")


def _instant(updated: str | None) -> float | None:
    if updated is None:
        return None
    moment = datetime.fromisoformat(updated)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


@dataclass
class History:
    """One article's versions, as node properties. `latest` is the highest `updated` of a current one."""

    current: Row | None = None
    superseded: list[Row] = field(default_factory=list)

    def _version(self, article: Article) -> Row:
        version = {name: getattr(article, name) for name in Article.model_fields}
        version |= {"text_digest": text_digest(article.text), "summary_only": isinstance(article, Summary)}
        if self.current and self.current["text_digest"] == version["text_digest"]:
            # A barer copy of the same text takes nothing away.
            version |= {name: self.current[name] for name in _DESCRIPTION if version[name] is None}
            version["id"] = self.current["id"] or article.id
            version["summary_only"] &= self.current["summary_only"]
        described = [version[name] for name in ("lang", "title", "published", "summary_only")]
        return version | {
            "digest": digest(version["text_digest"], *described),
            "latest": _instant(article.updated),
        }

    def _is_late(self, version: Row, current: Row) -> bool:
        if version["summary_only"] != current["summary_only"]:
            return bool(version["summary_only"])
        if None not in (version["latest"], current["latest"]) and version["latest"] != current["latest"]:
            return bool(version["latest"] < current["latest"])
        seen_by = "digest" if version["text_digest"] == current["text_digest"] else "text_digest"
        return any(old[seen_by] == version[seen_by] for old in self.superseded)

    def receive(self, article: Article) -> Arrival:
        version, current = self._version(article), self.current
        if current is None:
            self.current = version
            return "new"
        if version["digest"] == current["digest"]:
            if version["latest"] is not None and (
                current["latest"] is None or version["latest"] > current["latest"]
            ):
                self.current = current | {"updated": version["updated"], "latest": version["latest"]}
            return "unchanged"
        if self._is_late(version, current):
            self.superseded.append(version)
            return "late"
        self.superseded.append(current)
        self.current = version | {
            "latest": current["latest"] if version["latest"] is None else version["latest"]
        }
        return "revised"
