"""The history of a figure that changes, such as a toll, as a chart of steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kg.events import Step, Value


@dataclass(frozen=True)
class Point:
    """A step. `x` and `y` are percentages of the chart, from its left and its top."""

    step: Step
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    """Time runs from the first point to the last, and the figure from 0 to `highest`."""

    points: list[Point]
    highest: float


def _amount(value: Value) -> float | None:
    """A range counts as its lower end and "hundreds" as 100, as they do in a filter."""
    given = (value.value, value.details.get("minimum"), value.details.get("order"))
    return next((float(one) for one in given if isinstance(one, int | float)), None)


def chart_of(steps: Sequence[Step]) -> Chart | None:
    """None unless two steps have a number. Steps that all share one moment are spread evenly."""
    known = [(step, amount) for step in steps if (amount := _amount(step.value)) is not None]
    if len(known) < 2:
        return None
    moments = [datetime.fromisoformat(step.published) for step, _ in known]
    times = [(moment - moments[0]).total_seconds() for moment in moments]
    times = times if times[-1] else list(range(len(known)))
    highest = max(amount for _, amount in known) or 1
    points = [
        Point(step, round(100 * time / times[-1], 2), round(100 - 100 * amount / highest, 2))
        for (step, amount), time in zip(known, times, strict=True)
    ]
    return Chart(points, highest)
