"""Taking the catalogues' records out of a stream of inputs, and storing them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from extract.documents import Article
from extract.readers.catalogues import Skipped
from kg.reports.stored_records import Entry, Fate, store_records
from kg.store.chunks import chunks
from kg.store.connection import Graph

_BATCH = 512


@dataclass
class Records:
    """What has become of the records so far. `kinds` counts the skipped ones by what they are."""

    graph: Graph
    fates: Counter[Fate] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)

    def store(self, entries: Sequence[Entry]) -> None:
        self.kinds.update(entry.kind for entry in entries if isinstance(entry, Skipped))
        for batch in chunks(entries, _BATCH):
            self.fates += store_records(self.graph, batch)

    def taken_from(self, inputs: Iterable[Article | Entry]) -> Iterator[Article]:
        """Yield the articles, and store the records among them."""
        waiting: list[Entry] = []
        try:
            for found in inputs:
                if isinstance(found, Article):
                    yield found
                else:
                    waiting.append(found)
                if len(waiting) == _BATCH:
                    batch, waiting = waiting, []
                    self.store(batch)
        finally:
            self.store(waiting)

    def __str__(self) -> str:
        fates = ", ".join(f"{count:,} {fate}" for fate, count in self.fates.most_common())
        kinds = ", ".join(f"{kind} ({count:,})" for kind, count in self.kinds.most_common())
        skipped = f" These kinds are no hazard that kg knows: {kinds}." if kinds else ""
        return f"Read {self.fates.total():,} catalogue record(s): {fates}.{skipped}"
