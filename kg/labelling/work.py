"""One run's work on a corpus folder: which articles are still to label, and what became of each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rich.progress import Progress

from extract.documents import Article
from extract.labelling.doubt import least_sure_first
from extract.labelling.folder import CorpusFolder
from extract.labelling.outcomes import Outcome, outcome_of
from extract.labelling.requests import Task, text_digest
from extract.pipeline.model import Model
from extract.pipeline.passage import with_title
from extract.readers.corpora.notices import Notice, Notices
from extract.text.cleaning import clean

_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Summary:
    """What a run of `kg label` did. The documents and the tokens are those of the whole corpus, in all runs.

    Attributes:
        documents: How many the corpus has.
        with_events: How many of those have an event.
        labelled: The articles that this run put in it.
        spans: The triggers and fillers that were kept in those.
        failed: The articles that this run left out, for lack of a usable answer.
        requests: The requests that this run sent, or wrote to a Batch file.
        stopped: Why it ended before it had labelled all that was asked for, if it did.
        notices: What was dropped or left out, counted by kind.
    """

    documents: int
    with_events: int
    labelled: int
    spans: int
    failed: int
    requests: int
    prompt_tokens: int
    reply_tokens: int
    stopped: str | None
    notices: tuple[Notice, ...]


class Work:
    """The articles that a folder lacks and, with `relabel`, its outdated ones. It may grow to `size`."""

    def __init__(
        self, articles: Iterable[Article], folder: CorpusFolder, task: Task, size: int | None, relabel: bool
    ) -> None:
        self.folder, self.task, self.notices = folder, task, Notices()
        self.labelled = self.spans = self.failed = self.requests = 0
        self.stopped: str | None = None
        self._size, self._relabel = size, relabel
        self._waiting: dict[str, Article] = {}
        for given in articles:
            # A model that looks for a main event reads titles, so it has to learn from them.
            article = given if task.domain.event_per_mention else with_title(given)[0]
            key = text_digest(article.text)
            if key in self._waiting:
                self.notices.add("Copies of an article, labelled once", name_of(article))
            elif not _WORD.search(clean(article.text).text):
                self.notices.add("Articles left out because they have no words", name_of(article))
            elif key not in folder.documents or (relabel and folder.is_outdated(folder.documents[key])):
                self._waiting[key] = article

    @property
    def wanted(self) -> int:
        """How many more articles are to be labelled."""
        again = len(self._waiting.keys() & self.folder.documents.keys()) if self._relabel else 0
        room = len(self._waiting) if self._size is None else max(0, self._size - len(self.folder.documents))
        return min(len(self._waiting), again + room)

    def outcome(self, article: Article) -> Outcome:
        return outcome_of(article, self.task, self.folder.journal)

    def take_answered(self) -> list[tuple[Article, Outcome]]:
        """Add the articles that the journal has all the answers for, and return those that it has some for.

        What was asked under earlier descriptions has been paid for, so it counts too.
        """
        unfinished = []
        for key, article in list(self._waiting.items()):
            tasks = {self.task.digest: self.task} if key in self.folder.documents else self.folder.tasks
            known = [task for digest, task in tasks.items() if self.folder.journal.knows(digest, key)]
            outcomes = [(task, outcome_of(article, task, self.folder.journal)) for task in known]
            if whole := next((pair for pair in outcomes if not pair[1].open), None):
                self.add(article, whole[1], whole[0])
                if self._relabel and whole[0] is not self.task:
                    self._waiting[key] = article
            elif outcomes:
                unfinished.append((article, outcomes[0][1]))
        return unfinished

    def in_order(self, model: Model | None, progress: Progress) -> list[Article]:
        """The outdated articles, then the new ones: shuffled, or first those that a model doubts most."""
        keys = sorted(self._waiting)
        again = [self._waiting[key] for key in keys if key in self.folder.documents]
        new = [self._waiting[key] for key in keys if key not in self.folder.documents]
        if model and self.wanted > len(again):
            new = least_sure_first(progress.track(new, description="Picking articles"), model, self.notices)
        return again + (new if self.wanted > len(again) else [])

    def add(self, article: Article, outcome: Outcome, task: Task) -> None:
        document = self.folder.add(article, outcome, task)
        del self._waiting[text_digest(article.text)]
        self.labelled += 1
        self.spans += len(document.entities or ()) + len(document.triggers or ())
        for reason, words in (one for part in outcome.placed for one in part.dropped):
            self.notices.add(reason, f"{words[:60]!r} in {document.id}")

    def give_up(self, article: Article, failure: str, said: str) -> None:
        del self._waiting[text_digest(article.text)]
        self.failed += 1
        self.notices.add(f"Articles left out because {failure}", f"{name_of(article)}: {said}")

    def stop_at_budget(self, budget: int, next_request: int) -> None:
        self.stopped = (
            f"The next request may take {next_request:,} tokens, which could pass the budget of {budget:,}. "
            "Raise --budget to go on."
        )

    def summary(self) -> Summary:
        documents, tokens = self.folder.documents.values(), self.folder.journal.tokens
        if outdated := [document.id for document in documents if self.folder.is_outdated(document)]:
            what = "Documents labelled by earlier descriptions, which --relabel labels again"
            self.notices.add(what, outdated[0], len(outdated))
        return Summary(
            documents=len(documents),
            with_events=sum(bool(document.events) for document in documents),
            labelled=self.labelled,
            spans=self.spans,
            failed=self.failed,
            requests=self.requests,
            prompt_tokens=tokens["prompt"],
            reply_tokens=tokens["reply"],
            stopped=self.stopped,
            notices=self.notices.all(),
        )


def name_of(article: Article) -> str:
    """What messages call an article."""
    return article.id or repr(article.text[:40])
