"""Score how the news of quakes joins a catalogue, and how far the news alone is from its records.

python -m benchmarks.catalogue_linking CATALOGUE CORPUS... [--model M] [--extractions FILE] [--errors]

A labelled quake's `cluster` is its local day and country, and its record is the largest of that day there.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from statistics import median, quantiles
from typing import TextIO

import click

from benchmarks.linking import document_reports, event_of
from extract.documents import Document
from extract.pipeline.model import DEFAULT_MODEL, Model
from extract.pipeline.run import extract
from extract.readers.catalogues import CatalogueRecord, read_catalogue
from extract.values import Position
from extract.values.gazetteer import country_entry
from kg.fusion.records import Event
from kg.linking.grouping import group_reports
from kg.reports.authorities import Official
from kg.reports.catalogues import record_key, report_of
from kg.reports.rules import DomainRules, rules_of
from kg.stream.identity import identity_of

_OFFSHORE_KM = 100


def _local_day(record: Official) -> date:
    return date.fromordinal(int(record.start + (record.position.longitude / 360 if record.position else 0)))


def _true_record(cluster: str, by_day: Mapping[date, Sequence[Official]]) -> Official | None:
    """A record that names no country counts for one that it lies beside."""
    try:
        day, country = date.fromisoformat(cluster[:10]), country_entry(cluster[11:])
    except ValueError:
        return None
    there = [
        record
        for record in by_day.get(day, ())
        if country
        and record.position
        and (
            country.country in record.countries
            or (
                not record.countries
                and record.position.distance(country.position) <= country.radius + _OFFSHORE_KM
            )
        )
    ]
    return max(there, key=lambda record: record.magnitude or 0, default=None)


def _spread(errors: Sequence[float]) -> str:
    return f"half within {median(errors):.1f}, nine in ten within {quantiles(errors, n=10)[-1]:.1f}"


def _print_offsets(pairs: Sequence[tuple[Event, Official]]) -> None:
    sizes = [
        abs(float(str(event.values["magnitude"][0].value)) - (record.magnitude or 0))
        for event, record in pairs
        if "magnitude" in event.values and event.values["magnitude"][0].value
    ]
    days = [event.date == str(_local_day(record)) for event, record in pairs if len(event.date or "") == 10]
    distances = [
        record.position.distance(Position(event.place.latitude, event.place.longitude))
        for event, record in pairs
        if record.position
        and event.place
        and event.place.latitude is not None
        and event.place.longitude is not None
    ]
    print(f"magnitude, of {len(sizes)}: {_spread(sizes)}")
    print(f"local day, of {len(days)}: {sum(days) / len(days):.1%} right")
    print(f"position, of {len(distances)}: {_spread(distances)} km")


@click.command()
@click.argument("catalogue", type=click.Path(path_type=Path))
@click.argument("files", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--model", "folder", default=DEFAULT_MODEL, type=click.Path(path_type=Path))
@click.option(
    "--extractions", type=click.File(encoding="utf-8"), help="Use these where they have the article."
)
@click.option("--errors", is_flag=True, help="List the quakes that join no record, or the wrong one.")
def main(
    catalogue: Path, files: tuple[Path, ...], folder: Path, extractions: TextIO | None, errors: bool
) -> None:
    model = Model.load(folder)
    rules = rules_of([DomainRules.of(model.domain, model.linking)])
    read = (Document.model_validate_json(line) for file in files for line in file.read_bytes().splitlines())
    documents = {identity_of(document): document for document in read if document.published}
    found = {record["id"]: record for record in map(json.loads, extractions or ())}
    news = [
        report
        for document in documents.values()
        for report in document_reports(
            document, found.get(document.id) or extract(model, document).as_json(), model.domain
        )
        if report.type == "Earthquake"
    ]
    now = datetime.now(UTC)
    records = [
        report_of(one, record_key(one.agency, one.id), now)
        for one in read_catalogue(catalogue)
        if isinstance(one, CatalogueRecord)
    ]
    by_day = defaultdict(list)
    for official in filter(None, (report.official for report in records)):
        by_day[_local_day(official)].append(official)

    articles = defaultdict(list)
    for key, document in documents.items():
        for event in document.events or ():
            is_news = event.main and event.attributes.get("recency") != "past" and event.type == "Earthquake"
            if is_news and event.cluster and (record := _true_record(event.cluster, by_day)):
                articles[record].append(key)
    joined = {
        report.source: next((one.official for one in group if one.official), None)
        for group in group_reports(news + records, rules).values()
        for report in group
        if report.main
    }
    alone = {
        report.source: group
        for group in group_reports(news, rules).values()
        for report in group
        if report.main
    }

    right, pairs = 0, []
    for record, keys in articles.items():
        usual = Counter(joined[key] for key in keys if key in joined).most_common(1)
        right += bool(usual) and usual[0][0] == record
        if groups := [alone[key] for key in keys if key in alone]:
            pairs.append((event_of(max(groups, key=groups.count), rules), record))
        if errors and not (usual and usual[0][0] == record):
            taken = {documents[key].id: (other := joined.get(key)) and other.id for key in keys}
            print(record.id, _local_day(record), record.magnitude, taken)
    each = [joined.get(key) == record for record, keys in articles.items() for key in keys]
    print(f"{right} of {len(articles)} quakes ({right / len(articles):.1%}) join the right record")
    print(f"{sum(each)} of {len(each)} articles ({sum(each) / len(each):.1%}) join it")
    _print_offsets(pairs)


if __name__ == "__main__":
    main()
