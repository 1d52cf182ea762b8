"""What a catalogue says of one event."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from extract.documents import Record

Agency = Literal["USGS", "EMSC", "GDACS", "EONET"]
Hazard = Literal["Earthquake", "Eruption", "Storm", "Flood", "Landslide", "Wildfire"]
Alert = Literal["green", "yellow", "orange", "red"]


class CatalogueRecord(Record):
    """One agency's record of one event. Times are in UTC, and what the agency does not give is None.

    `other_ids` are the same agency's other ids for the event, any of which may be `id` in another file.
    `same_as` are the records of other agencies that it names as its source. Without `has_clock`, only the day
    of `time` means anything. `end` is the last time at which the event was known to go on. A storm's position
    is its latest, and its wind its highest. Only a deleted record may lack a `time`.
    """

    agency: Agency
    id: str = Field(min_length=1, max_length=200)
    other_ids: tuple[str, ...] = ()
    same_as: tuple[tuple[Agency, str], ...] = ()
    url: str | None = None
    hazard: Hazard
    time: AwareDatetime | None
    has_clock: bool = True
    end: AwareDatetime | None = None
    updated: AwareDatetime | None = None
    latitude: float | None = Field(None, ge=-90, le=90)
    longitude: float | None = Field(None, ge=-180, le=180)
    countries: tuple[str, ...] = ()
    place: str | None = None
    name: str | None = None
    magnitude: float | None = Field(None, ge=-5, le=10)
    depth_km: float | None = Field(None, ge=-100, le=1000)
    wind_kmh: float | None = Field(None, ge=0, le=600)
    area_km2: float | None = Field(None, ge=0)
    alert: Alert | None = None
    deleted: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.time is None and not self.deleted:
            raise ValueError("it has no time")
        if (self.latitude is None) != (self.longitude is None):
            raise ValueError("it has only one of latitude and longitude")
        return self


@dataclass(frozen=True)
class Skipped:
    """A sound record of something that is none of our hazards. An earlier version may have been one."""

    agency: Agency
    id: str
    kind: str

    def __str__(self) -> str:
        return f"{self.agency} {self.id} is skipped, as its kind is {self.kind!r}."
