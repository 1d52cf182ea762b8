"""The interface for Python programs. It uses the same settings and servers as the command line."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from extract.documents import Article, Document
from extract.domains.schema import Domain
from extract.errors import InputError, KgError
from extract.pipeline.model import DEFAULT_MODEL, MANIFEST, Model, load_models
from extract.pipeline.run import extract as run_pipeline
from extract.readers.news import BadRecord, ReadOptions, Summary, read_sources
from extract.readers.news.records import to_article
from extract.templates import Extraction
from extract.training.matrix import MatrixKind
from kg.events import EventDetail, EventFilter, read_event
from kg.events import corrections as correcting
from kg.events.exports import as_row, flat_columns
from kg.events.listing import ALL, check_slots, slots_in_use, stream_events
from kg.graph import connect
from kg.network import Network, delete_network, stored, type_matrix
from kg.network import build_network as write_network
from kg.related import Related, find_related
from kg.reports.stored_records import Entry
from kg.search import Found
from kg.search import search as find_words
from kg.services.broker import broker_url
from kg.store.connection import Graph, Row
from kg.stream import catalogues, ingesting
from kg.stream.backlog import Queue, articles_with_status, read_queue
from kg.stream.deleting import delete_articles, delete_domain, find_articles
from kg.stream.intake import enqueue_all
from kg.stream.jobs import retry_failed
from kg.stream.listing import Status, StoredArticle, read_article
from kg.stream.signals import Signals
from kg.stream.waiting import finished_articles

if TYPE_CHECKING:
    import pandas as pd

    from kg.labelling.work import Summary as Labelling

__all__ = [
    "KgError",
    "Result",
    "article",
    "articles",
    "build_network",
    "corrected_documents",
    "corrections",
    "delete",
    "event",
    "events",
    "extract",
    "hide",
    "ingest",
    "ingest_labelled",
    "label",
    "matrix",
    "merge",
    "queue",
    "read",
    "related",
    "reprocess",
    "retry",
    "search",
    "serve",
    "set_values",
    "split",
    "submit",
    "undo",
    "watch",
]

Records = Iterable[Mapping[str, Any] | Article | Entry]
Folders = Sequence[str | PathLike[str]] | str | PathLike[str]
_log = logging.getLogger("kg")


@dataclass(frozen=True)
class Result:
    """How articles ended: their keys by status, and why each failed one did."""

    done: list[str]
    skipped: list[str]
    failed: dict[str, str]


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


def read(*paths: str | PathLike[str], **options: Any) -> Iterator[Article | Entry]:
    """The articles of files and folders, and a catalogue's records. A bad record raises an error.

    `options` are `ReadOptions`'s.
    """
    for found in read_sources([Path(path) for path in paths], ReadOptions(**options)):
        if isinstance(found, Article | Entry):
            yield found
        elif isinstance(found, BadRecord):
            raise InputError(str(found))
        else:
            _log.warning("%s", found)


def _checked(records: Records, source: str | None) -> Iterator[Article | Entry]:
    for position, record in enumerate(records):
        if isinstance(record, Entry):
            yield record
            continue
        try:
            if isinstance(record, str | PathLike):
                raise InputError("it is a string or a path. Give a list of records, or api.read(PATH).")
            fields = dict(record) | ({"summary_only": True} if isinstance(record, Summary) else {})
            yield to_article(fields, ReadOptions(source=source))
        except InputError as error:
            raise InputError(
                f"Article {position} was refused, and those before it accepted: {error}"
            ) from None


def _paths(given: Folders) -> list[Path]:
    return [Path(one) for one in ([given] if isinstance(given, str | PathLike) else given)]


def _models(folders: Folders) -> list[Model]:
    return load_models(_paths(folders))


def _wait_for(graph: Graph, keys: Iterable[str]) -> Result:
    result = Result([], [], {})
    for group in finished_articles(graph, dict.fromkeys(keys), _log.warning):
        if group["status"] == "failed":
            result.failed.update((failure["key"], failure["reason"]) for failure in group["failures"])
        else:
            (result.done if group["status"] == "done" else result.skipped).extend(group["keys"])
    return result


def ingest(records: Records, source: str | None = None, *, models: Folders = ()) -> Result:
    """Store articles, read them and link them into events, in this process. It needs no Redis."""
    loaded = _models(models)
    with connect() as graph:
        batches = ingesting.ingest(
            graph, catalogues.Records(graph).taken_from(_checked(records, source)), loaded
        )
        return _wait_for(graph, [key for receipts in batches for key, _ in receipts])


def ingest_labelled(path: str | PathLike[str], *, domain: str | PathLike[str] | None = None) -> Result:
    """Store the events that a corpus labels, with no model. `domain` is a TOML file or a packaged name."""
    from extract.readers.corpora import read_corpus
    from kg.stream import labelled

    corpus = read_corpus(Path(path))
    documents = labelled.with_events(corpus.documents)
    declared, rules, remarks = labelled.domain_of(
        corpus.name, documents, Domain.read(Path(domain)) if domain else None
    )
    for remark in (*corpus.notices, *remarks):
        _log.warning("%s", remark)
    with connect() as graph:
        batches = labelled.ingest_labelled(graph, documents, declared, rules)
        return _wait_for(graph, [key for receipts in batches for key, _ in receipts])


def label(
    records: Records, domain: str | PathLike[str], output: str | PathLike[str], **options: Any
) -> "Labelling":
    """Have a language model label articles, as a corpus in the folder `output`. It needs no graph.

    `options` are those of `kg label`, such as `llm`, `llm_model` and `budget`. `llm_options` is a dictionary.
    """
    from rich.progress import Progress

    from kg.labelling.run import Settings, label_articles

    options |= {name: Path(options[name]) for name in ("model", "write_batch") if options.get(name)}
    settings = Settings(read_batch=_paths(options.pop("read_batch", ())), **options)
    news = (one for one in _checked(records, None) if isinstance(one, Article))
    declared = Domain.read(Path(domain))
    return label_articles(news, declared, Path(output), settings, _log.warning, Progress(disable=True))


def corrected_documents(domain: str | None = None) -> list[Document]:
    """The stored articles whose events were corrected, as `kg corpus export --corrected` writes them."""
    from extract.readers.corpora.notices import Notices
    from kg.labelling import corrected

    with connect() as graph:
        documents = corrected.corrected_documents(graph, domain, notices := Notices())
    for notice in notices.all():
        _log.warning("%s", notice)
    return list(documents)


def submit(records: Records, source: str | None = None, *, wait: bool = False) -> list[str]:
    """Store articles, queue them for the workers, and return their keys. Calling it again changes nothing."""
    with Signals(broker_url()) as signals, connect() as graph:
        batches = enqueue_all(graph, signals, catalogues.Records(graph).taken_from(_checked(records, source)))
        keys = [key for receipts in batches for key, _ in receipts]
        if wait:
            _wait_for(graph, keys)
    return keys


def reprocess(models: Folders = (), *, queue: bool = False, wait: bool = False) -> list[str]:
    """Run models over the stored articles that they have not read, and return those articles' keys.

    With `queue`, the workers that have these models do it, and `wait` waits for them.
    """
    loaded = _models(models)
    with connect() as graph:
        keys = [key for page in ingesting.reprocess(graph, loaded, queue=queue) for key in page]
        if wait or not queue:
            _wait_for(graph, keys)
    return keys


def watch(
    *feeds: str, interval: float = 300, timeout: float = 30, once: bool = False, allow_private: bool = False
) -> None:
    """Poll RSS and Atom feeds and queue their articles, until Ctrl-C unless `once`. It logs to stderr."""
    from kg.feeds.watching import check_addresses, watch_feeds

    check_addresses(feeds)
    with Signals(broker_url()) as signals, connect() as graph:
        watch_feeds(
            graph, signals, feeds, interval=interval, timeout=timeout, once=once, allow_private=allow_private
        )


def queue() -> Queue:
    """The counts of articles by status, the rate, the longest wait, and each domain's jobs and workers."""
    with connect() as graph:
        return read_queue(graph)


