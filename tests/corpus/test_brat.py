import pytest

from extract.errors import InputError

TEXT = "Norvane bought Dravon and Ivrane.\nA paper reported it.\nNorvane Ltd grew."
ANN = """T1\tFirm 0 7\tNorvane
T2\tBuy 8 14\tbought
T3\tFirm 15 21\tDravon
T4\tFirm 26 32\tIvrane
T5\tReport 42 50\treported
T6\tFirm 55 66\tNorvane Ltd
E1\tBuy:T2 Buyer:T1 Target:T3 Target2:T4
E2\tReport:T5 Topic:E1\x20
A1\tConfidence E1 High
M1\tNegation E2
A2\tPublic T1
R1\tRival Arg1:T3 Arg2:T4\t
*\tEquiv T1 T6
#1\tAnnotatorNotes T1\tcheck this
"""
EVENTS = [
    ("Buy", ["bought"], {"Buyer": ["Norvane"], "Target": ["Dravon", "Ivrane"]}),
    ("Report", ["reported"], {"Topic": ["bought"]}),
]


def test_events_attributes_relations_and_equivalences_are_read(read, events, counted):
    corpus = read({"a.txt": TEXT, "a.ann": ANN, "b.txt": "Nothing.", "b.ann": "", "README": "About"})
    document, empty = corpus.documents
    assert events(document) == EVENTS
    assert [event.attributes for event in document.events] == [
        {"Confidence": "High", "Negation": "false"},
        {"Negation": "true"},
    ]
    assert [label.coref for label in document.entities] == ["c1", None, None, "c1"]
    [relation] = document.relations
    assert (relation.type, relation.head, relation.tail) == ("Rival", *document.events[0].slots["Target"])
    assert (empty.entities, empty.triggers, empty.events) == ((), (), ())
    assert counted(corpus, "notes") == counted(corpus, "Attributes left out") == 1


def test_a1_and_a2_share_their_ids(read, events):
    given = [line for line in ANN.splitlines(keepends=True) if "Firm" in line]
    rest = [line for line in ANN.splitlines(keepends=True) if line not in given]
    [document] = read({"a.txt": TEXT, "a.a1": "".join(given), "a.a2": "".join(rest)}).documents
    assert events(document) == EVENTS


def test_extensions_may_be_in_capitals(read, events):
    corpus = read({"A.TXT": TEXT, "A.ANN": ANN})
    assert events(corpus.documents[0]) == EVENTS


def test_line_ends_converted_on_windows_move_no_label_off_its_words(read, events, spans, counted):
    corpus = read({"a.txt": "\ufeff" + TEXT.replace("\n", "\r\n"), "a.ann": ANN.replace("\n", "\r\n")})
    assert events(corpus.documents[0]) == EVENTS
    assert spans(corpus.documents[0])[-1] == ("Firm", "Norvane Ltd")
    assert counted(corpus, "moved") == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_offsets_in_bytes_or_utf16_units_find_the_right_one_of_equal_words(read, encoding):
    before = "😀" * 60 + " ab "
    start = len(before.encode(encoding)) // len("a".encode(encoding))
    labels = f"T1\tX {start} {start + 2}\tab\nT2\tY 0 {start - 1}\t{before.strip()}"
    [document] = read({"a.txt": before + "ab " * 99, "a.ann": labels}).documents
    assert document.entities[0].start == len(before)


def test_discontinuous_nested_and_lost_labels_are_counted(read, spans, counted):
    lines = [
        "T1\tPlace 0 5;16 22\tNorth Harbor",
        "T2\tPlace 10 22\tSouth Harbor",
        "T3\tFirm 23 27;28 32\tBlue Rail",
        "T4\tFirm 900 904\tGone",
        "R1\tIn Arg1:T4 Arg2:T2",
    ]
    corpus = read({"a.txt": "North and South Harbor Blue\nRail", "a.ann": "\n".join(lines)})
    assert spans(corpus.documents[0]) == [
        ("Place", "Harbor"),
        ("Place", "South Harbor"),
        ("Firm", "Blue\nRail"),
    ]
    kinds = ("Discontinuous", "overlap", "fit no text", "Links left out")
    assert [counted(corpus, words) for words in kinds] == [1, 1, 1, 1]


def test_the_configuration_says_which_bare_spans_are_events(read, events):
    files = {"part/a.txt": TEXT, "part/a.ann": "T1\tBuy 8 14\tbought"}
    assert read(files).documents[0].triggers is None
    [document] = read({"annotation.conf": "[entities]\nFirm\n[events]\n!Deal\n\tBuy Buyer:Firm"}).documents
    assert events(document) == [("Buy", ["bought"], {})]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.ann": ANN}, r"a\.ann has no a\.txt"),
        ({"a.txt": TEXT, "a.ann": "\nT1\tFirm zero 7\tNorvane"}, r"a\.ann, line 2: .* not a brat line"),
        ({"a.txt": TEXT, "a.ann": "E1\tBuy:T9"}, "line 1: E1 has the trigger T9"),
        ({"a.txt": TEXT, "a.ann": ANN + "T1\tFirm 0 7\tNorvane"}, "line 15: T1 is defined twice"),
    ],
)
def test_broken_files_are_named(read, files, message):
    with pytest.raises(InputError, match=message):
        read(files)
