"""The measures that compare a role with the other roles of its article."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from extract.pipeline.classifiers import Floats, Measures, sigmoid
from extract.pipeline.records.events import Role
from extract.pipeline.records.tagged import TaggedArticle

Groups = NDArray[np.intp]
"""The number of each role's group."""


def _groups(keys: Iterable[Hashable]) -> Groups:
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.intp)


def _total(groups: Groups, values: Floats) -> Floats:
    """The sum over each role's group."""
    return np.bincount(groups, values)[groups].astype(np.float64)


def _best(groups: Groups, values: Floats) -> Floats:
    """The largest value in each role's group."""
    best = np.zeros(len(values))
    np.maximum.at(best, groups, values)
    return best[groups]


def _best_rival(groups: Groups, subgroups: Groups, values: Floats) -> Floats:
    """The largest value in each role's group, outside its own subgroup."""
    best = _best(groups, values)
    leads = _best(subgroups, values) == best
    return np.where(leads, _best(groups, np.where(leads, 0, values)), best)


def rival_measures(tagged: TaggedArticle, roles: Sequence[Role], own: Measures) -> Measures:
    """How each role fares against its value's repeats, its slot's other values, and the other events.

    `own` holds the measures of each role by itself.
    """
    slots = tagged.domain.slots
    identities = [tagged.values.identity(role.mention, slots[role.slot].kind) for role in roles]
    same_slot = _groups((r.event, r.slot) for r in roles)
    same_value = _groups((r.event, r.slot, identity) for r, identity in zip(roles, identities, strict=True))
    same_value_in_any_event = _groups(
        (r.slot, identity) for r, identity in zip(roles, identities, strict=True)
    )
    same_span = _groups((r.mention.first, r.mention.last) for r in roles)
    same_span_and_event = _groups((r.mention.first, r.mention.last, r.event) for r in roles)
    same_sentence = _groups((r.event, tagged.sentence(r.mention)) for r in roles)
    same_end = _groups((r.event, r.mention.last) for r in roles)
    same_start = _groups((r.event, r.mention.first) for r in roles)
    alone = np.arange(len(roles))

    is_mention, belongs = sigmoid(own["tagged"]), sigmoid(own["words_belongs_to_event"])
    chance = sigmoid((own["words_fills_slot_of_event"] + own["tagged_in_role"]) / 2)
    neighbours = _total(same_sentence, is_mention) - is_mention
    neighbours_in_event = _total(same_sentence, is_mention * belongs) - is_mention * belongs
    value_chance, rival_chance = _best(same_value, chance), _best_rival(same_slot, same_value, chance)
    largest = _best(same_slot, np.where(chance > 0.3, own["size"], 0))
    return {
        "chance": chance,
        "best_chance_of_value": value_chance,
        "chances_of_repeats": np.log1p(_total(same_value, chance) - chance),
        "best_tagging_of_value": _best(same_value, is_mention),
        "mentions_of_value": np.log(_total(same_value, np.ones(len(roles)))),
        "best_rival_value": rival_chance,
        "lead_over_rival_value": value_chance - rival_chance,
        "share_of_slot": _total(same_value, chance) / _total(same_slot, chance + 1e-6),
        "span_belongs_to_rival_event": _best_rival(same_span, same_span_and_event, belongs),
        "value_fills_rival_event": _best_rival(same_value_in_any_event, same_value, chance),
        "best_rival_with_same_end": _best_rival(same_end, alone, chance),
        "best_rival_with_same_start": _best_rival(same_start, alone, chance),
        "neighbours_belong_to_event": (neighbours_in_event + 0.25) / (neighbours + 0.5),
        "chances_of_neighbours": np.log1p(_total(same_sentence, chance) - chance),
        "size_behind_largest": np.clip(own["size"] - largest, -5, 5),
    }