def retry() -> int:
    """Queue the failed articles again, and return how many there were."""
    with connect() as graph:
        return retry_failed(graph)


def articles(status: Status) -> list[Row]:
    """The `key`, `id`, `source`, `title` and `reason` of each article with this status, the oldest first."""
    if status not in get_args(Status):
        raise KgError(f"There is no status {status!r}. Choose from {', '.join(get_args(Status))}.")
    with connect() as graph:
        return articles_with_status(graph, status)


def article(key: str) -> StoredArticle:
    """One article with its text, its status and its templates."""
    with connect() as graph:
        if (found := read_article(graph, key)) is None:
            raise KgError(f"No article has the key {key!r}.")
    return found


def delete(
    *names: str, source: str | None = None, domain: str | None = None, network: str | None = None
) -> int:
    """Delete as `kg delete` does, but without asking. Returns how many articles that touched."""
    if sum(map(bool, (names or source, domain, network))) != 1:
        raise KgError("Name articles or a source, or a domain, or a network.")
    with connect() as graph:
        if network:
            delete_network(graph, network)
            return 0
        if domain:
            return delete_domain(graph, domain)
        keys = find_articles(graph, names, source)
        delete_articles(graph, keys)
    return len(keys)


def serve(
    host: str = "127.0.0.1",
    port: int = 8470,
    *,
    allow_hosts: Sequence[str] = (),
    token: bool = True,
    on_ready: Callable[[str], None] = print,
) -> None:
    """Serve the dashboard until Ctrl-C. `on_ready` is given its address, with the token."""
    from kg.dashboard import server

    server.serve(host, port, allow_hosts, token, lambda listening: on_ready(listening.address))


