"""The names of the network's outputs beyond the tags. Training and tagging both spell them here."""

from collections.abc import Sequence
from functools import partial

from extract.documents import Segment
from extract.domains.schema import Domain
from extract.pipeline.records.mentions import Beliefs
from extract.pipeline.records.segments import SEGMENTS, SegmentProbabilities
from extract.pipeline.records.tags import ArticleBeliefs


def in_event(main: bool) -> str:
    """The output for whether a mention belongs to the main event, or else to another one."""
    return "main" if main else "other"


def in_segment(segment: Segment) -> str:
    """The output for whether a token's sentence is in a segment."""
    return f"segment={segment}"


def in_slot(slot: str) -> str:
    """The output for whether a mention fills a slot."""
    return f"slot={slot}"


def in_event_type(event_type: str) -> str:
    """The output for whether a mention belongs to an event of a type."""
    return f"event={event_type}"


def has_attribute(name: str, value: str) -> str:
    """The output for whether a trigger's event has this value of an attribute."""
    return f"attribute={name}={value}"


HAS_MAIN_EVENT = "has main event"
"""The output for whether an article has a main event. Its type and attributes are spelt as a mention's."""


def _position(names: Sequence[str], name: str) -> int:
    """An output's position. One that the network lacks is read from just past the end."""
    return names.index(name) if name in names else len(names)


def _attribute_positions(names: Sequence[str]) -> dict[str, dict[str, int]]:
    positions: dict[str, dict[str, int]] = {}
    for at, name in enumerate(names):
        if name.startswith("attribute="):
            _, attribute, value = name.split("=", 2)
            positions.setdefault(attribute, {})[value] = at
    return positions


def read_article_beliefs(
    names: Sequence[str], probabilities: Sequence[float], domain: Domain
) -> ArticleBeliefs:
    """The beliefs about an article, from its probability for each of the outputs called `names`."""
    row = [*probabilities, 0.0]
    return ArticleBeliefs(
        has_main_event=row[_position(names, HAS_MAIN_EVENT)],
        event_types={name: row[_position(names, in_event_type(name))] for name in domain.events},
        attributes={
            name: {value: row[at] for value, at in values.items()}
            for name, values in _attribute_positions(names).items()
        },
    )


class BeliefReader:
    """Turns the outputs called `names` into `Beliefs`.

    A network has an output for all that its corpus labels. What the corpus never labels, such as one slot of
    the domain or any segment, has the probability 0.
    """

    def __init__(self, names: Sequence[str], domain: Domain) -> None:
        position = partial(_position, names)
        self._main, self._other = position(in_event(main=True)), position(in_event(main=False))
        self._segments = [position(in_segment(segment)) for segment in SEGMENTS]
        self._slots = {slot: position(in_slot(slot)) for slot in domain.slots}
        self._event_types = {name: position(in_event_type(name)) for name in domain.events}
        self._attributes = _attribute_positions(names)

    def read(self, probabilities: Sequence[float]) -> Beliefs:
        """The beliefs about one mention, from its probability for each output."""
        row = [*probabilities, 0.0]
        return Beliefs(
            in_main_event=row[self._main],
            in_other_event=row[self._other],
            segment=SegmentProbabilities(*[row[at] for at in self._segments]),
            slots={slot: row[at] for slot, at in self._slots.items()},
            event_types={name: row[at] for name, at in self._event_types.items()},
            attributes={
                name: {value: row[at] for value, at in values.items()}
                for name, values in self._attributes.items()
            },
        )
