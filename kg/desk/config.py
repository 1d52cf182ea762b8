"""The desk file: what it may say, and the checks of each field."""

import os
import re
import tomllib
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import quote

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from extract.errors import InputError, KgError
from extract.readers.decoding import read_text
from kg.alerts.webhook import webhook_address
from kg.desk.lines import line_of
from kg.events import EventFilter

STARTER = Path(__file__).with_name("starter.toml")
_LOGIN = re.compile(r"\s*\w+://[^/?@]*@")
_VARIABLE = re.compile(r"\$\{(\w+)\}")


def _from_environment(text: str) -> str:
    """In an address's login a value is URL-encoded, or a password's @ or / would change the host."""
    login = _LOGIN.match(text)

    def value(variable: re.Match[str]) -> str:
        if not (found := os.environ.get(variable[1], "").strip()):
            raise ValueError(f"the environment variable {variable[1]} is not set")
        return quote(found, safe="") if login and variable.end() < login.end() else found

    return _VARIABLE.sub(value, text).strip()


def _beside_the_file(text: str, info: ValidationInfo) -> str:
    return str(Path(info.context or ".", Path(text).expanduser()).absolute())


def _model_folder(text: str) -> str:
    from extract.pipeline.model import MANIFEST

    if not Path(text, MANIFEST).is_file():
        raise ValueError(f"{text} is no model folder")
    return text


def _feed_address(text: str) -> str:
    if not re.match(r"https?://[^/\s]", text, re.IGNORECASE):
        raise ValueError("give an http or https address, or use `file` for a file on this machine")
    return text


def _chat_address(text: str) -> None:
    from kg.alerts.chat import find_service

    find_service(text)


def _check(test: Callable[[str], object]) -> AfterValidator:
    """A field's check, from a function that raises one of our errors."""

    def checked(value: str) -> str:
        try:
            test(value)
        except KgError as error:
            raise ValueError(str(error)) from None
        return value

    return AfterValidator(checked)


def _host_name(name: str) -> None:
    from kg.dashboard.server import trusted_hosts

    trusted_hosts([name])


Text = Annotated[str, Field(min_length=1), AfterValidator(_from_environment)]
LocalPath = Annotated[Text, AfterValidator(_beside_the_file)]


class _Table(BaseModel):
    """A table of the file. Errors leave values out, since one may be a secret."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    @field_validator("where", "models", "allow_hosts", mode="before", check_fields=False)
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value


class Worker(_Table):
    """`[worker]`: the options of `kg worker`."""

    enabled: bool = True
    models: list[Annotated[LocalPath, AfterValidator(_model_folder)]] = []
    concurrency: int | None = Field(default=None, ge=1)
    time_limit: float | None = Field(default=None, gt=0, le=86_400)
    lease: float | None = Field(default=None, ge=1, le=86_400)


class Dashboard(_Table):
    """`[dashboard]`: the options of `kg serve`."""

    enabled: bool = True
    host: Text = "127.0.0.1"
    port: int = Field(default=8470, ge=0, le=65_535)
    allow_hosts: list[Annotated[Text, _check(_host_name)]] = []
    token: bool = True


class Feed(_Table):
    """`[[feed]]`: a feed or a catalogue, at an address or in a file that another program rewrites."""

    url: Annotated[Text, AfterValidator(_feed_address)] | None = None
    file: LocalPath | None = None
    interval: float = Field(default=300, ge=0.1, le=10**7)
    timeout: float = Field(default=30, ge=0.1, le=3600)
    allow_private: bool = False

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if (self.url is None) == (self.file is None):
            raise ValueError("give either `url` or `file`")
        return self


class Alert(_Table):
    """`[[alert]]`: the options of `kg events --follow`."""

    name: Text
    notify: Annotated[Text, _check(_chat_address)] | None = None
    webhook: Annotated[Text, _check(webhook_address)] | None = None
    where: list[Annotated[Text, _check(lambda condition: EventFilter(where=condition))]] = []
    type: Text | None = None
    place: Text | None = None
    near: Annotated[Text, _check(lambda place: EventFilter(near=place))] | None = None
    within: float | None = Field(default=None, gt=0, le=40_000)
    only: Literal["news", "catalogue"] | None = None
    main: bool = False
    minor: bool = False
    changes: bool = False
    only_new: bool = True

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.notify is None) == (self.webhook is None):
            raise ValueError("give either `notify` or `webhook`")
        if self.within and not self.near:
            raise ValueError("`within` needs `near`")
        return self

    @property
    def wanted(self) -> EventFilter:
        names = {"where", "type", "place", "near", "within", "only", "main"}
        return EventFilter(**self.model_dump(include=names))


class Desk(_Table):
    """The whole file. An empty one means a worker and the dashboard."""

    worker: Worker = Worker()
    dashboard: Dashboard = Dashboard()
    feed: list[Feed] = []
    alert: list[Alert] = []


_TABLES: dict[str, type[_Table]] = {"worker": Worker, "dashboard": Dashboard, "feed": Feed, "alert": Alert}
Problem = tuple[Sequence[str | int], str]


def _explained(error: ErrorDetails) -> Problem:
    place, name = error["loc"], error["loc"][-1]
    if error["type"] == "extra_forbidden":
        known = list(_TABLES[str(place[0])].model_fields if place[1:] else _TABLES)
        close = get_close_matches(str(name), known, 1)
        advice = f"Did you mean `{close[0]}`?" if close else f"There are: {', '.join(known)}."
        return place, f"there is no such field. {advice}"
    if error["type"] in ("list_type", "model_type") and place[0] in _TABLES and len(place) < 3:
        if place[0] in ("feed", "alert"):
            return place, f"write each under a heading of its own, [[{place[0]}]]."
        if len(place) == 1:
            return place, f"write it under the heading [{name}]."
    return place, error["msg"].removeprefix("Value error, ").rstrip(".") + "."


def _repetitions(desk: Desk) -> list[Problem]:
    """Two parts would share one memory, and so send an alert twice or lose their place in a feed."""
    places = [
        *(
            (("feed", n, "url" if one.url else "file"), one.url or one.file)
            for n, one in enumerate(desk.feed)
        ),
        *((("alert", n, "name"), one.name) for n, one in enumerate(desk.alert)),
    ]
    first = {(place[0], value): place for place, value in reversed(places)}
    return [
        (place, f"an earlier [[{place[0]}]] has the same.")
        for place, value in places
        if first[place[0], value] != place
    ]


def _located(text: str, place: Sequence[str | int]) -> str:
    return f"line {line_of(text, place)}, {'.'.join(step for step in place if isinstance(step, str))}"


def read_desk(path: Path) -> Desk:
    """The desk that a file describes. The error has a line for each problem, with its line and field."""
    text = read_text(path)
    try:
        desk = Desk.model_validate(tomllib.loads(text), context=path.parent)
        problems = _repetitions(desk)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f'{path} is not TOML: {error}. A line reads: name = "text"') from None
    except ValidationError as error:
        problems = list(map(_explained, error.errors()))
    if problems:
        raise InputError("\n".join(f"{path}, {_located(text, place)}: {why}" for place, why in problems))
    return desk
