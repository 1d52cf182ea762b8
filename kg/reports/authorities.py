"""What a report holds beside its values, if it comes from a catalogue or from an analyst."""

from typing import Literal, get_args

from pydantic import BaseModel

from extract.readers.catalogues.records import Agency
from extract.values import Position

Action = Literal["set", "merge", "split", "hide"]


class Official(BaseModel, frozen=True):
    """An agency's record, in the form in which it is compared.

    `start` and `end` count days since the year 1, in UTC. `ids` are those of this record and of the other
    agencies' that it names, each as "AGENCY id". A record that `is_minor` raises no alert by itself.
    """

    agency: Agency
    id: str
    url: str | None = None
    ids: tuple[str, ...] = ()
    type: str
    start: float
    end: float
    position: Position | None = None
    countries: tuple[str, ...] = ()
    name: str | None = None
    magnitude: float | None = None
    is_minor: bool = False

    @property
    def rank(self) -> int:
        """Whose measurements stand where agencies differ: the higher rank's. The news has 0."""
        agencies = get_args(Agency)
        return len(agencies) - agencies.index(self.agency)


class Anchor(BaseModel, frozen=True):
    """A report, described so that it is known again after a new model has read its article.

    `keys` are short hashes of its values.
    """

    source: str
    main: bool
    position: int
    keys: tuple[str, ...]


class Instruction(BaseModel, frozen=True):
    """An analyst's correction.

    `anchors` holds some reports of each event that it concerns or, for a split, those that leave their event.
    """

    id: str
    action: Action
    what: str
    who: str
    when: str
    note: str | None = None
    anchors: tuple[tuple[Anchor, ...], ...]
