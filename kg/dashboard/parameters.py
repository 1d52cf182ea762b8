"""What a request may ask for, and the envelope of every list."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, Query, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from extract.errors import KgError
from kg.dashboard.spots import AllSpots
from kg.dashboard.timeline import Unit
from kg.events import EventFilter
from kg.store.connection import Graph
from kg.stream.listing import Status

T = TypeVar("T")
MAX_LIMIT = 500


class NotFound(KgError):
    """The address names nothing in the graph."""


def _graph(request: Request) -> Graph:
    graph: Graph = request.app.state.graph
    return graph


def all_spots(request: Request) -> AllSpots:
    spots: AllSpots = request.app.state.spots
    return spots


Connected = Annotated[Graph, Depends(_graph)]
InMemory = Annotated[AllSpots, Depends(all_spots)]


class Parameters(BaseModel):
    """A request's parameters. An unknown one is refused: ignoring a misspelt filter gives a wrong answer."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form also sends the fields that were left empty."""

        def is_given(value: Any) -> bool:
            return not isinstance(value, str) or bool(value.strip())

        return {
            name: list(filter(is_given, value)) if isinstance(value, list) else value
            for name, value in fields.items()
            if is_given(value)
        }


class Paging(Parameters):
    limit: int = Field(25, ge=1, le=MAX_LIMIT, description="Items in a page.")
    offset: int = Field(0, ge=0, lt=2**31 - MAX_LIMIT, description="Items to pass over.")


class Filters(Parameters):
    model_config = ConfigDict(str_strip_whitespace=True)

    type: str | None = Field(None, description="An event type.")
    since: str | None = Field(None, description="The first year, month or day, such as 2031-03.")
    until: str | None = Field(None, description="The last year, month or day.")
    period: str | None = Field(None, description="A year, month or day. Vaguer dates are left out.")
    place: str | None = Field(None, description="A place's name, a country or its code.")
    area: str | None = Field(None, description="South, west, north and east, such as 36,-9.5,44,3.")
    min_confidence: float | None = Field(None, ge=0, le=1)
    min_sources: int = Field(1, ge=1, lt=2**31, description="Syndicated copies count once.")
    where: list[str] = Field([], description="A condition on a slot, as for `kg events --where`.")
    main: bool = Field(False, description="Leave out events that no article is about.")
    all: bool = Field(False, description="Add the events that are only recalled, and the doubtful ones.")
    only: Literal["news", "catalogue"] | None = Field(None, description="Events that only this source has.")

    def events(self) -> EventFilter:
        return EventFilter(**self.model_dump(include={*Filters.model_fields, "sort"}))


class EventQuery(Paging, Filters):
    sort: str | None = Field(
        None, description="`date`, `changed`, or a number such as `deaths` or `sources`."
    )


class SearchQuery(Paging):
    q: str = Field("", description="The words, as for `kg search`.")
    limit: int = Field(10, ge=1, le=MAX_LIMIT, description="Events, and articles, in a page.")
    all: bool = Field(False, description="Add the hidden events, and the doubtful ones.")


class RelatedQuery(Parameters):
    to: str = Field("", description="An event's id, or the name or key of an actor or a place.")
    top: int = Field(10, ge=1, le=100, description="Events, and actors.")


class CountQuery(Paging, Filters):
    by: Unit = "day"


class ArticleQuery(Paging):
    status: Status | None = None


def _as_number(text: Any) -> Any:
    return {"1": 1, "3": 3}.get(text, text)


class NetworkQuery(Parameters):
    network: str | None = Field(None, description="Its name. The default is the first.")
    # Length 5 can take minutes, and stores its meta-paths.
    length: Annotated[Literal[1, 3], BeforeValidator(_as_number)] = Field(3, description="Edges in a path.")


class MetaPathQuery(Paging, NetworkQuery):
    pass


PagingIn = Annotated[Paging, Query()]
EventsIn = Annotated[EventQuery, Query()]
SearchIn = Annotated[SearchQuery, Query()]
RelatedIn = Annotated[RelatedQuery, Query()]
ArticlesIn = Annotated[ArticleQuery, Query()]
NetworkIn = Annotated[NetworkQuery, Query()]
MetaPathsIn = Annotated[MetaPathQuery, Query()]
CountsIn = Annotated[CountQuery, Query()]


@dataclass(frozen=True)
class Listing(Generic[T]):
    """One page of a list. `next_offset` is null on the last."""

    items: list[T]
    total: int
    offset: int
    limit: int
    next_offset: int | None


def listing(items: list[T], total: int, paging: Paging) -> Listing[T]:
    end = paging.offset + paging.limit
    return Listing(items, total, paging.offset, paging.limit, end if end < total else None)


def page_of(everything: list[T], paging: Paging) -> Listing[T]:
    return listing(everything[paging.offset : paging.offset + paging.limit], len(everything), paging)
