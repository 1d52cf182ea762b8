"""Score the linker against the `cluster` of each labelled main event, from the product's own extractions.

python benchmarks/linking.py CORPUS... [--model M] [--extractions FILE] [--derived] [--errors]
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from extract.documents import Document
from extract.domains.schema import Domain
from extract.pipeline.model import DEFAULT_MODEL, Model
from extract.pipeline.run import extract
from extract.templates import Template
from extract.training.material import prepare
from kg.events.reporting import reports_of
from kg.linking.matching import assign_all


def link(documents: Sequence[Document], found: Mapping[str, Any], domain: Domain) -> dict[str, str]:
    """The event of each article's main template. An article with none is an event by itself."""
    profiles, mains = [], {}
    for document in documents:
        templates = [Template.from_json(record, {}) for record in found[document.id]["events"]]
        article = document.model_copy(update={"lang": found[document.id]["lang"]})
        for template, report in zip(templates, reports_of(templates, domain, article, ""), strict=True):
            profiles.append(report.profile)
            if template.main:
                mains[document.id] = report.profile.id
    assignments = assign_all(profiles)
    return {d.id: assignments[mains[d.id]].event if d.id in mains else d.id for d in documents}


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


@click.command()
@click.argument("files", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--model", "folder", default=DEFAULT_MODEL, type=click.Path(path_type=Path))
@click.option("--extractions", type=click.File(encoding="utf-8"), help="Use these, as `kg extract` prints.")
@click.option("--derived", is_flag=True, help="Use the rule that `kg train` derives with no --domain.")
@click.option("--errors", is_flag=True, help="List the events that mix clusters, and the clusters split.")
def main(files: tuple[Path, ...], folder: Path, extractions: Any, derived: bool, errors: bool) -> None:
    model = Model.load(folder)
    documents = [Document.model_validate_json(line) for f in files for line in f.read_bytes().splitlines()]
    if extractions:
        found = {record["id"]: record for record in map(json.loads, extractions)}
    else:
        found = {document.id: extract(model, document).as_json() for document in documents}
    domain = prepare("derived", documents, [], None, seed=0).domain if derived else model.domain
    events = link(documents, found, domain)
    gold = {d.id: e.cluster for d in documents for e in d.events or () if e.main and e.cluster}
    dated = {d.id: gold[d.id] for d in documents if d.published and d.id in gold}
    for name, some in (("with a publication date", dated), ("all", gold)):
        print(f"{name}: {len(some)} articles, {len(set(some.values()))} clusters")
        print(f"  linker     {scores(some, events)}")
        print(f"  no merging {scores(some, {name: name for name in some})}")
    for label, key, other in (("mixed", events, gold), ("split", gold, events)) if errors else ():
        groups: dict[str, Counter[str]] = defaultdict(Counter)
        for name in gold:
            groups[key[name]][other[name]] += 1
        print(*(f"{label} {k}: {dict(parts)}" for k, parts in groups.items() if len(parts) > 1), sep="\n")


if __name__ == "__main__":
    main()
