"""The publishers of an event's articles."""

import re
from collections import defaultdict
from collections.abc import Iterable

from extract.documents import Article
from extract.text.folding import plain
from kg.connections.links import Link, Shared
from kg.reports.news import time_of
from kg.reports.report import NO_TIME
from kg.store.connection import Row

_HOST = re.compile(
    r"(?:\w+://)?(?:[^/@]*@)?(?:(?:www\d?|m|amp|mobile|feeds?|rss)\.(?=.+\.))?([^/:?#\s]+\.[^/:?#\s]+)"
)
_LONGEST = 200


def publisher_of(url: str | None, source: str | None) -> str | None:
    """An article's site, such as "lemonde.fr". Without a URL it is the source, or the site of a feed."""
    for address in (url, source if "://" in (source or "") else None):
        if address and (found := _HOST.match(address.lower())):
            return found[1][:_LONGEST]
    return " ".join((source or "").split())[:_LONGEST] or None


def publisher_links(sites: Iterable[Row]) -> list[Link]:
    """A link to each publisher, with its first article. `sites` count articles by site and source."""
    by_key: dict[str, list[Row]] = defaultdict(list)
    for site in sites:
        if site["article"] and (name := publisher_of(site["site"], site["source"])):
            published = time_of(Article(published=site["published"], text=""))
            by_key[f"publisher:{plain(name)}"].append(site | {"name": name, "published": published})
    links = []
    for key, same in by_key.items():
        first = min(same, key=lambda site: (site["published"] or NO_TIME, site["article"]))
        properties = {name: first[name] for name in ("name", "published", "article")}
        properties["articles"] = sum(site["articles"] for site in same)
        links.append(Link("REPORTED_BY", Shared(key, ("Publisher",), {"name": first["name"]}), properties))
    return links
