"""Turning the templates of an article into reports."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Template
from extract.text.folding import fold
from kg.hashing import digest
from kg.linking.matching import doubt
from kg.reports.profiles import RECENT_DAYS, Profile, profile_of, typed, with_sure_rivals
from kg.reports.report import Attribute, Report, ReportedValue, SlotRule

_OPENING_CHARACTERS = 2000
_SENTENCE = re.compile(r"""(\S[^\n]*?[.!?]["'”’»]?)(?=\s+[^\sa-z\d]|\s*$)""", re.MULTILINE)
_DATELINE = re.compile(r"^.{0,70}?(?:\s[-–—]+\s|\)\s?[-–—]+|--|—)")
_WORD = re.compile(r"\w+")
_LEAST_WORDS = 6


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


def _slot_rules(domain: Domain, event_type: str) -> dict[str, SlotRule]:
    event = domain.events[event_type]
    slots = {name: domain.slots[name] for name in event.slots}
    return {
        name: SlotRule(kind=s.normaliser, several=s.several, latest=s.latest, identifies=name in event.same)
        for name, s in slots.items()
    }


def reported_values(
    template: Template, slots: Mapping[str, SlotRule]
) -> dict[str, tuple[ReportedValue, ...]]:
    """A template's fillers as typed values. An attribute is a value too, with the trigger as its evidence."""
    values = {
        slot: tuple(
            ReportedValue(
                value=typed(one, slots.get(slot, SlotRule()).kind),
                start=one.start,
                end=one.end,
                confidence=one.confidence,
                is_alternative=one is not filler,
            )
            for filler in fillers
            for one in with_sure_rivals(filler)
        )
        for slot, fillers in template.slots.items()
    }
    for trigger in template.triggers[:1]:
        for name, word in template.attributes.items():
            values[name] = (
                ReportedValue(
                    value=Attribute(text=word),
                    start=trigger.start,
                    end=trigger.end,
                    confidence=trigger.confidence,
                ),
            )
    return values


def _placed(profile: Profile, main: Profile) -> Profile:
    """An event that is recalled with a date and no place is taken to lie in the main event's country."""
    where, when = profile.where, profile.when
    if not (where and main.where and when and when.stated) or where.countries or where.points or where.areas:
        return profile
    where = where.model_copy(update={"countries": main.where.countries[:1]})
    return Profile(**dict(profile) | {"where": where})


def reports_of(templates: Sequence[Template], domain: Domain, article: Article, key: str) -> list[Report]:
    """`article.lang` is the language that it was read in."""
    if not templates:
        return []
    origin, published = origin_of(article.text), article.published_day
    main = next((profile_of(t, domain, article, True) for t in templates if t.main), None)
    reports = []
    for position, template in enumerate(templates):
        profile = profile_of(template, domain, article, template.main or main is None)
        happened = all(template.attributes.get(name, word) == word for name, word in domain.happened.items())
        linkable = happened and bool(domain.events[template.type].same)
        if main and not template.main:
            profile = _placed(profile, main)
            # The article tells it from its main event, and the rule cannot.
            linkable &= doubt(profile, main) is None
        if not (linkable and doubt(profile, profile) is not None):
            profile = Profile(**dict(profile) | {"alone": f"{origin}:{position}"})
        when, slots = profile.when, _slot_rules(domain, template.type)
        is_old = when and published and when.window[1] < published.toordinal() - RECENT_DAYS
        reports.append(
            Report(
                profile=profile,
                source=key,
                origin=origin,
                published=article.published,
                time=_time(article),
                current=profile.lead and happened and not is_old,
                confidence=template.confidence,
                values=reported_values(template, slots),
                slots=slots,
            )
        )
    return reports
