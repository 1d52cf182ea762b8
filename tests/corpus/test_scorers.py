from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from extract.documents import Document, Event, Label
from extract.scoring.ceaf import ALL, EVENT_TYPE, ceaf_ree
from extract.scoring.counts import Score
from extract.scoring.textee import textee_scores
from extract.templates import Extraction, Filler, Quote, Template

TEXT = "The Red Front, or RF, burnt bus and hit van"
LABELS = {"The Red Front": "front", "RF": "front", "bus": None, "van": None, "burnt": None, "hit": None}


def quote(text):
    return text, TEXT.find(text), TEXT.find(text) + len(text), 1.0


def gold(*events):
    labels = [
        Label(id=text, type="X", start=quote(text)[1], end=quote(text)[2], coref=coref)
        for text, coref in LABELS.items()
    ]
    made = [Event(type=type, triggers=triggers, slots=slots) for type, triggers, slots in events]
    return [Document(id="a", text=TEXT, entities=labels[:4], triggers=labels[4:], events=made)]


def predicted(*events):
    def filler(mentions):
        first, *rest = mentions.split("|")
        return Filler(*quote(first), mentions=tuple(Quote(*quote(text)) for text in rest))

    templates = (
        Template(
            type,
            False,
            1.0,
            tuple(Quote(*quote(one)) for one in triggers),
            {role: tuple(map(filler, fillers)) for role, fillers in slots.items()},
        )
        for type, triggers, slots in events
    )
    return [Extraction("a", "en", tuple(templates))]


def test_ceaf_matches_entities_by_any_of_their_normalised_mentions():
    template = ("attack / arson", [], {"by": ["The Red Front", "RF"], "target": ["bus", "van"]})
    scores = ceaf_ree(
        gold(template, template),
        predicted(("arson", [], {"by": ["red front.", "RF"], "target": ["bus|van"]})),
    )
    assert scores == {
        EVENT_TYPE: Score(1, 1, 1, 1),
        "by": Score(2, 2, 1, 1),
        "target": Score(0, 1, 0, 2),
        ALL: Score(3, 4, 2, 4),
    }
    assert (scores[ALL].precision, scores[ALL].recall, scores[ALL].f1) == (0.75, 0.5, 0.6)


def test_ceaf_gives_nothing_for_a_template_of_the_wrong_type():
    slots = {"target": ["bus"]}
    assert ceaf_ree(gold(("arson", [], slots)), predicted(("attack", [], slots)))[ALL] == Score(0, 2, 0, 2)


def templates(fillers):
    one = st.tuples(
        st.sampled_from("xy"), st.lists(st.sampled_from(fillers), min_size=1, unique=True).map(tuple)
    )
    return st.lists(one, max_size=4, unique=True).map(
        lambda found: [(type, [], {"r": ids}) for type, ids in found]
    )


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(templates(["RF", "bus", "van"]), templates(["RF", "The Red Front", "bus", "van"]))
def test_ceaf_finds_the_best_of_all_alignments(wanted, found):
    pairs = {
        (g, p): ceaf_ree(gold(a), predicted(b))[ALL]
        for g, a in enumerate(wanted)
        for p, b in enumerate(found)
    }
    orders = permutations(range(4))
    best = max(sum(pairs.get(pair, Score()).correct for pair in enumerate(order)) for order in orders)
    assert ceaf_ree(gold(*wanted), predicted(*found))[ALL].correct == best


def test_textee_arguments_need_the_event_type_and_only_attached_ones_the_trigger():
    wanted = gold(
        ("Arson", ["burnt"], {"by": ["RF"], "target": ["bus"]}), ("Attack", ["hit"], {"target": ["van"]})
    )
    found = predicted(
        ("Arson", ["hit"], {"by": ["RF|bus"], "target": ["van"]}), ("Arson", ["burnt"], {"tool": ["bus"]})
    )
    assert textee_scores(wanted, found) == {
        "trigger identification": Score(2, 2, 2, 2),
        "trigger classification": Score(1, 2, 1, 2),
        "argument identification": Score(2, 3, 2, 3),
        "argument classification": Score(1, 4, 1, 3),
        "attached argument identification": Score(1, 4, 1, 3),
        "attached argument classification": Score(0, 4, 0, 3),
    }
