"""Turning the templates of an article into reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Filler, Quote, Template
from extract.values import Context, Count, Date, Value
from extract.values.namesakes import country_votes
from kg.reports import wording
from kg.reports.report import RECENT_DAYS, Attribute, Report, ReportedValue

_SURE_ALTERNATIVE = 0.5
_DAY = len("2031-03-04")
_RECENT = timedelta(days=RECENT_DAYS)
_LONGEST_EVENT = timedelta(days=365)


def _in_utc(written: str) -> str:
    if len(written) <= _DAY:
        return written
    moment = datetime.fromisoformat(written)
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()[:19]


def time_of(article: Article) -> str | None:
    """When an article was last updated. An edit after a month is no news, and does not count."""
    published, updated = (written and _in_utc(written) for written in (article.published, article.updated))
    if published and updated:
        delay = date.fromisoformat(updated[:_DAY]) - date.fromisoformat(published[:_DAY])
        return updated if timedelta(0) <= delay <= _RECENT else published
    return published or updated or None


def _text_of(quote: Quote, article: Article) -> str:
    return (article.title or "") if quote.field == "title" else article.text


def _reported(value: Value, quote: Quote, article: Article, *, is_alternative: bool = False) -> ReportedValue:
    text = _text_of(quote, article)
    return ReportedValue(
        value=value,
        start=quote.start,
        end=quote.end,
        confidence=quote.confidence,
        field=quote.field,
        is_alternative=is_alternative,
        scope=wording.scope_of(text, quote.start, quote.end, article.lang)
        if isinstance(value, Count)
        else None,
    )


def _slot_values(fillers: Sequence[Filler], kind: type[Value], article: Article) -> Iterator[ReportedValue]:
    for filler in fillers:
        for one in (
            filler,
            *(rival for rival in filler.alternatives if rival.confidence >= _SURE_ALTERNATIVE),
        ):
            value = kind.from_json({"text": one.text, "value": one.value, **one.details})
            yield _reported(value, one, article, is_alternative=one is not filler)


def _first_trigger(template: Template) -> Quote | None:
    """The sentence that first names an event is the one that says what kind of news it is."""
    return min(template.triggers, key=lambda one: (one.field == "text", one.start), default=None)


def _values(template: Template, domain: Domain, article: Article) -> dict[str, tuple[ReportedValue, ...]]:
    """The fillers as typed values. An attribute is a value too, with the first trigger as its evidence."""
    values = {
        slot: tuple(_slot_values(fillers, domain.slots[slot].kind, article))
        for slot, fillers in template.slots.items()
        if fillers
    }
    if first := _first_trigger(template):
        trigger = replace(first, confidence=template.triggers[0].confidence)
        for name, word in template.attributes.items():
            values[name] = (_reported(Attribute(text=word), trigger, article),)
    return values


def _has_attributes(template: Template, wanted: Mapping[str, str]) -> bool:
    return all(template.attributes.get(name, word) == word for name, word in wanted.items())


def _report(
    template: Template, position: int, main: bool, domain: Domain, article: Article, key: str, origin: str
) -> Report:
    values, time = _values(template, domain, article), time_of(article)
    event_type = domain.events[template.type]
    dated_slots = sorted(values, key=lambda slot: slot not in event_type.same)
    stated = next((values[s][0].value for s in dated_slots if isinstance(values[s][0].value, Date)), None)
    stated = stated if isinstance(stated, Date) else Date()
    # An article with no time of publication belongs to the day that it gives.
    today = article.published_day or (
        date.fromisoformat(time[:_DAY]) if time else stated.day if main else None
    )
    age = today - stated.period.last if today and stated.period else timedelta(0)

    first = _first_trigger(template)
    trigger = (_text_of(first, article), first.start, first.end, article.lang) if first else None

    happened = _has_attributes(template, domain.happened)
    if domain.current.keys() & template.attributes.keys():
        longest = _RECENT if event_type.sudden else _LONGEST_EVENT
        # "Three days after the quake" reads like an anniversary to a model, but is news.
        is_lately = bool(main and trigger and age <= _RECENT and wording.struck_lately(*trigger))
        current = happened and (is_lately or _has_attributes(template, domain.current)) and age <= longest
    else:
        current = happened and main and age <= _RECENT
    just_struck = bool(today and stated.period and today - stated.period.first <= _RECENT)

    opening = f"{article.title or ''}\n{article.text[: wording.OPENING]}"
    hints = country_votes(Context(opening, article.lang or "", url=article.url)) if template.main else {}
    return Report(
        source=key,
        position=position,
        origin=origin,
        domain=domain.name,
        type=template.type,
        published=article.published,
        time=time,
        day=today.isoformat() if today and happened and (current or just_struck) else None,
        main=main,
        happened=happened,
        current=current,
        confidence=template.confidence,
        values=values,
        trigger=first.type if first else None,
        weekday=None if stated.period else stated.weekday_named(article.lang or ""),
        cues=wording.cues_of(*trigger) if trigger else (),
        words=wording.capitalised_words(opening) if template.main else (),
        topics=wording.topics(opening) if template.main else (),
        hints=tuple(hints)[:3],
    )


def reports_of(templates: Sequence[Template], domain: Domain, article: Article, key: str) -> list[Report]:
    """A report for each template. `article.lang` is the language that it was read in."""
    if not templates:
        return []
    origin = wording.origin_of(article.text)
    # Some domains mark no event as the main one, and then an article is about all that it has.
    none_is_main = not any(one.main or domain.current.keys() & one.attributes.keys() for one in templates)
    return [
        _report(template, position, template.main or none_is_main, domain, article, key, origin)
        for position, template in enumerate(templates)
    ]
