import random
import re

import pytest

from extract.documents import Article, Document, Event, Label
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.readers.corpora.sample import sample_corpus
from extract.scoring.gold import align
from extract.training.nesting import place_in_tiers, plan_tiers, without_room

DRUGS = ["aspirin", "warfarin", "lithium", "insulin", "heparin", "digoxin", "codeine", "morphine"]
EFFECTS = ["a rash", "fever", "nausea", "a cough", "headaches"]
TREATMENTS = ["{}", "{} therapy", "high doses of {}", "a course of {} tablets"]


def labelled(text, spans, slots=None):
    """A document from (type, wording) pairs, or (type, wording, coref). `slots` holds their positions."""
    labels = [
        Label(id=str(at), type=kind, start=found.start(), end=found.end(), coref=coref[0] if coref else None)
        for at, (kind, wording, *coref) in enumerate(spans)
        for found in [re.search(rf"\b{wording}\b", text)]
    ]
    document = Document(id=text, lang="en", text=text, entities=tuple(labels))
    if slots is None:
        return document
    trigger = Label(id="t", type="Reaction", start=text.index("caused"), end=text.index("caused") + 6)
    event = Event(type="Reaction", triggers=("t",), slots={slot: (str(at),) for slot, at in slots.items()})
    return document.model_copy(update={"triggers": (trigger,), "events": (event,)})


def case_reports():
    """Model-written sentences in which a drug stands inside its treatment, or is the whole of it."""
    chance = random.Random(0)
    for number in range(70):
        drug, effect = chance.choice(DRUGS), chance.choice(EFFECTS)
        treatment = chance.choice(TREATMENTS).format(drug)
        spans = [("TREATMENT", treatment), ("DRUG", drug), ("EFFECT", effect)]
        slots = {"treatment": 0, "drug": 1, "effect": 2, "reason_to_stop": 2}
        yield labelled(f"In case {number}, {treatment} caused {effect} within days.", spans, slots)


def tiers_of(documents):
    golds = [align(document, "en") for document in documents]
    tiers = plan_tiers(golds)
    return [sorted(name for name, _ in tier) for tier in tiers], without_room(golds, tiers).total()


@pytest.fixture
def train(kg, tmp_path):
    def run(documents):
        corpus = tmp_path / "corpus.jsonl"
        corpus.write_text("".join(d.model_dump_json(exclude_none=True) + "\n" for d in documents))
        quick = "--tagger", "bilstm", "--epochs", 3, "--folds", 0, "--threads", 1, "--matrix", "none"
        result = kg("train", corpus, "-o", tmp_path / "model", *quick)
        assert result.exit_code == 0, result.stderr
        return Model.load(tmp_path / "model")

    return run


def test_a_corpus_without_nesting_needs_no_further_tier():
    assert tiers_of(sample_corpus()) == ([], 0)


def test_types_that_overlap_go_to_different_tiers():
    assert tiers_of(case_reports()) == ([["DRUG", "EFFECT", "Reaction"], ["TREATMENT"]], 0)


def test_a_rare_overlap_is_left_out_and_counted():
    slip = labelled("The Lyon council met.", [("ORG", "Lyon council"), ("PLACE", "Lyon")])
    assert tiers_of([slip, slip]) == ([], 2)


def test_two_wordings_of_one_entity_are_not_nested():
    document = labelled("A car bomb went off.", [("WEAPON", "car bomb", "w"), ("WEAPON", "bomb", "w")])
    assert tiers_of([document] * 9) == ([], 0)
    assert [(m.first, m.last) for m in place_in_tiers(align(document, "en"), ())] == [(1, 3)]


def test_a_model_fills_slots_with_both_the_inner_and_the_outer_mention(train):
    model = train(case_reports())
    for treatment in "high doses of lithium", "lithium":
        [event] = extract(model, Article(text=f"In case 99, {treatment} caused nausea within days.")).events
        assert {slot: [filler.text for filler in fillers] for slot, fillers in event.slots.items()} == {
            "treatment": [treatment],
            "drug": ["lithium"],
            "effect": ["nausea"],
            "reason_to_stop": ["nausea"],
        }


def test_a_type_is_found_inside_itself(train):
    def report(number, firm, unit):
        spans = [("ORG", f"{firm} {unit}"), ("ORG", firm)]
        return labelled(f"On day {number}, the {firm} {unit} met.", spans)

    firms, units = ["Acme", "Borel", "Corvo", "Delta", "Elmo", "Fabre"], ["Board", "Trust", "Union"]
    model = train([report(day, firms[day % 6], units[day // 6 % 3]) for day in range(60)])
    [event] = extract(model, Article(text="On day 99, the Corvo Trust met.", lang="en")).events
    assert sorted(filler.text for filler in event.slots["org"]) == ["Corvo", "Corvo Trust"]
