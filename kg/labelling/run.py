"""Labelling articles with a language model: through a server, or through Batch files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.progress import Progress

from extract.documents import Article
from extract.domains.schema import Domain
from extract.errors import KgError
from extract.labelling import batch
from extract.labelling.folder import CorpusFolder
from extract.labelling.requests import LONGEST_REPLY, REPLY_LIMITS, Task, article_of, most_tokens, text_digest
from extract.pipeline.model import Model
from kg.labelling.asking import Asking
from kg.labelling.pacing import Pace
from kg.labelling.work import Summary, Work, name_of

if TYPE_CHECKING:
    from kg.labelling.server import Server

_NO_CLIENT = "Asking a server needs the openai package: run `pip install '.[label]'` in kg's folder."


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `kg label`, by the same names. `articles` and `budget` count all runs on the corpus."""

    llm: str | None = None
    llm_model: str | None = None
    llm_options: Mapping[str, Any] = field(default_factory=dict)
    write_batch: Path | None = None
    read_batch: Sequence[Path] = ()
    articles: int | None = None
    budget: int | None = None
    model: Path | None = None
    relabel: bool = False
    parallel: int = 4
    rate: float | None = None

    def __post_init__(self) -> None:
        if not (self.llm or self.write_batch or self.read_batch):
            raise KgError(
                "Say where the labels come from: --llm URL, --write-batch FILE or --read-batch FILE."
            )
        if self.llm and self.write_batch:
            raise KgError("Give either --llm, to ask now, or --write-batch, to ask later.")
        if (self.llm or self.write_batch) and not self.llm_model:
            raise KgError("Give --llm-model, the name by which the server knows the language model.")
        if self.model and self.articles is None and self.budget is None:
            raise KgError(
                "--model picks the articles to label first, so say how many: --articles or --budget."
            )
        if self.parallel < 1 or not (self.rate is None or self.rate > 0):
            raise KgError("--parallel and --rate must be above 0.")
        if any(not isinstance(self.llm_options.get(name) or 0, int) for name in REPLY_LIMITS):
            raise KgError(f"{' and '.join(REPLY_LIMITS)} take a whole number.")


def _read_batches(work: Work, paths: Sequence[Path]) -> None:
    """Put the files' answers in the journal, and all that the journal then settles in the corpus."""
    journal, read = work.folder.journal, set()
    for answer in (answer for path in paths for answer in batch.read_answers(path, work.notices)):
        if answer not in journal:
            journal.add(answer)
        read.add(answer.id)
    unfinished = work.take_answered()
    given = {*work.folder.documents, *(text_digest(article.text) for article, _ in unfinished)}
    for id in sorted(id for id in read if article_of(id) not in given):
        work.notices.add("Answers about none of these articles, kept until you give theirs", id)
    for article, outcome in unfinished if read else ():
        if failed := next((one for one in outcome.open if one.request.id in read), None):
            work.give_up(article, failed.failure, failed.said)
        elif not any(one.failure for one in outcome.open):
            work.notices.add("Articles that need more requests", name_of(article))


def _write_batch(work: Work, articles: Sequence[Article], path: Path, settings: Settings) -> None:
    """Write all the requests of as many articles as the budget and the format's limits allow."""
    limit = {} if settings.llm_options.keys() & REPLY_LIMITS else {"max_completion_tokens": LONGEST_REPLY}
    options, tokens = {**limit, **settings.llm_options}, work.folder.journal.tokens.total()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for article in articles[: work.wanted]:
            requests = [one.request for one in work.outcome(article).open]
            bodies = {one.id: work.task.body(one, settings.llm_model or "", options) for one in requests}
            lines = b"".join(batch.request_line(id, body) for id, body in bodies.items())
            tokens += (cost := sum(map(most_tokens, bodies.values())))
            if settings.budget is not None and tokens > settings.budget:
                work.stop_at_budget(settings.budget, cost)
                return
            if (
                work.requests + len(bodies) > batch.MOST_REQUESTS
                or file.tell() + len(lines) > batch.MOST_BYTES
            ):
                work.stopped = "A Batch file can hold no more. Read its answers, then write the next one."
                return
            file.write(lines)
            work.requests += len(bodies)


def _check_batch_destination(path: Path, output: Path) -> None:
    if path.resolve().is_relative_to(output.resolve()):
        raise KgError(f"{path} would be read as part of the corpus. Write it outside {output}.")
    if path.is_file() and not batch.holds_only_requests(path):
        raise KgError(f"{path} exists and is not a file of requests. Name another.")


def _server(url: str, settings: Settings) -> "Server":
    """The client is imported only here, since Batch files need none."""
    if not find_spec("openai"):
        raise KgError(_NO_CLIENT)
    from kg.labelling.server import Server

    return Server(url, settings.llm_options)


def label_articles(
    articles: Iterable[Article],
    domain: Domain,
    output: Path,
    settings: Settings,
    note: Callable[[str], None],
    progress: Progress,
) -> Summary:
    """Add articles to the corpus in `output`. Whatever ends the run, no answer that has come is lost."""
    task = Task(domain)
    if settings.write_batch:
        _check_batch_destination(settings.write_batch, output)
    model = Model.load(settings.model) if settings.model else None
    if model and model.domain.events.keys().isdisjoint(domain.events):
        raise KgError(f"{settings.model} finds none of this domain's types. Give a model trained on them.")
    with ExitStack() as stack:
        server = stack.enter_context(closing(_server(settings.llm, settings))) if settings.llm else None
        folder = stack.enter_context(CorpusFolder.open(output, task))
        work = Work(articles, folder, task, settings.articles, settings.relabel)
        _read_batches(work, settings.read_batch)
        if settings.write_batch:
            _write_batch(work, work.in_order(model, progress), settings.write_batch, settings)
        elif server:
            pace = Pace(settings.rate, settings.parallel, note)
            asking = Asking(work, server, settings.llm_model or "", pace, settings.budget)
            asking.run(work.in_order(model, progress), progress)
        return work.summary()
