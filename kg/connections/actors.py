"""An event's actors: whatever its slots of words call by a proper name."""

from collections.abc import Mapping

from extract.domains.schema import Slot
from extract.values import KINDS, Words
from kg.connections.links import Link, Shared, evidence_for
from kg.connections.names import name_in, spelling_of
from kg.fusion.fusing import Decision
from kg.fusion.records import Event
from kg.fusion.summary import Summary
from kg.reports.rules import Rules
from kg.reports.wording import core_name

# Entity types that name nobody, even where a domain keeps them as words.
_NO_ACTORS = {"time", "version", "purpose", *(name for kind in KINDS.values() for name in kind.usual_types)}
_OWN_NAME = ("NAME",)


def _may_hold_actors(slot: Slot) -> bool:
    accepted = {name.lower() for name in slot.accepts}
    return slot.kind is Words and not slot.latest and not (accepted and accepted <= _NO_ACTORS)


def _node(name: str, kind: str | None) -> Shared:
    """An event's own name is of its `kind`, so that Storm Daniel is not a person of that name."""
    spelling = spelling_of(name)
    key = f"actor:{spelling}:{kind}" if kind else f"actor:{spelling}"
    return Shared(key, ("Actor",), {"spelling": spelling, "name": name})


def actor_links(
    event: Event,
    decisions: Mapping[str, Decision],
    summary: Summary,
    rules: Rules,
    aliases: Mapping[str, str],
) -> list[Link]:
    """A link for each actor in each role. `aliases` leads from a spelling to the usual name."""
    slots = {name: slot for kind in summary.types for name, slot in rules[kind].slots.items()}
    links: dict[tuple[Shared, str], Link] = {}
    for role, (chosen, _) in decisions.items():
        if role not in slots or not _may_hold_actors(slots[role]):
            continue
        is_own_name = slots[role].accepts == _OWN_NAME
        for support in chosen:
            words = core_name(support.value.label) if is_own_name else support.value.label
            # What an analyst has set is a name, however it was typed.
            found = name_in(words) or (words if support.rank else None)
            name = aliases.get(spelling_of(words)) or (found and aliases.get(spelling_of(found), found))
            if name and spelling_of(name):
                node = _node(name, event.type if is_own_name else None)
                properties = {"role": role, "name": name, **evidence_for(support, summary)}
                links.setdefault((node, role), Link("INVOLVES", node, properties))
    return list(links.values())
