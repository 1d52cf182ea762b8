"""Random streams of news in which many reports could belong to several events."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from extract.values import Count
from kg.linking.corrections import anchor_of
from kg.reports.authorities import Instruction
from kg.reports.catalogues import report_of
from kg.reports.report import Report, quoted_values
from tests.events.reports import TOWNS, article, event, filler, quake, record

_PLACES = ["Lorca", "Murcia", "Vigo", "Tui", "Valença", "Spain", ["Lima", "Peru"], None]
# A scorer that weighs an event's whole history, as a learned one does.
SCORER = {
    "link": {
        "weights": {
            "bias": -1,
            "same site": 2,
            "same name": 3,
            "same country": 1.5,
            "silence": -1,
            "size": 0.4,
        }
        | {"distance": -1, "other type": -0.5, "toll is lower": -0.3, "sudden: dated after its start": -1}
    }
}


def _template(draw, day):
    earlier = day - timedelta(draw.choice([0, 0, 1, 3, 45]))
    stated = draw.choice([None, None, str(earlier), str(earlier), str(earlier)[:7], str(earlier)[:4]])
    where, recency = draw.choice(_PLACES), draw.choice(["now"] * 4 + ["past"])
    deaths = draw.choice([None, 2, 9, 10, 40, filler(5, status="revised")])
    if draw.random() < 0.4:
        magnitude, time = draw.choice([5.6, 5.9, 6.0, 6.3, None]), draw.choice([None, "18:47", "21:15"])
        return quake(stated, where, magnitude, time=time, deaths=deaths, recency=recency)
    name = draw.choice([None, None, None, "Ian", "Hurricane Ian", "Julia"])
    return event(draw.choice(["Storm", "Flood"]), stated, where, name=name, deaths=deaths, recency=recency)


def _record(draw, number, day):
    town, hazard = draw.choice(list(TOWNS)), draw.choice(["Earthquake", "Earthquake", "Storm", "Flood"])
    time = datetime(day.year, day.month, day.day, 18, 47, draw.choice([0, 20, 50]), tzinfo=UTC)
    details = {"Earthquake": {"magnitude": draw.choice([5.7, 6.0, 6.2])}, "Storm": {"name": "Ian"}}.get(
        hazard, {}
    )
    agency = draw.choice(["USGS", "EMSC", "GDACS"])
    return report_of(
        record(number, time, town, agency=agency, hazard=hazard, **details),
        f"{number:<32}".replace(" ", "x"),
        time,
    )


def _correction(draw, number, reports):
    first = draw.choice(reports)
    alike = [report for report in reports if (report.type == "Earthquake") == (first.type == "Earthquake")]
    action = draw.choice(["set", "merge", "split", "hide"])
    anchors = [tuple(map(anchor_of, draw.choices(alike, k=2))) for _ in range(1 + (action == "merge"))]
    statement, values = quoted_values("Set", [("deaths", Count(amount=7))] if action == "set" else [])
    correction = Instruction(id=str(number), action=action, what="", who="", when="", anchors=anchors)
    own = {
        "source": f"~{number}",
        "origin": f"~{number}",
        "domain": "corrections",
        "main": False,
        "confidence": 1,
    }
    return Report(
        **own, type=first.type, time=first.time, values=values, statement=statement, correction=correction
    )


def with_statements(seed, reports):
    """These reports, with catalogues' records of their days and with corrections of some."""
    draw, days = random.Random(seed), [date.fromisoformat(r.time[:10]) for r in reports if r.time][:6]
    reports = reports + [_record(draw, number, draw.choice(days)) for number in range(draw.choice([0, 4, 8]))]
    return reports + [_correction(draw, number, reports) for number in range(draw.choice([0, 2, 4]))]


def stream(seed, size):
    """Articles with their templates. They come in bursts, some of which lie more than a month apart."""
    draw, day, news = random.Random(seed), date(2031, 3, 1), []
    for number in range(size):
        day += timedelta(draw.choice([0, 0, 0, 0, 1, 1, 1, 2, 6, 45] if size < 50 else [0] * 19 + [1]))
        published = draw.choice([str(day), *[f"{day}T{draw.randrange(24):02}:00:00+02:00"] * 6, None])
        text = f"Text number {draw.randrange(3 * size)} is sometimes that of another article."
        others = [replace(_template(draw, day), main=False) for _ in range(draw.choice([0, 0, 0, 1, 2]))]
        news.append((article(number, published, text), _template(draw, day), *others))
    return news
