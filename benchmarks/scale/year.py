"""A seeded year of world news, made of real texts, with the earthquake catalogue of that year.

python -m benchmarks.scale.year DATA FOLDER [--articles 200000]

DATA holds the corpora hazards, quakes, casie and crudeoilnews, and catalogues/usgs_m6_1900-2023.csv. FOLDER
gets news-001.jsonl and usgs-001.csv, and so on: 2,000 articles a file, in order of publication, and the
records of the same days. Fewer articles are the start of the same year, so they have the same mix.
"""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from operator import itemgetter
from pathlib import Path

import click

from benchmarks.scale.stories import Retelling, Story, labels_of, main_event, stories_of, towns_by_country
from extract.documents import Article, Document
from extract.readers.corpora.reading import read_corpus
from extract.text.sentences import sentence_spans

START = datetime(2025, 1, 1, tzinfo=UTC)
YEAR = timedelta(days=365)
ARTICLES, RECORDS = 200_000, 20_000
ARTICLES_A_FILE = 2_000

_HAZARD_ARTICLES = 36_000
# The day on which each great disaster starts, its number of articles, and the rank by size of its real story.
_DISASTERS = ((0, 150, 1), (8, 500, 0), (110, 800, 2), (200, 2500, 0), (290, 1000, 3))
_MOST_OF_A_STORY = 30
_FULL_ARTICLES = 0.25
_HARD_CASES = 0.05
_LONGEST_TEXT = 4000
_PUBLISHERS = 300
_CORPORA = ("hazards/train.jsonl", "hazards/dev.jsonl", "quakes/train.jsonl")
_OTHER_CORPORA = ("casie", "crudeoilnews")

Record = dict[str, str]
"""A row of the USGS's CSV."""


@dataclass(frozen=True, slots=True)
class Planned:
    """An article of the year, before it is written. One with no hazard has no retelling."""

    published: datetime
    document: Document
    retelling: Retelling | None = None


class Year:
    """The plan of the year. It depends only on the data, the seed and the start."""

    def __init__(self, data: Path, seed: int = 0, start: datetime = START) -> None:
        self._seed, self._draw, self._start = seed, random.Random(seed), start
        labelled = [one for name in _CORPORA for one in read_corpus(data / name).documents]
        other = [one for name in _OTHER_CORPORA for one in read_corpus(data / name).documents]
        with (data / "catalogues" / "usgs_m6_1900-2023.csv").open(encoding="utf-8") as lines:
            self._real_records = [row for row in csv.DictReader(lines) if row["type"] == "earthquake"]
        self._towns = towns_by_country(
            [words for one in labelled for words in _words(one, "location")]
            + re.findall(r" of ([^,\n]+),", "\n".join(row["place"] for row in self._real_records))
        )
        names = {words for one in labelled if _is_a(one, "Storm") for words in _words(one, "name")}
        self._names = sorted(filter(str.isalpha, names))
        self._retellings: list[Retelling] = []
        planned = list(self._hazards(stories_of(labelled)))
        hard_cases = [one for one in labelled if not one.events]
        for _ in range(ARTICLES - len(planned)):
            documents = hard_cases if self._draw.random() < _HARD_CASES else other
            planned.append(Planned(self._any_moment(), self._draw.choice(documents)))
        self._planned = sorted(planned, key=lambda one: one.published)

    def _any_moment(self) -> datetime:
        return (self._start + YEAR * self._draw.random()).replace(microsecond=0)

    def _during(self, day: date) -> datetime:
        return datetime.combine(day, time(), UTC) + timedelta(seconds=self._draw.randrange(86_400))

    def _retell(self, story: Story, day: date, documents: Sequence[Document]) -> list[Planned]:
        retelling = Retelling.near(story, day, self._towns, self._names, self._draw)
        self._retellings.append(retelling)
        planned = (Planned(self._during(retelling.day_of(one)), one, retelling) for one in documents)
        return [one for one in planned if self._start <= one.published < self._start + YEAR]

    def _hazards(self, stories: Sequence[Story]) -> Iterator[Planned]:
        """Stories also start in the weeks before the year, so that its first days are like the others."""
        largest, count = sorted(stories, key=len, reverse=True), 0
        for day, size, rank in _DISASTERS:
            story = largest[rank]
            start = self._start.date() + timedelta(day - 6)
            count += len(planned := self._retell(story, start, self._draw.choices(story, k=size)))
            yield from planned
        while count < _HAZARD_ARTICLES:
            story = self._draw.choice(stories)
            documents = self._draw.sample(story, min(len(story), _MOST_OF_A_STORY))
            start = self._start.date() + timedelta(self._draw.randrange(-28, YEAR.days))
            count += len(planned := self._retell(story, start, documents))
            yield from planned

    def articles(self) -> Iterator[Article]:
        """A quarter are full articles. The rest are a feed's items: a headline and two sentences."""
        draw = random.Random(self._seed)
        for number, planned in enumerate(self._planned, self._seed * ARTICLES):
            document, retelling = planned.document, planned.retelling
            text = (retelling.text_of(document) if retelling else document.text)[:_LONGEST_TEXT]
            spans = list(sentence_spans(text))
            if draw.random() > _FULL_ARTICLES:
                first = 0 if retelling else draw.randrange(max(1, len(spans) - 2))
                spans = spans[first : first + 3]
            source = f"publisher-{int(_PUBLISHERS ** draw.random())}.example"
            yield Article(
                id=str(number),
                source=source,
                url=f"https://{source}/{number}",
                lang=document.lang or "en",
                title=" ".join(text[spans[0][0] : spans[0][1]].split()[:25]),
                published=planned.published.isoformat(),
                text=text[spans[0][0] : spans[-1][1]],
            )

    def records(self) -> list[Record]:
        """In order of time: the quakes of the news, then real epicentres with magnitudes from 4."""
        draw = random.Random(self._seed)
        records = [
            record
            for retelling in self._retellings
            if (record := _record_of(retelling, draw.choice(self._real_records)))
        ]
        for real in draw.choices(self._real_records, k=RECORDS - len(records)):
            magnitude = min(8.5, 4 + draw.expovariate(2.3))  # ten times fewer for each step of magnitude
            records.append(
                {**real, "time": _stamp(self._start + YEAR * draw.random()), "mag": f"{magnitude:.1f}"}
            )
        records.sort(key=itemgetter("time"))
        return [{**one, "id": f"us{n:08}", "updated": one["time"]} for n, one in enumerate(records)]


