"""The interface for Python programs. It uses the same settings and servers as the command line."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from extract.errors import InputError, KgError
from extract.pipeline.model import DEFAULT_MODEL, MANIFEST, Model
from extract.pipeline.run import extract as run_pipeline
from extract.readers.news import ReadOptions
from extract.readers.news.records import to_article
from extract.templates import Extraction
from extract.training.matrix import MatrixKind
from kg.events import EventDetail, EventFilter, read_event
from kg.events.exports import as_row, flat_columns
from kg.events.listing import ALL, check_slots, slots_in_use, stream_events
from kg.network import type_matrix
from kg.store.connection import connect
from kg.stream.client import submit

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["KgError", "event", "events", "extract", "matrix", "submit"]


@lru_cache(maxsize=4)
def _model(folder: Path, _written: float | None) -> Model:
    return Model.load(folder)


def extract(
    text: str,
    *,
    published: object = None,
    lang: str | None = None,
    model: str | PathLike[str] = DEFAULT_MODEL,
) -> Extraction:
    """The templates of one article. `published` settles "on Monday". It needs no server."""
    folder = Path(model).resolve()
    written = (folder / MANIFEST).stat().st_mtime if (folder / MANIFEST).is_file() else None
    record = {"text": text, "published": published and str(published), "lang": lang}
    try:
        article = to_article(record, ReadOptions())
    except InputError as error:
        raise InputError(f"The article was refused: {error}") from None
    return run_pipeline(_model(folder, written), article)


def events(where: str | Sequence[str] = (), *, limit: int | None = None, **filters: Any) -> "pd.DataFrame":
    """Events by id, the latest first, with the columns of the CSV export. `filters` are `EventFilter`'s."""
    import pandas as pd

    wanted = EventFilter(where=where, **filters)
    with connect() as graph:
        columns = flat_columns(slots_in_use(graph, wanted.type))
        rows = [as_row(*pair) for pair in stream_events(graph, wanted, limit=ALL if limit is None else limit)]
        if not rows:
            check_slots(graph, wanted)
    return pd.DataFrame(rows, columns=columns).convert_dtypes().set_index("id")


def event(event_id: str) -> EventDetail:
    """One event with the sentences behind each value. An id that was merged away still works."""
    with connect() as graph:
        if (detail := read_event(graph, event_id)) is None:
            raise KgError(f"No event has the id {event_id!r}.")
    return detail


def matrix(name: str | None = None, kind: MatrixKind = "paper", length: int = 3) -> "pd.DataFrame":
    """A network's M or M′, as `kg export-matrix` writes it: entity types by trigger types."""
    import pandas as pd

    if kind not in get_args(MatrixKind):
        raise KgError(f"There is no matrix {kind!r}. Choose from {', '.join(get_args(MatrixKind))}.")
    with connect() as graph:
        found = type_matrix(graph, name, kind, length)
    rows = pd.Index(found.entity_types, name="entity_type")
    return pd.DataFrame(found.values, rows, pd.Index(found.trigger_types, name="trigger_type"))
