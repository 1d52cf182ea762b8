"""An account: all that the linker needs to know of a template, worked out once by whoever writes it."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice

from pydantic import BaseModel

from extract.documents import Article
from extract.domains.schema import Domain, Normaliser
from extract.templates import Template
from extract.text.folding import fold
from kg.linking.matching import doubt
from kg.reports.sightings import RECENT_DAYS, Sighting, sighting_of
from kg.store.statements import digest

_OPENING_CHARACTERS = 2000
_SENTENCE = re.compile(r"""(\S[^\n]*?[.!?]["'”’»]?)(?=\s+[^\sa-z\d]|\s*$)""", re.MULTILINE)
_DATELINE = re.compile(r"^.{0,70}?(?:\s[-–—]+\s|\)\s?[-–—]+|--|—)")
_WORD = re.compile(r"\w+")
_LEAST_WORDS = 6


class Column(BaseModel, frozen=True):
    """How a slot is fused. `names` says that the rule compares it."""

    normaliser: Normaliser = "text"
    several: bool = False
    latest: bool = False
    names: bool = False


class Account(BaseModel, frozen=True):
    """`origin` is equal for syndicated copies, and `time` is when the article was last updated, in UTC.

    It is `fresh` if the article reports the event as news, rather than recalling or fearing it.
    """

    sighting: Sighting
    article: str
    origin: str
    published: str | None = None
    time: str = ""
    fresh: bool = False
    columns: dict[str, Column] = {}


def origin_of(text: str) -> str:
    """A copy gets a new headline, byline, dateline and ending, but keeps its first two sentences."""
    sentences = (_DATELINE.sub("", found[0]) for found in _SENTENCE.finditer(text[:_OPENING_CHARACTERS]))
    long = (words for sentence in sentences if len(words := _WORD.findall(fold(sentence))) >= _LEAST_WORDS)
    return digest(list(islice(long, 2)) or text.split())[:10]


def _time(article: Article) -> str:
    written = article.updated or article.published or ""
    if len(written) <= len("2031-03-04"):
        return written
    moment = datetime.fromisoformat(written)
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()[:19]


def _columns(domain: Domain, event_type: str) -> dict[str, Column]:
    event = domain.events[event_type]
    slots = {name: domain.slots[name] for name in event.slots}
    return {
        name: Column(normaliser=s.normaliser, several=s.several, latest=s.latest, names=name in event.same)
        for name, s in slots.items()
    }


def _placed(sighting: Sighting, main: Sighting) -> Sighting:
    """An event that is recalled with a date and no place is taken to lie in the main event's country."""
    where, when = sighting.where, sighting.when
    if not (where and main.where and when and when.stated) or where.countries or where.points or where.areas:
        return sighting
    where = where.model_copy(update={"countries": main.where.countries[:1]})
    return Sighting(**dict(sighting) | {"where": where})


def accounts_of(templates: Sequence[Template], domain: Domain, article: Article, key: str) -> list[Account]:
    """`article.lang` is the language that it was read in."""
    if not templates:
        return []
    origin, published = origin_of(article.text), article.published_day
    main = next((sighting_of(t, domain, article, True) for t in templates if t.main), None)
    accounts = []
    for position, template in enumerate(templates):
        sighting = sighting_of(template, domain, article, template.main or main is None)
        happened = all(template.attributes.get(name, word) == word for name, word in domain.happened.items())
        linkable = happened and bool(domain.events[template.type].same)
        if main and not template.main:
            sighting = _placed(sighting, main)
            # The article tells it from its main event, and the rule cannot.
            linkable &= doubt(sighting, main) is None
        if not (linkable and doubt(sighting, sighting) is not None):
            sighting = Sighting(**dict(sighting) | {"alone": f"{origin}:{position}"})
        when = sighting.when
        is_old = when and published and when.window[1] < published.toordinal() - RECENT_DAYS
        accounts.append(
            Account(
                sighting=sighting,
                article=key,
                origin=origin,
                published=article.published,
                time=_time(article),
                fresh=sighting.lead and happened and not is_old,
                columns=_columns(domain, template.type),
            )
        )
    return accounts
