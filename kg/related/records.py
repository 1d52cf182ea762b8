"""What `find_related` returns. `dataclasses.asdict` of each is its JSON form."""

from dataclasses import dataclass

from kg.fusion.records import Event


@dataclass(frozen=True, slots=True)
class Node:
    """An event, whose `key` is its id, or an actor or a location.

    `type` is the event's, or `actor`, or the location's kind. Only an event has a `day`, which may be empty.
    """

    key: str
    name: str
    type: str
    day: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One relationship of a path, with the sentence that gives it.

    `relation` is a role, `located in`, `recalls` or `aftershock of`. It is said of `source` if the step
    `is_forward`, and else of `target`. `article` has the `key`, `id`, `url` and `published` of the sentence's
    article, and is None for the statement of a catalogue or an analyst.
    """

    source: Node
    relation: str
    is_forward: bool
    target: Node
    sentence: str | None
    article: dict[str, str | None] | None


@dataclass(frozen=True, slots=True)
class Path:
    """One way from the start to a result. `pattern` is its meta-path, and `text` the same with names."""

    pattern: str
    text: str
    weight: float
    steps: list[Step]


@dataclass(frozen=True, slots=True)
class Connected:
    """A result. `score` sums the weights of all its `count` paths, of which `paths` has the heaviest."""

    node: Node
    score: float
    count: int
    paths: list[Path]
    event: Event | None = None


@dataclass(frozen=True, slots=True)
class Related:
    """What was asked for, and the best results of each kind. A name may be an actor's and a location's."""

    start: list[Node]
    events: list[Connected]
    actors: list[Connected]