def events(where: str | Sequence[str] = (), *, limit: int | None = None, **filters: Any) -> "pd.DataFrame":
    """Events by id, the latest first, with the columns of the CSV export. `filters` are `EventFilter`'s."""
    import pandas as pd

    wanted = EventFilter(where=where, **filters)
    with connect() as graph:
        check_slots(graph, wanted)
        columns = flat_columns(slots_in_use(graph, wanted.type))
        rows = [as_row(*pair) for pair in stream_events(graph, wanted, limit=ALL if limit is None else limit)]
    return pd.DataFrame(rows, columns=columns).convert_dtypes().set_index("id")


def event(event_id: str) -> EventDetail:
    """One event with the sentences behind each value. An id that was merged away still works."""
    with connect() as graph:
        if (detail := read_event(graph, event_id)) is None:
            raise KgError(f"No event has the id {event_id!r}.")
    return detail


def set_values(
    event_id: str, values: Mapping[str, object], *, note: str | None = None, who: str | None = None
) -> str:
    """Correct some slots of an event, such as `{"deaths": 251}`, and return the correction's id."""
    with connect() as graph:
        return correcting.set_values(graph, event_id, values, who=who, note=note)


def merge(first: str, second: str, *, note: str | None = None, who: str | None = None) -> str:
    """Make two events one, and return the correction's id."""
    with connect() as graph:
        return correcting.merge_events(graph, first, second, who=who, note=note)


def split(event_id: str, *articles: str, note: str | None = None, who: str | None = None) -> str:
    """Make some articles, by id, URL or key, into an event of their own. Returns the correction's id."""
    with connect() as graph:
        return correcting.split_event(graph, event_id, articles, who=who, note=note)


def hide(event_id: str, *, note: str | None = None, who: str | None = None) -> str:
    """Keep an event out of lists and alerts, and return the correction's id."""
    with connect() as graph:
        return correcting.hide_event(graph, event_id, who=who, note=note)


def corrections() -> list[Row]:
    """Each correction's `id`, `action`, `event`, `what`, `who`, `when` and `note`, the oldest first."""
    with connect() as graph:
        return correcting.list_corrections(graph)


def undo(correction_id: str) -> None:
    """Take a correction back, as if it had never been made."""
    with connect() as graph:
        correcting.undo_correction(graph, correction_id)


def related(start: str, *, top: int = 10, paths: int = 3, damping: float = 0.4) -> Related:
    """The events and actors connected to an event's id or to a name, with their paths and sentences."""
    with connect() as graph:
        return find_related(graph, start, top=top, paths=paths, damping=damping)


def search(words: str, *, limit: int = 10, offset: int = 0, all: bool = False) -> Found:
    """The events and the articles that have all the words, whatever their case and accents."""
    with connect() as graph:
        return find_words(graph, words, limit=limit, offset=offset, all=all)


def build_network(name: str = stored.DEFAULT_NAME) -> Network:
    """Build the entity-trigger network of the stored articles, as `kg build-hin --from-graph` does."""
    with connect() as graph:
        return write_network(graph, name, stored.stored_documents(graph))


def matrix(name: str | None = None, kind: MatrixKind = "paper", length: int = 3) -> "pd.DataFrame":
    """A network's M or M′, as `kg export-matrix` writes it: entity types by trigger types."""
    import pandas as pd

    if kind not in get_args(MatrixKind):
        raise KgError(f"There is no matrix {kind!r}. Choose from {', '.join(get_args(MatrixKind))}.")
    with connect() as graph:
        found = type_matrix(graph, name, kind, length)
    rows = pd.Index(found.entity_types, name="entity_type")
    return pd.DataFrame(found.values, rows, pd.Index(found.trigger_types, name="trigger_type"))
