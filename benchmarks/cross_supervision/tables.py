"""Results as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

from benchmarks.cross_supervision.scores import Scores, gain, percents
from benchmarks.cross_supervision.store import study_network
from extract.scoring.gold import Gold
from kg.network import meta_paths

Runs = Mapping[str, Sequence[Scores]]  # by system, then fold or seed


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]]) + "\n"


def _means(runs: Sequence[Scores], measure: str, part: str, *figures: str) -> str:
    return " / ".join(f"{mean(percents(runs, measure, part, figure)):.1f}" for figure in figures or ["f1"])


def _gain(runs: Runs, name: str, baseline: str, measure: str, part: str) -> str:
    """On the folds or seeds that both have."""
    if name == baseline:
        return ""
    shared = min(len(runs[name]), len(runs[baseline]))
    return gain(*(percents(runs[one][:shared], measure, part) for one in (name, baseline)))


def statistics_table(sentences: Sequence[Gold]) -> str:
    """Table I. The paper's meta-paths outnumber the sequences of types, so walks are counted too."""
    with study_network(sentences) as (graph, name):
        paths = meta_paths(graph, name, 3, None, "count")
    mentions = [mention for gold in sentences for mention in gold.mentions]
    entities, triggers = ([m.type for m in mentions if m.is_trigger == side] for side in (False, True))
    counts = {
        "sentences": len(sentences),
        "entities": len(entities),
        "triggers": len(triggers),
        "entity types": len(set(entities)),
        "event types": len(set(triggers)),
        "meta-paths of length 3": len(paths),
        "walks along them": sum(path.count for path in paths),
    }
    return markdown(list(counts), [[f"{count:,}" for count in counts.values()]])


def comparison_table(runs: Runs, part: str, baseline: str) -> str:
    """Tables II and III. A gain is over `baseline`, with its 95% interval."""
    header = part, "runs", "token P / R / F1", "gain", "span F1", "gain", "lenient token P / R / F1"
    rows = (
        (
            name,
            len(own),
            _means(own, "token", part, "precision", "recall", "f1"),
            _gain(runs, name, baseline, "token", part),
            _means(own, "span", part),
            _gain(runs, name, baseline, "span", part),
            _means(own, "lenient", part, "precision", "recall", "f1"),
        )
        for name, own in runs.items()
    )
    return markdown(header, rows)


def span_table(title: str, runs: Runs, baseline: str) -> str:
    rows = (
        (
            name,
            len(own),
            *(_means(own, "span", part) for part in ("entity", "trigger", "all")),
            _gain(runs, name, baseline, "span", "all"),
            _means(own, "untyped", "all"),
        )
        for name, own in runs.items()
    )
    header = title, "seeds", "entities", "triggers", "span F1", f"gain over {baseline}", "without types"
    return markdown(header, rows)
