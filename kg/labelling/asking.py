"""Asking a server about articles, several at a time, within a budget."""

import time
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any

from rich.progress import Progress, TaskID

from extract.documents import Article
from extract.errors import KgError
from extract.labelling.answers import Answer
from extract.labelling.requests import most_tokens
from kg.labelling.pacing import Pace, Unavailable
from kg.labelling.work import Work

if TYPE_CHECKING:
    from kg.labelling.server import Server

_MOST_FAILURES = 10  # in a row
_MOST_TRIES = 4  # of a request on which the server fails
_LOG_EVERY = 30  # seconds


@dataclass(frozen=True)
class _Sent:
    """A request that is under way, with the most that it can cost."""

    article: Article
    tokens: int
    time: float


@dataclass
class Asking:
    """Each article's requests go one after another, so that no more is spent on one that has failed.

    Only the HTTP calls run in other threads. Those are daemons, so that Ctrl-C does not wait for a reply.
    """

    work: Work
    server: "Server"
    model: str
    pace: Pace
    budget: int | None
    _ready: deque[Article] = field(default_factory=deque)
    _sent: dict[str, _Sent] = field(default_factory=dict)
    _answered: set[str] = field(default_factory=set)
    _results: SimpleQueue[tuple[str, Answer | Exception]] = field(default_factory=SimpleQueue)
    _tries: Counter[str] = field(default_factory=Counter)
    _logged: float = field(default_factory=time.monotonic)
    _failures: int = 0
    _error: KgError | None = None

    def run(self, articles: Sequence[Article], progress: Progress) -> None:
        """Label as many as are wanted. After an error, the replies that are on their way are still kept."""
        self._ready.extend(articles)
        bar, before = progress.add_task("Labelling", total=self.work.wanted), self.work.labelled
        while True:
            self._show(progress, bar, self.work.labelled - before)
            has_room = len(self._sent) < min(self.pace.parallel, self.work.wanted)
            may_send = has_room and bool(self._ready) and not (self._error or self.work.stopped)
            if may_send and not self.pace.wait:
                if self._send_next():
                    continue
                may_send = False
            if self._sent:
                self._receive(self.pace.wait if may_send else None)
            elif may_send:
                time.sleep(self.pace.wait)
            elif self._error:
                raise self._error
            else:
                return

    def _show(self, progress: Progress, bar: TaskID, done: int) -> None:
        """Move the bar. A log file has none, so it gets a line now and then."""
        described = f"Labelling ({self.work.folder.journal.tokens.total():,} tokens used)"
        total = done + self.work.wanted
        progress.update(bar, description=described, completed=done, total=total)
        if (
            not (progress.disable or progress.console.is_terminal)
            and time.monotonic() > self._logged + _LOG_EVERY
        ):
            self._logged = time.monotonic()
            progress.console.print(f"{described}: {done:,} of {total:,}")

    def _send_next(self) -> bool:
        """Send the first article's next request, unless it might take the tokens past the budget."""
        request = self.work.outcome(self._ready[0]).open[0].request
        body = self.work.task.body(request, self.model, self.server.options)
        held = self.work.folder.journal.tokens.total() + sum(one.tokens for one in self._sent.values())
        if self.budget is not None and held + most_tokens(body) > self.budget:
            if not self._sent:
                self.work.stop_at_budget(self.budget, most_tokens(body))
            return False
        self._sent[request.id] = _Sent(self._ready.popleft(), most_tokens(body), self.pace.sent())
        Thread(target=self._ask, args=(request.id, body), daemon=True).start()
        return True

    def _ask(self, id: str, body: Mapping[str, Any]) -> None:
        try:
            self._results.put((id, self.server.ask(id, body)))
        except Exception as error:  # it is raised again in the main thread
            self._results.put((id, error))

    def _receive(self, timeout: float | None) -> None:
        try:
            id, result = self._results.get(timeout=timeout)
        except Empty:
            return
        sent = self._sent.pop(id)
        try:
            if isinstance(result, Unavailable):
                self._tries[id] += not result.is_busy
                if self._tries[id] < _MOST_TRIES:
                    self._ready.appendleft(sent.article)
                else:
                    self.work.give_up(sent.article, "the server kept failing on them", str(result))
                self.pace.pause(result, sent.time)
            elif isinstance(result, Exception):
                raise result
            else:
                self._keep(result, sent.article)
        except KgError as error:
            self._error = self._error or error

    def _keep(self, answer: Answer, article: Article) -> None:
        self.work.folder.journal.add(answer)
        self.work.requests += 1
        self._answered.add(answer.id)
        self.pace.answered()
        outcome = self.work.outcome(article)
        # What failed in an earlier run is asked again, since the model or its settings may have changed.
        if failed := next((one for one in outcome.open if one.request.id in self._answered), None):
            self.work.give_up(article, failed.failure, failed.said)
            self._failures += 1
            if self._failures >= _MOST_FAILURES:
                self.work.stopped = (
                    f"{_MOST_FAILURES} articles in a row got no usable answer. Try a larger model."
                )
        elif outcome.open:
            self._ready.appendleft(article)
        else:
            self.work.add(article, outcome, self.work.task)
            self._failures = 0
