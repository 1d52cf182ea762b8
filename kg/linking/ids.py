"""Which event keeps which id, when reports have changed groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kg.linking.corrections import value_keys
from kg.reports.report import Report


class Succession(NamedTuple):
    """`ids` gives the id that each group keeps, and `merged` the group to which each other id leads."""

    ids: dict[str, str]
    merged: dict[str, str]


def pass_ids_on(shares: Mapping[str, Counter[str]], by_age: Sequence[str]) -> Succession:
    """A split leaves an id with the larger part, and a merge keeps the older id.

    `shares` says, for each id, how many of its reports are now in each group; of equal parts, the one that
    it lists first is taken. `by_age` has the ids, the oldest first.
    """
    claims: dict[str, list[str]] = defaultdict(list)
    for event_id in by_age:
        for group, _ in (+shares.get(event_id, Counter())).most_common(1):
            claims[group].append(event_id)
    return Succession(
        {group: ids[0] for group, ids in claims.items()},
        {event_id: group for group, ids in claims.items() for event_id in ids[1:]},
    )


def successor_of(old: Report, new: Iterable[Report]) -> Report | None:
    """The report that replaces a withdrawn one, among those of a new reading of the same article."""

    def likeness(report: Report) -> tuple[bool, int]:
        is_alike = (old.main and report.main) or report.official is not None
        return is_alike, len(set(value_keys(old)).intersection(value_keys(report)))

    best = max(new, key=likeness, default=None)
    return best if best and any(likeness(best)) else None
