"""How analysts' corrections change which reports are of one event."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kg.hashing import digest
from kg.reports.authorities import Anchor
from kg.reports.report import Attribute, Report

_MOST_KEYS = 12


def value_keys(report: Report) -> list[str]:
    """Short hashes of what a report says."""
    given = ((slot, one.value) for slot, values in report.values.items() for one in values)
    return [digest(slot, value.key)[:6] for slot, value in given if not isinstance(value, Attribute)]


def anchor_of(report: Report) -> Anchor:
    keys = tuple(value_keys(report)[:_MOST_KEYS])
    return Anchor(source=report.source, main=report.main, position=report.position, keys=keys)


def is_anchored(report: Report, anchor: Anchor) -> bool:
    """Whether this is the anchor's report, or what another model has made of the same event."""
    if report.source != anchor.source or report.correction:
        return False
    if report.official or (report.main and anchor.main and report.position == anchor.position == 0):
        return True
    keys = set(value_keys(report))
    shared = len(keys.intersection(anchor.keys))
    return (
        2 * shared > min(len(keys), len(anchor.keys))
        if keys
        else not anchor.keys and report.position == anchor.position
    )


class Corrections:
    """The corrections of one block, in the order in which they were made."""

    def __init__(self, reports: Iterable[Report] = ()) -> None:
        self.reports = sorted(
            (report for report in reports if report.correction), key=lambda report: report.source
        )
        self._splits: dict[str, list[tuple[Anchor, Report]]] = defaultdict(list)
        for report in self.reports:
            if report.correction and report.correction.action == "split":
                for anchor in report.correction.anchors[0]:
                    self._splits[anchor.source].append((anchor, report))

    @property
    def sources(self) -> set[str]:
        """The keys of the articles and records on which they are anchored."""
        given = (report.correction for report in self.reports if report.correction)
        return {anchor.source for one in given for anchors in one.anchors for anchor in anchors}

    def split_of(self, report: Report) -> Report | None:
        """The last correction that took this report out of its event."""
        found = [
            split for anchor, split in self._splits.get(report.source, ()) if is_anchored(report, anchor)
        ]
        return found[-1] if found else None

    def _meant(
        self,
        correction: Report,
        anchors: Sequence[Anchor],
        placed: Mapping[str, Sequence[tuple[Report, str]]],
    ) -> list[str]:
        """The bases to which a correction's anchors now belong: the usual one, or all for a split."""
        found = [
            pair
            for anchor in anchors
            for pair in placed.get(anchor.source, ())
            if is_anchored(pair[0], anchor)
        ]
        stayed = [
            pair for pair in found if (self.split_of(pair[0]) or correction).source <= correction.source
        ]
        if correction.correction and correction.correction.action == "split":
            return [base for _, base in stayed]
        counts = Counter(base for _, base in stayed or found)
        return sorted(counts, key=lambda base: (-counts[base], base))[:1]

    def joined(self, placed: Iterable[tuple[Report, str]]) -> dict[str, str]:
        """The group of each base that corrections join to another.

        `placed` has the anchored reports, each with its base. A correction is a base of its own, named by its
        order, and so joins the event that it concerns.
        """
        by_source: dict[str, list[tuple[Report, str]]] = defaultdict(list)
        for pair in placed:
            by_source[pair[0].source].append(pair)
        own = {report.order for report in self.reports}
        members: dict[str, set[str]] = {}
        for report in self.reports:
            sets = report.correction.anchors if report.correction else ()
            bases = {
                report.order,
                *(base for anchors in sets for base in self._meant(report, anchors, by_source)),
            }
            together = bases.union(*(members.get(base, ()) for base in bases))
            members.update(dict.fromkeys(together, together))
        groups = {base: min(some, key=lambda one: (one in own, one)) for base, some in members.items()}
        return {base: group for base, group in groups.items() if base != group}
