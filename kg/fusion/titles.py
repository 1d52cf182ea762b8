"""An event's title, from the headlines that its type declares."""

import re
from collections.abc import Mapping, Sequence

from extract.values import Quantity, Value, Words
from extract.values.gazetteer import country_name
from kg.reports.rules import Rule
from kg.reports.wording import core_name

_FIELD = re.compile(r"\{([^{}]+)\}")


def place_in_title(site: str | None, countries: Sequence[str]) -> str | None:
    """Words such as "Lorca, Spain", "Kenya" or "Rwanda and Uganda"."""
    names = [country_name(code) for code in countries[:2]]
    if site and site not in names:
        return ", ".join([site, *names[:1]])
    return " and ".join(names) or None


def title_of(event_type: str, rule: Rule, best: Mapping[str, Value], place: str | None) -> str:
    """The first declared headline whose fields all have values, or else the type with what identifies it."""
    fields = {
        slot: core_name(value.label) if isinstance(value, Words) else value.label
        for slot, value in best.items()
        if (value.name if isinstance(value, Words) else value.is_known)
    }
    fields |= {"place": place} if place else {}
    for title in rule.event.titles:
        if all(name in fields for name in _FIELD.findall(title)):
            return _FIELD.sub(lambda field: fields[field[1]], title)
    names = [value.label for slot, value in best.items() if isinstance(value, Words) and slot in rule.slots]
    known = (
        [best[slot].label for slot in rule.tolerances(Words) if slot in best]
        or (not place and names[:1])
        or []
    )
    known += [f"{slot} {best[slot].label}" for slot in rule.tolerances(Quantity) if slot in best]
    return ", ".join([f"{event_type} in {place}" if place else event_type, *known])