def _words(document: Document, slot: str) -> list[str]:
    return [document.text[label.start : label.end] for label in labels_of(document, slot)]


def _is_a(document: Document, hazard: str) -> bool:
    event = main_event(document)
    return event is not None and event.type == hazard and event.attributes.get("recency") != "past"


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}.000Z"


def _record_of(retelling: Retelling, real: Record) -> Record | None:
    """The catalogue's record of a story, if that is of a quake of this year and gives its magnitude."""
    quakes = [one for one in retelling.story if _is_a(one, "Earthquake")]
    figures = Counter(
        found for one in quakes for found in re.findall(r"\d[.,]\d", " ".join(_words(one, "magnitude")))
    )
    if not figures or not START.date() <= retelling.start < (START + YEAR).date():
        return None
    town = retelling.towns[0]
    return {
        **real,
        "time": _stamp(datetime.combine(retelling.start, time(), UTC)),
        "latitude": str(town.latitude),
        "longitude": str(town.longitude),
        "mag": figures.most_common(1)[0][0].replace(",", "."),
        "place": f"2 km N of {town.name}",
    }


def file_names(number: int) -> tuple[str, str]:
    return f"news-{number:03}.jsonl", f"usgs-{number:03}.csv"


def write_year(data: Path, folder: Path, count: int = ARTICLES, seed: int = 0) -> list[tuple[Path, Path]]:
    """Write the year's first `count` articles. Returns each file of news with its file of records."""
    year = Year(data, seed)
    articles, records = islice(year.articles(), count), year.records()
    folder.mkdir(parents=True, exist_ok=True)
    files: list[tuple[Path, Path]] = []
    columns = list(records[0])
    while some := list(islice(articles, ARTICLES_A_FILE)):
        news, catalogue = (folder / name for name in file_names(len(files) + 1))
        news.write_text("".join(f"{one.model_dump_json(exclude_none=True)}\n" for one in some), "utf-8")
        last = _stamp(datetime.fromisoformat(str(some[-1].published)))
        due = [record for record in records if record["time"] <= last]
        del records[: len(due)]
        with catalogue.open("w", encoding="utf-8", newline="") as lines:
            writer = csv.DictWriter(lines, columns)
            writer.writeheader()
            writer.writerows(due)
        files.append((news, catalogue))
    return files


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--articles", "count", default=ARTICLES, show_default=True, type=click.IntRange(1, ARTICLES))
@click.option("--seed", default=0, show_default=True)
def main(data: Path, folder: Path, count: int, seed: int) -> None:
    print(f"Wrote {len(write_year(data, folder, count, seed))} files of news, each with its records.")


if __name__ == "__main__":
    main()
