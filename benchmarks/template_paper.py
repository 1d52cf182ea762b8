"""Tables 2 to 5 and the error breakdown of Jean-Louis et al. (2011), beside the paper's own figures.

Like the paper, it scores only articles that report an event, and the event mention with five slots.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import get_args

import click
from spacy.tokens import Doc

from benchmarks.held_out import held_out_corpus
from benchmarks.parsed_pairs import ParsedPairs, parse
from extract.pipeline.filling.entity_graph import GraphStrategy, Rule
from extract.pipeline.filling.pairs import PairClassifier, PairLearner
from extract.pipeline.records.events import Proposal
from extract.pipeline.records.segments import SEGMENTS, SegmentProbabilities
from extract.pipeline.segmenting.segmenter import NoSegmenter, ParagraphSegmenter
from extract.scoring.counts import Score
from extract.scoring.pairs import labelled_pairs
from extract.scoring.slots import SlotCounts
from extract.training.entity_graph import fit_hybrid, fit_pairs
from extract.training.segmenter import fit_segmenter
from extract.training.tagged import TaggedDocument

SLOTS = ("date", "time", "location", "magnitude", "coordinates")
TABLE_2 = {"main": (11.14, 92.71), "secondary": (21.7, 67.91), "background": (0, 79.42)}
TABLE_3 = {
    "lex": {"maxent": 96.10, "tree": 92.55, "bayes": 92.02},
    "base": {"maxent": 93.57, "tree": 89.16, "bayes": 87.27},
    "nolex": {"maxent": 93.26, "tree": 89.83, "bayes": 89.37},
}
# Table 4's F1, then Table 5's: without and with segmentation, each for one event and for several.
TABLES_4_AND_5 = {
    "hybrid": (77.15, 79.20, 73.61, 78.34, 75.61),
    "vote": (74.54, 77.67, 68.68, 76.89, 71.81),
    "confidence": (74.47, 72.55, 66.07, 71.79, 69.10),
    "heuristic": (73.17, 73.96, 73.16, 73.07, 73.10),
    "pagerank": (72.01, 70.92, 59.72, 70.67, 65.32),
    "weighted-pagerank": ("–",) * 5,
}


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in columns, ["---"] * len(columns), *rows:
        print("| " + " | ".join(map(str, row)) + " |")


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def prf(score: Score) -> list[str]:
    return [percent(score.recall), percent(score.precision), percent(score.f1)]


def segmentation(documents: Sequence[TaggedDocument]) -> list[list[SegmentProbabilities]]:
    """Print Table 2, and return the segments of the paper's CRF."""
    found = [[ParagraphSegmenter().segment(d.features) for d in documents]]
    found += [fit_segmenter(documents, kind)[1] for kind in ("cues", "words")]

    def f1(segments: list[list[SegmentProbabilities]], label: str) -> str:
        wanted = {
            (d, at)
            for d, x in enumerate(documents)
            for at, s in enumerate(x.gold.segments or ())
            if s == label
        }
        said = {
            (d, at) for d, x in enumerate(segments) for at, shares in enumerate(x) if shares.label == label
        }
        return percent(Score.of_sets(wanted, said).f1)

    table(
        "Table 2: segmentation, F1 (paper)",
        ["segment", "ParaSeg", "CRF on temporal cues", "CRF with words too"],
        [
            [
                s,
                f"{f1(found[0], s)} ({TABLE_2[s][0]})",
                f"{f1(found[1], s)} ({TABLE_2[s][1]})",
                f1(found[2], s),
            ]
            for s in SEGMENTS
        ],
    )
    return found[1]


def pair_classifiers(
    documents: Sequence[TaggedDocument], parses: dict[int, Doc]
) -> dict[int | None, PairClassifier]:
    """Print Table 3, and return the paper's choice, trained without each fold."""
    folds = {document.usage.fold for document in documents}
    pairs = [(d, *pair) for d in documents for pair in labelled_pairs(d.gold, d.tagged)]
    wanted = {at for at, (*_, together) in enumerate(pairs) if together}
    rows, fitted = [], {}
    for feature_set, learner in product(TABLE_3, get_args(PairLearner)):
        blank = ParsedPairs(feature_set=feature_set, parses=parses)
        fitted[feature_set, learner] = by_fold = {
            fold: fit_pairs([d for d in documents if d.usage.fold != fold], blank, learner) for fold in folds
        }
        said = {
            at
            for at, (d, a, b, _) in enumerate(pairs)
            if by_fold[d.usage.fold].confidence(d.tagged, a, b) >= 0.5
        }
        rows.append(
            [feature_set.upper(), learner, *prf(Score.of_sets(wanted, said)), TABLE_3[feature_set][learner]]
        )
    rows.append(["all pairs linked", "", *prf(Score.of_sets(wanted, set(range(len(pairs))))), 40.49])
    table("Table 3: pairs", ["features", "learner", "recall", "precision", "F1", "paper's F1"], rows)
    return fitted["nolex", "maxent"]


