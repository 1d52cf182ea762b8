"""Format 2 names the classifiers' columns, which format 1 knew only by their order."""

from typing import Any

_TRIGGER_MEASURES = """
    words_main words_other previous_words_main previous_words_other next_words_main next_words_other
    words_main_behind_best words_other_behind_best tagged tagged_as_any_trigger tagged_in_main_event
    tagged_in_other_event neighbour_in_main_event neighbour_in_other_event in_main_segment
    in_secondary_segment in_background_segment tagged_in_main_segment tagged_in_secondary_segment
    tagged_in_background_segment sentence_number trigger_number length same_wordings entities_in_sentence
    triggers_in_sentence"""
_EVENT_TYPE_MEASURES = """
    words best_trigger second_best_trigger third_best_trigger first_trigger all_triggers
    first_trigger_position best_entity second_best_entity third_best_entity fourth_best_entity all_entities
    opens_in_main_segment article_length words_behind_best best_trigger_behind_best best_entity_behind_best
    all_entities_behind_best"""
_ROLE_MEASURES_BEFORE_CUES = """
    words_fills_slot words_belongs_to_event words_fills_slot_of_event tagged tagged_in_slot
    tagged_in_event_type tagged_in_own_kind_of_event tagged_in_role tagged_in_own_segment
    tagged_in_opposite_segment preceding_trigger_of_own_kind preceding_trigger_of_opposite_kind
    preceding_trigger_in_sentence matches_pattern event_is_main event_confidence trigger_confidence
    tokens_to_trigger tokens_to_rival_trigger rival_trigger_is_further sentences_to_trigger
    sentences_to_rival_trigger follows_trigger in_own_segment in_opposite_segment sentence_number
    earlier_of_its_type length events_in_article has_size after_secondary_segment sentence_length"""
_ROLE_MEASURES_AFTER_CUES = """
    size chance best_chance_of_value chances_of_repeats best_tagging_of_value mentions_of_value
    best_rival_value lead_over_rival_value share_of_slot span_belongs_to_rival_event value_fills_rival_event
    best_rival_with_same_end best_rival_with_same_start neighbours_belong_to_event chances_of_neighbours
    size_behind_largest"""


def migrate(files: dict[str, Any]) -> None:
    """Change a model's JSON files from format 1 to format 2."""
    domain, tagger = files["model.json"]["domain"], files["tagger.json"]
    proposer, ranker = files["stages.json"]["proposer"], files["stages.json"]["ranker"]

    trigger_names = [f"{name} ({asked})" for name in _TRIGGER_MEASURES.split() for asked in ("main", "other")]
    type_names = [*_EVENT_TYPE_MEASURES.split(), *(f"is_type: {name}" for name in proposer["whole_types"])]
    role_names = [
        *_ROLE_MEASURES_BEFORE_CUES.split(),
        *(f"tokens_{side}_cue: {group}" for group in domain["cues"] for side in ("after", "before")),
        *_ROLE_MEASURES_AFTER_CUES.split(),
        *(f"is_slot: {slot}" for slot in domain["slots"]),
    ]
    proposer["triggers"] = _named(proposer["triggers"], trigger_names)
    proposer["event_types"] = _named(proposer.pop("articles"), type_names)
    ranker["classifier"] = _named(ranker.pop("judge"), role_names)

    attributes = {
        f"{name}={value}" for name, values in proposer.pop("attributes").items() for value in values
    }
    tagger["beliefs"] = [f"attribute={name}" if name in attributes else name for name in tagger.pop("facets")]
    domain["cues"] = _without_repeats(domain["cues"])


def _named(classifier: dict[str, Any], names: list[str]) -> dict[str, Any]:
    trees = classifier["forest"]
    # A classifier that met only one answer in training had a single slope of 0 for all its columns.
    named = {"bias": trees["bias"]} if trees["slopes"] == [0] else trees | {"names": names}
    return {"word_models": classifier["readers"], "trees": named, "threshold": classifier["threshold"]}


def _without_repeats(cues: dict[str, str]) -> dict[str, str]:
    """A word of several groups counted for the one listed first. Now their order means nothing."""
    seen: set[str] = set()
    kept = {}
    for group, words in cues.items():
        own = words.lower().split()
        kept[group] = words if seen.isdisjoint(own) else " ".join(word for word in own if word not in seen)
        seen.update(own)
    return kept
