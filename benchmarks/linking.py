"""Score the list of events and the alerts against the `cluster` of each labelled main event, with no server.

python -m benchmarks.linking CORPUS... [--model M] [--extractions FILE] [--rule] [--events FILE] [--errors]
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import mean
from typing import Any, TextIO

import click

from extract.documents import Document
from extract.domains.schema import Domain
from extract.pipeline.model import DEFAULT_MODEL, Model
from extract.pipeline.run import extract
from extract.templates import Template
from kg.fusion.fusing import fuse, summarise
from kg.fusion.records import Event
from kg.linking.grouping import group_reports
from kg.reports.news import reports_of, time_of
from kg.reports.report import NO_TIME, Report
from kg.reports.rules import DomainRules, Rules, rules_of
from kg.stream.identity import identity_of

Groups = Mapping[str, Sequence[Report]]


def document_reports(document: Document, found: Mapping[str, Any], domain: Domain) -> list[Report]:
    templates = [Template.from_json(record, {}) for record in found["events"]]
    return reports_of(
        templates, domain, document.model_copy(update={"lang": found["lang"]}), identity_of(document)
    )


def _news_cluster(document: Document, domain: Domain) -> str | None:
    """The labelled event that an article gives as news."""
    for event in document.events or ():
        if event.main and all(
            event.attributes.get(name, word) == word for name, word in domain.current.items()
        ):
            return event.cluster or document.id
    return None


def event_of(reports: Sequence[Report], rules: Rules) -> Event:
    return fuse(reports[0].order, summarise(reports, rules), rules)[0]


def scores(gold: Mapping[str, str], events: Mapping[str, str]) -> str:
    """B³ (Bagga and Baldwin, 1998) and pairwise precision and recall, over the articles in `gold`."""
    both = Counter((gold[name], events[name]) for name in gold)
    true, made = Counter(gold.values()), Counter(events[name] for name in gold)
    precision = sum(n * n / made[event] for (_, event), n in both.items()) / len(gold)
    recall = sum(n * n / true[cluster] for (cluster, _), n in both.items()) / len(gold)
    right, said, due = (sum(n * (n - 1) // 2 for n in sizes.values()) for sizes in (both, made, true))
    pairs = f"precision {right / said:6.1%}" if said else "precision      -"
    return (
        f"B³ precision {precision:6.1%} recall {recall:6.1%} F1 {2 / (1 / precision + 1 / recall):6.1%}; "
        f"pairwise {pairs} recall {right / max(due, 1):6.1%}"
    )


def replay(groups: Groups, gold: Mapping[str, str], orders: Mapping[str, str], rules: Rules) -> str:
    """What a follower is told if the articles come in order of time: each event, when it is first listed.

    An alert stands for the labelled event that most of its articles so far are about.
    """
    alerts = []
    for reports in groups.values():
        for count in range(1, len(reports) + 1):
            if (event := event_of(reports[:count], rules)).current and not event.doubtful:
                about = Counter(gold[r.source] for r in reports[:count] if r.main and r.source in gold)
                alerts.append(
                    (orders[reports[count - 1].source], max(about, key=about.__getitem__, default=None))
                )
                break
    announced = {
        cluster: order for order, cluster in sorted(alerts, key=lambda a: a[0], reverse=True) if cluster
    }
    late = [
        sum(gold[key] == cluster and orders[key] < order for key in gold)
        for cluster, order in announced.items()
    ]
    false = sum(cluster is None for _, cluster in alerts)
    return (
        f"{len(announced)} of {len(set(gold.values()))} events announced; "
        f"of {len(alerts)} alerts, {false} false and "
        f"{len(alerts) - false - len(announced)} repeats; {late.count(0)} on their first report, "
        f"{mean(late or [0]):.2f} reports late on average and {max(late, default=0)} at most"
    )


def _write_events(groups: Groups, ids: Mapping[str, str], rules: Rules, file: TextIO) -> None:
    """Write the listed events as `kg events` does, the latest first."""
    events = [(event_of(reports, rules), reports) for reports in groups.values()]
    for event, reports in sorted(events, key=lambda pair: (pair[0].day or "", pair[0].sources), reverse=True):
        if event.current and not event.doubtful:
            articles = [{"id": ids[report.source], "main": report.main} for report in reports]
            print(json.dumps(asdict(event) | {"reports": articles}), file=file)


def _print_errors(gold: Mapping[str, str], events: Mapping[str, str]) -> None:
    for label, whole, part in (("mixed", events, gold), ("split", gold, events)):
        parts: dict[str, Counter[str]] = defaultdict(Counter)
        for name in gold:
            parts[whole[name]][part[name]] += 1
        print(
            *(f"{label} {name}: {dict(counts)}" for name, counts in parts.items() if len(counts) > 1),
            sep="\n",
        )


@click.command()
@click.argument("files", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--model", "folder", default=DEFAULT_MODEL, type=click.Path(path_type=Path))
@click.option("--extractions", type=click.File(encoding="utf-8"), help="Use these, as `kg extract` prints.")
@click.option("--rule", is_flag=True, help="Link by the domain's `same` rule, not by the learned scorer.")
@click.option(
    "--events", "output", type=click.File("w", encoding="utf-8"), help="Write the listed events here."
)
@click.option("--errors", is_flag=True, help="List the events that mix clusters, and the clusters split.")
def main(
    files: tuple[Path, ...],
    folder: Path,
    extractions: TextIO | None,
    rule: bool,
    output: TextIO | None,
    errors: bool,
) -> None:
    model = Model.load(folder)
    documents = [Document.model_validate_json(line) for f in files for line in f.read_bytes().splitlines()]
    if extractions:
        found = {record["id"]: record for record in map(json.loads, extractions)}
    else:
        found = {document.id: extract(model, document).as_json() for document in documents}
    rules = rules_of([DomainRules.of(model.domain, None if rule else model.linking)])
    groups = group_reports(
        [r for d in documents for r in document_reports(d, found[d.id], model.domain)], rules
    )

    by_key = {identity_of(document): document for document in documents}
    gold = {key: cluster for key, d in by_key.items() if (cluster := _news_cluster(d, model.domain))}
    # An article in which the model finds nothing is an event by itself.
    events = {key: key for key in gold} | {
        r.source: group for group, some in groups.items() for r in some if r.main
    }
    keyed = {key: cluster for key, cluster in gold.items() if cluster != by_key[key].id}
    dated = {key: cluster for key, cluster in keyed.items() if by_key[key].published}
    for name, some in (("with a publication date", dated), ("all", keyed)):
        print(f"{name}: {len(some)} articles, {len(set(some.values()))} clusters")
        print(f"  linker     {scores(some, events)}")
        print(f"  no merging {scores(some, {key: key for key in some})}")
    orders = {key: f"{time_of(document) or NO_TIME} {key}" for key, document in by_key.items()}
    print(f"alerts: {replay(groups, gold, orders, rules)}")
    if output:
        _write_events(groups, {key: document.id for key, document in by_key.items()}, rules, output)
    if errors:
        _print_errors(keyed, events)


if __name__ == "__main__":
    main()
