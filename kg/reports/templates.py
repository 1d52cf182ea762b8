"""Templates and their reports in the graph. Writing or removing them only marks work for the linker."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from neo4j import ManagedTransaction

from cypher import query
from extract.templates import Filler, Quote, Template
from kg.hashing import digest
from kg.reports.report import Report
from kg.reports.rules import DomainRules
from kg.reports.stored_rules import register_rules
from kg.store.connection import Graph, Row
from kg.store.statements import run

_PLACE_FIELDS = ("name", "country", "latitude", "longitude")


@dataclass(frozen=True, slots=True)
class Findings:
    """What one model found in one article. It `is_news` unless an old article has been read again."""

    key: str
    rules: DomainRules
    model: str
    templates: Sequence[Template]
    reports: Sequence[Report]
    is_news: bool = True


def report_properties(report: Report, *, is_news: bool) -> Row:
    """The properties of a report's node."""
    record = report.model_dump_json(exclude_defaults=True)
    return {
        "order": report.order,
        "type": report.type,
        "source": report.source,
        "record": record,
        "is_news": is_news,
        "is_main": report.main,
        "is_recalled": report.happened and not report.current,
        "trigger": report.trigger,
        "correction": report.correction.id if report.correction else None,
    }


def _place(filler: Filler) -> Row | None:
    value = filler.value
    if not isinstance(value, dict) or any(value.get(f) is None for f in ("name", "latitude", "longitude")):
        return None
    place = {field: value.get(field) for field in _PLACE_FIELDS}
    return {"key": digest(*place.values()), **place}


def _properties(fields: Mapping[str, Any]) -> Row:
    """Neo4j has no nested properties, so `offset: {km: 73}` becomes `offset_km: 73`."""
    flat: Row = {}
    for name, value in fields.items():
        if isinstance(value, Mapping):
            flat |= {f"{name}_{inner}": item for inner, item in _properties(value).items()}
        elif isinstance(value, list | tuple) or (isinstance(value, int) and value.bit_length() > 63):
            flat[name] = json.dumps(value, ensure_ascii=False)
        else:
            flat[name] = value
    return flat


def _filler_properties(filler: Filler) -> Row:
    parts = filler.value if isinstance(filler.value, dict) else {}
    value = parts.get("name") if isinstance(filler.value, dict) else filler.value
    return _properties({**parts, **filler.details, **Quote.as_json(filler), "value": value})


def write_templates(transaction: ManagedTransaction, findings: Sequence[Findings]) -> None:
    """Store templates with their reports, for the linker to find. The caller holds the articles' locks."""
    places: dict[str, Row] = {}
    rows = []
    for article in findings:
        for position, (template, report) in enumerate(zip(article.templates, article.reports, strict=True)):
            fillers = []
            for slot, found in template.slots.items():
                for rank, filler in enumerate(found):
                    if place := _place(filler):
                        places[place["key"]] = place
                    properties = _filler_properties(filler)
                    fillers.append(
                        {"slot": slot, "rank": rank, "place": place and place["key"], "filler": properties}
                    )
            node = {
                **template.attributes,
                "id": f"{article.key}:{article.rules.domain}:{position}",
                "type": template.type,
                "main": template.main,
                "confidence": template.confidence,
                "trigger": template.triggers[0].text if template.triggers else None,
                "domain": article.rules.domain,
                "model": article.model,
                "position": position,
                "record": json.dumps(template.as_json(), ensure_ascii=False),
                "origin": report.origin,
            }
            rows.append(
                {
                    "key": article.key,
                    "template": node,
                    "report": report_properties(report, is_news=article.is_news),
                    "fillers": fillers,
                }
            )
    for rules in {article.rules.digest: article.rules for article in findings if article.reports}.values():
        register_rules(transaction, rules)
    if places:
        run(transaction, "templates/lock_places", places=[places[key] for key in sorted(places)])
    if rows:
        run(transaction, "templates/write", rows=rows)


def remove_templates(transaction: ManagedTransaction, owners: Sequence[tuple[str, str | None]]) -> None:
    """Remove the templates of each (article key, domain or None for all), and withdraw their reports."""
    if owners:
        rows = [{"key": key, "domain": domain} for key, domain in owners]
        [removed] = run(transaction, "templates/remove", rows=rows)
        run(transaction, "templates/remove_places", keys=sorted(removed["places"]))


def stored_extractions(graph: Graph) -> Iterator[Row]:
    """The graph's articles in the form of `kg extract --format jsonl`."""
    with graph.session(read_only=True) as session:
        for row in session.run(query("templates/by_article")):
            record = {"id": row["id"], "lang": row["lang"], "events": list(map(json.loads, row["records"]))}
            yield record | {"skipped": row["skipped"]} if row["skipped"] else record
