"""Real stories of hazards, told again at another time and place."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from extract.documents import Document, Event, Label
from extract.values.gazetteer import Entry, country_name, place_key, places_named

Story = Sequence[Document]
"""The labelled articles about one real event, in order of publication."""

_LONGEST_STORY = timedelta(days=21)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
}
_DAY_FORMATS = {"en": "{month} {day}", "fr": "{day} {month}", "es": "{day} de {month}"}


def main_event(document: Document) -> Event | None:
    return next((event for event in document.events or () if event.main), None)


def labels_of(document: Document, slot: str) -> list[Label]:
    """The labels that fill this slot of the article's main events."""
    ids = {id_ for event in document.events or () if event.main for id_ in event.slots.get(slot, ())}
    return [label for label in document.entities or () if label.id in ids]


def stories_of(documents: Iterable[Document]) -> list[Story]:
    """Articles that come more than three weeks after their story's first are left out."""
    by_event: defaultdict[str, list[Document]] = defaultdict(list)
    for document in documents:
        if event := main_event(document):
            by_event[(document.published and event.cluster) or document.id].append(document)
    stories = [sorted(some, key=lambda one: one.published or "") for some in by_event.values()]
    return [[one for one in story if delay(story, one) <= _LONGEST_STORY] for story in stories]


def delay(story: Story, document: Document) -> timedelta:
    """How long after the story's first article this one came."""
    first, day = story[0].published_day, document.published_day
    return day - first if first and day else timedelta()


def best_known(name: str) -> Entry | None:
    places = [place for place, is_variant in places_named(place_key(name)) if not is_variant]
    return max(places, key=lambda place: (place.kind == "country", place.weight), default=None)


def towns_by_country(names: Iterable[str]) -> dict[str, list[Entry]]:
    """Those of the names that the gazetteer knows as towns."""
    towns: defaultdict[str, list[Entry]] = defaultdict(list)
    for place in dict.fromkeys(map(best_known, sorted(set(names)))):
        if place and place.country and place.kind in ("city", "town"):
            towns[place.country].append(place)
    return towns


@dataclass(frozen=True)
class Retelling:
    """A story that now starts on another day, in the towns around another one."""

    story: Story
    start: date
    towns: Sequence[Entry]
    """The first is the centre."""
    name: str
    """For a storm or a fire that had one."""

    @classmethod
    def near(
        cls,
        story: Story,
        day: date,
        towns: Mapping[str, Sequence[Entry]],
        names: Sequence[str],
        draw: random.Random,
    ) -> "Retelling":
        """It starts up to six days after `day`, on the weekday that it did, so that "on Monday" holds."""
        [country] = draw.choices(list(towns), [len(some) ** 0.5 for some in towns.values()])
        centre = draw.choice(towns[country]).position
        nearest = sorted(towns[country], key=lambda town: centre.distance(town.position))[:4]
        first = story[0].published_day or day
        return cls(story, day + timedelta((first - day).days % 7), nearest, draw.choice(names))

    def day_of(self, document: Document) -> date:
        return self.start + delay(self.story, document)

    def moved(self, document: Document, day: str) -> date:
        """Where an ISO day of this article now falls."""
        return date.fromisoformat(day) + (self.day_of(document) - (document.published_day or self.start))

    def text_of(self, document: Document) -> str:
        """The article with its main event's places, dates and name replaced. Recalled events stay."""
        replacements = dict.fromkeys(_spans(document, "name"), self.name)
        others: dict[str, Entry] = {}
        for start, end in _spans(document, "location"):
            words = document.text[start:end]
            if (place := best_known(words)) and place.kind == "country":
                replacements[start, end] = country_name(self.towns[0].country or "")
            else:
                replacements[start, end] = others.setdefault(
                    words, self.towns[len(others) % len(self.towns)]
                ).name
        for label in labels_of(document, "date"):
            is_day = _ISO_DAY.fullmatch(str(label.value))
            if document.published and is_day and re.search(r"\d", document.text[label.start : label.end]):
                day, lang = self.moved(document, str(label.value)), document.lang or "en"
                month = _MONTHS[lang].split()[day.month - 1]
                replacements[label.start, label.end] = _DAY_FORMATS[lang].format(day=day.day, month=month)
        text = document.text
        for (start, end), words in sorted(replacements.items(), reverse=True):
            text = text[:start] + words + text[end:]
        return text


def _spans(document: Document, slot: str) -> list[tuple[int, int]]:
    return sorted((label.start, label.end) for label in labels_of(document, slot))
