"""What the answers so far make of an article."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from extract.documents import Article
from extract.labelling.journal import Journal
from extract.labelling.placing import Placed, place
from extract.labelling.replies import Reply
from extract.labelling.requests import Request, Task

_MOST_HALVINGS = 2
_SHOWN = 160  # characters


@dataclass(frozen=True, slots=True)
class Open:
    """A request that has no usable answer. If it has been answered, `failure` says what was wrong."""

    request: Request
    failure: str = ""
    said: str = ""


@dataclass
class Outcome:
    """An article's passages: those that are labelled, by `models`, and those that are still to be asked."""

    placed: list[Placed] = field(default_factory=list)
    models: list[str] = field(default_factory=list)
    open: list[Open] = field(default_factory=list)


def _parts(
    request: Request, task: Task, journal: Journal, halvings: int
) -> Iterator[tuple[Placed, str] | Open]:
    answer = journal.get(request.id)
    if answer is None:
        yield Open(request)
        return
    said = " ".join(answer.content.split())[:_SHOWN]
    if answer.ending == "too long" and halvings and request.halves():
        for half in request.halves():
            yield from _parts(half, task, journal, halvings - 1)
    elif answer.ending == "too long":
        yield Open(request, "the request or its reply was too long", said)
    elif answer.ending == "refused":
        yield Open(request, "the request was refused", said)
    elif (reply := Reply.parse(answer.content)) is None:
        yield Open(request, "the reply is not the JSON that was asked for", said)
    elif not (placed := place(reply, request.passage, task.domain)).is_sound:
        yield Open(
            request, "most of the reply's spans had to be dropped", repr(placed.dropped[0][1][:_SHOWN])
        )
    else:
        yield placed, answer.model


def outcome_of(article: Article, task: Task, journal: Journal) -> Outcome:
    """A passage that was too long for the model is asked about in halves, and then in quarters."""
    outcome = Outcome()
    for request in task.requests(article):
        for part in _parts(request, task, journal, _MOST_HALVINGS):
            if isinstance(part, Open):
                outcome.open.append(part)
            else:
                outcome.placed.append(part[0])
                outcome.models.append(part[1])
    return outcome