@dataclass(frozen=True)
class Filled:
    """One article's outcomes over the six slots, and how many of them were filled."""

    several_events: bool
    outcomes: Counter[str]
    filled: int


def fill(
    document: TaggedDocument,
    segments: Sequence[SegmentProbabilities],
    event: Proposal,
    strategy: GraphStrategy,
) -> Filled:
    gold, tagged, counts = document.gold, document.tagged, SlotCounts()
    counts.add(
        gold,
        tagged,
        segments,
        [event],
        strategy.select(tagged, strategy.score(document.features, segments, [event])),
    )
    outcomes = Counter[str](outcome for slot, outcome in counts.outcomes if slot in SLOTS)
    # All event mentions are one node, so every strategy takes the first.
    triggers = [m for m in tagged.likely if m.is_trigger]
    triggers.sort(key=lambda mention: segments[tagged.sentence(mention)].label != "main")
    if wanted := {tagged.wording(t) for other in gold.events if other.main for t in other.triggers}:
        right = [tagged.wording(trigger) in wanted for trigger in triggers]
        outcomes["entity" if not any(right) else "correct" if right[0] else "filling"] += 1
    return Filled(len(gold.events) > 1, outcomes, sum(counts.filled[slot] for slot in SLOTS) + bool(triggers))


def score(articles: Iterable[Filled]) -> Score:
    counts = (
        (a.outcomes["correct"], a.filled, a.outcomes.total() - a.outcomes["spurious"]) for a in articles
    )
    return sum((Score(right, filled, right, wanted) for right, filled, wanted in counts), Score())


def filling(
    documents: Sequence[TaggedDocument],
    segments: Sequence[Sequence[SegmentProbabilities]],
    pairs: dict[int | None, PairClassifier],
) -> dict[str, list[Filled]]:
    """Each strategy's outcomes. Hybrid's rules are chosen on the other folds."""
    domain = documents[0].tagged.domain
    event = Proposal(next(iter(domain.events)), True, 1.0, {}, {})
    results: dict[str, list[Filled]] = {name: [] for name in TABLES_4_AND_5}
    for fold, classifier in pairs.items():
        rest, shares = zip(
            *((d, s) for d, s in zip(documents, segments, strict=True) if d.usage.fold != fold), strict=True
        )
        hybrid, _ = fit_hybrid(rest, shares, [[event]] * len(rest), domain, classifier)
        strategies = {"hybrid": hybrid} | {rule: hybrid.always(rule) for rule in get_args(Rule)}
        for (document, own), name in product(zip(documents, segments, strict=True), strategies):
            if document.usage.fold == fold:
                results[name].append(fill(document, own, event, strategies[name]))
    return results


@click.command(help=__doc__)
@held_out_corpus
@click.option(
    "--parser", "parsers", multiple=True, required=True, metavar="LANG=MODEL", help="A spaCy pipeline."
)
def main(documents: list[TaggedDocument], parsers: tuple[str, ...]) -> None:
    names = dict(parser.split("=", 1) for parser in parsers)
    documents = [d for d in documents if d.usage.is_scored and d.gold.events and d.gold.text.lang in names]
    print(f"{len(documents)} articles, in cross-validation.")
    segments = segmentation(documents)
    pairs = pair_classifiers(documents, parse([d.tagged for d in documents], names))
    segmented = filling(documents, segments, pairs)
    unsegmented = filling(documents, [NoSegmenter().segment(d.features) for d in documents], pairs)
    table(
        "Table 4: filling",
        ["strategy", "recall", "precision", "F1", "paper's F1"],
        [[name, *prf(score(segmented[name])), paper[0]] for name, paper in TABLES_4_AND_5.items()],
    )
    cells = list(product((unsegmented, segmented), (False, True)))
    table(
        "Table 5: the effect of segmentation, F1 (paper)",
        ["strategy", "without, one event", "without, several", "with, one event", "with, several"],
        [
            [name]
            + [
                f"{percent(score(a for a in results[name] if a.several_events == several).f1)} ({figure})"
                for (results, several), figure in zip(cells, paper[1:], strict=True)
            ]
            for name, paper in TABLES_4_AND_5.items()
        ],
    )
    kinds = ("entity", "segmentation", "filling", "correct")
    rows = []
    for name, articles, paper in (
        ("heuristic, without segmentation", unsegmented["heuristic"], ("–", "–", 26, 72)),
        ("hybrid, with segmentation", segmented["hybrid"], ("–", 1, 21, "–")),
    ):
        counts = sum((article.outcomes for article in articles), Counter())
        shares = [percent(counts[kind] / score(articles).gold) for kind in kinds]
        rows.append([name, *(f"{share} ({figure})" for share, figure in zip(shares, paper, strict=True))])
    table(
        "Errors, per cent of labelled slots (paper, where its text gives the figure)",
        ["system", *kinds],
        rows,
    )


if __name__ == "__main__":
    main()
