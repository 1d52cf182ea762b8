import pytest

from extract.documents import Sentence
from extract.errors import InputError
from kg.network.cooccurrence import EXAMPLE_CHARACTERS, Example, Node, count_cooccurrences
from kg.network.labels import type_labels
from tests.network.corpora import WAR, document


def weights(*documents, coarse=None):
    edges = count_cooccurrences(documents, coarse or {}).edges
    return {(entity.text, trigger.text): edge.weight for (entity, trigger), edge in edges.items()}


def only_edge(*documents):
    [edge] = count_cooccurrences(documents, {}).edges.values()
    return edge


def test_an_edge_counts_sentences_not_mentions():
    twice = [("LOC", "Groß  Ort"), ("LOC", "GROSS\nORT")], [("Flood", "flood"), ("Flood", "Flood")]
    assert weights(document(twice, twice)) == {("gross ort", "flood"): 2}


def test_a_document_without_sentences_is_split():
    both = document(([("A", "Ann")], [("X", "ran")]), ([("A", "Bo")], [("X", "sat")]))
    assert weights(both.model_copy(update={"sentences": None})) == {("ann", "ran"): 1, ("bo", "sat"): 1}


def test_a_mention_belongs_to_the_sentence_in_which_it_starts():
    text = document(([("A", "St. Ann")], [("X", "ran")]))
    cut = text.model_copy(update={"sentences": (Sentence(start=0, end=3), Sentence(start=4, end=13))})
    assert weights(cut) == {}


def test_coarse_types_merge_nodes_before_counting():
    fine = document(([("City", "Lorca"), ("Town", "Lorca")], [("Die", "killed")]))
    counts = count_cooccurrences([fine], {"City": "GPE", "Town": "GPE", "Die": "Life"})
    assert list(counts.edges) == [(Node("entity", "GPE", "lorca"), Node("trigger", "Life", "killed"))]
    assert set(counts.degrees.values()) == {1}


def test_an_edge_keeps_three_different_sentences_with_their_documents():
    spellings = ["ann", "ann", "Ann", "ANN", "aNN"]
    edge = only_edge(*(document(([("A", a)], [("X", "ran")]), id=str(i)) for i, a in enumerate(spellings)))
    assert edge.weight == 5
    assert edge.examples == [Example("ann ran .", "0"), Example("Ann ran .", "2"), Example("ANN ran .", "3")]


def test_a_long_sentence_is_cut_to_the_parts_around_both_mentions():
    filler = ("Filler", "word " * 2000)
    long = document(([filler, ("A", "Ann"), filler], [("X", "ran"), filler]))
    long = long.model_copy(update={"entities": long.entities[1:2], "triggers": long.triggers[:1]})
    [(sentence, _)] = only_edge(long).examples
    assert [" Ann " in part or " ran " in part for part in sentence.split("…")] == [False, True, True, False]
    assert len(sentence) < EXAMPLE_CHARACTERS + 10
    assert set(sentence.split()) == {"…", "word", "Ann", "ran"}


def test_a_sentence_with_too_many_pairs_is_refused():
    crowd = [("A", str(number)) for number in range(400)]
    with pytest.raises(InputError, match=r"'big'.* 400 entities and 400 triggers.* limit is 100,000"):
        weights(WAR, document((crowd, crowd), id="big"))


def test_every_type_gets_a_plain_label_of_its_own():
    names = ["a b", "a-b", "a_b", "a`b", "a b 2", "a__b__2", "", "type", "½", "地震", "x" * 9000, "x" * 9001]
    labels = type_labels({(kind, name): 1 for kind in ("entity", "trigger") for name in names})
    assert len({label.type for label in labels.values()}) == 2 * len(names)
    assert all(label.type.isidentifier() and len(label.type) < 80 for label in labels.values())
    assert labels["trigger", "地震"].type == "Trigger_地震"
