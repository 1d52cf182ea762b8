"""Token and span scores, and paired intervals."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean, stdev

from scipy import stats

from benchmarks.cross_supervision.task import Prediction, Tag
from extract.pipeline.records.mentions import likeliest
from extract.scoring.counts import Score
from extract.scoring.gold import Gold
from extract.training.nesting import place_in_tiers

# By measure ("token", "lenient", "span" or "untyped") and part ("all", "entity" or "trigger").
Scores = dict[tuple[str, str], Score]


def _gold_tags(gold: Gold) -> dict[int, Tag]:
    return {
        token: (mention.type, mention.is_trigger, token == mention.first)
        for mention in place_in_tiers(gold, ())
        for token in range(mention.first, mention.last)
    }


def score(golds: Sequence[Gold], predictions: Sequence[Prediction]) -> Scores:
    """`token` compares the tags other than O, and `span` whole mentions with their types.

    `lenient` is the kindest reading of the paper: a trigger has no type, and only an O is a miss.
    `untyped` is what `span` would be if every mention with the right words had the right type.
    """
    scores: Scores = defaultdict(Score)
    for gold, prediction in zip(golds, predictions, strict=True):
        mentions = likeliest(prediction.candidates)
        for part, is_trigger in ("entity", False), ("trigger", True):
            wanted, said = (
                {(at, *tag) for at, tag in tags if tag and tag[1] == is_trigger}
                for tags in (_gold_tags(gold).items(), enumerate(prediction.tags))
            )
            scores["token", part] += Score.of_sets(wanted, said)
            right = len({t[:1] for t in wanted} & {t[:1] for t in said} if is_trigger else wanted & said)
            missed = sum(prediction.tags[at] is None for at, *_ in wanted)
            scores["lenient", part] += Score(right, len(said), right, right + missed)
            spans = [
                {m.key for m in found if m.is_trigger == is_trigger} for found in (gold.mentions, mentions)
            ]
            scores["span", part] += Score.of_sets(*spans)
            scores["untyped", part] += Score.of_sets(*({key[:2] for key in keys} for keys in spans))
    for measure in "token", "lenient", "span", "untyped":
        scores[measure, "all"] = scores[measure, "entity"] + scores[measure, "trigger"]
    return dict(scores)


def percents(runs: Sequence[Scores], measure: str, part: str = "all", figure: str = "f1") -> list[float]:
    return [100 * getattr(run[measure, part], figure) for run in runs]


def paired(values: Sequence[float], baseline: Sequence[float]) -> tuple[float, float | None]:
    """The mean difference, and the half-width of its 95% t interval, which one pair does not have."""
    gaps = [value - base for value, base in zip(values, baseline, strict=True)]
    if len(gaps) < 2:
        return gaps[0], None
    return mean(gaps), stats.t.ppf(0.975, len(gaps) - 1) * stdev(gaps) / len(gaps) ** 0.5


def gain(values: Sequence[float], baseline: Sequence[float]) -> str:
    gap, half = paired(values, baseline)
    shown = f"{gap:+.1f}" if half is None else f"{gap:+.1f} [{gap - half:+.1f}, {gap + half:+.1f}]"
    return shown.replace("-", "−")
