import json
from unicodedata import normalize

import pytest

from extract.errors import InputError

TEXT = "Floods hit New Orleans."
QUAKE = "Un séisme a été ressenti à Copiapó et Ñuñoa"
FLOOD = [("Flood", ["Floods"], {"place": ["New Orleans"]})]


@pytest.mark.parametrize(
    "columns",
    [
        "Floods B-Flood\nhit O\nNew B-LOC\nOrleans I-LOC\n. O\n",
        "# text = Floods hit\r\n1\tFloods\tS-Flood\r\n2\thit\tO\r\n3\tNew\tB-LOC\r\n4\tOrleans\tE-LOC\r\n",
        "-DOCSTART- -X- O\n\nFloods N B-NP I-Flood\nhit V B-VP O\nNew N B-NP I-LOC\nOrleans N I-NP I-LOC",
        "Floods U-Flood O\nhit O O\nNew O B-LOC\nOrleans  O  L-LOC \n\n\n",
    ],
)
def test_conll_dialects_give_the_same_labels(read, spans, columns):
    [document] = read({"news.txt": columns}, trigger_types=["flood"]).documents
    assert spans(document) == [("LOC", "New Orleans")]
    assert spans(document, "triggers") == [("Flood", "Floods")]
    assert document.events is None


def test_conll_documents_are_sentences_unless_docstart_divides_them(read):
    sentences = "Cork B-LOC\n\n# O\nGhent B-LOC\n\n"
    assert [one.text for one in read({"esp.testa": sentences}).part("dev")] == ["Cork", "# Ghent"]
    documents = read({"esp.testa": f"-DOCSTART- O\n\n{sentences}" * 2}).documents
    assert [len(one.sentences) for one in documents] == [2, 2]


def test_a_conll_line_with_no_tag_is_named(read):
    with pytest.raises(InputError, match=r"a\.conll, line 2: 'hit' needs 2 columns"):
        read({"a.conll": "Floods O\nhit\nCork B-LOC\n"})


def test_without_trigger_types_all_spans_are_entities_and_a_notice_lists_them(read, counted):
    files = {"a.jsonl": [{"text": TEXT, "label": [[0, 6, "Flood"], [11, 22, "LOC"]]}]}
    corpus = read(files)
    assert corpus.documents[0].triggers is None
    assert counted(corpus, "names none of Flood, LOC") == 2
    with pytest.raises(InputError, match="The types are Flood, LOC"):
        read(files, trigger_types=["Flod"])
    assert read(files, trigger_types=["Flood", "LOC"]).documents[0].entities is None


@pytest.mark.parametrize(("head", "tail"), [(0, 1), (1, 0)])
def test_doccano_relations_of_a_trigger_are_its_arguments(read, events, head, tail):
    entities = [
        {"id": 0, "start_offset": 0, "end_offset": 6, "label": "Flood"},
        {"id": 1, "start_offset": 10, "end_offset": 22, "label": "LOC"},
    ]
    example = {
        "text": TEXT,
        "entities": entities,
        "relations": [{"from_id": head, "to_id": tail, "type": "place"}],
    }
    calm = {"text": "Calm.", "entities": [], "relations": [], "meta": {"published": "2031-03-04"}}
    first, second = read({"a.jsonl": [calm, example]}, trigger_types=["Flood"]).documents
    assert events(second) == FLOOD
    assert (first.events, first.published) == ((), "2031-03-04")


@pytest.mark.parametrize("start", [6, 8])
def test_doccano_may_count_an_emoji_as_one_or_two(read, spans, start):
    [document] = read(
        {"a.jsonl": [{"text": "🌊🌊 in Cork today", "label": [[start, start + 4, "LOC"]]}]}
    ).documents
    assert spans(document) == [("LOC", "Cork")]


def region(id, type, start, end):
    value = {"start": start, "end": end, "text": TEXT[start:end], "labels": [type]}
    return {"id": id, "type": "labels", "from_name": "label", "to_name": "shown", "value": value}


def test_label_studio_takes_the_latest_submitted_annotation(read, events, counted):
    result = [
        region("a", "Flood", 0, 6),
        region("b", "LOC", 11, 22),
        {"id": "a", "type": "choices", "from_name": "realis", "value": {"choices": ["Actual"]}},
        {"type": "relation", "from_id": "b", "to_id": "a", "direction": "left", "labels": ["place"]},
    ]
    annotations = [
        {"result": result, "updated_at": "2031-02-01"},
        {"result": [], "updated_at": "2031-01-01"},
        {"result": [], "updated_at": "2031-03-01", "was_cancelled": True},
    ]
    data = {"story": TEXT, "url": "https://news.example/a-long-address-of-the-story"}
    tasks = [
        {"id": 7, "data": data, "annotations": annotations},
        {"data": data, "predictions": [{"result": result}]},
    ]
    corpus = read({"export.json": tasks}, trigger_types=["Flood"])
    [document] = corpus.documents
    assert (document.id, events(document), document.events[0].attributes) == (
        "7",
        FLOOD,
        {"realis": "Actual"},
    )
    assert counted(corpus, "nobody has submitted") == counted(corpus, "passed over") == 1


def test_label_studio_offsets_may_be_text_and_results_with_none_are_counted(read, spans, counted):
    value = region("b", "LOC", 11, 22)["value"]
    changes = [{"start": "11", "end": "22"}, {"end": None}, {"start": "/p[1]"}]
    result = [{"type": "labels", "value": value | change} for change in changes]
    corpus = read({"a.json": {"data": {"text": TEXT}, "annotations": [{"result": result}]}})
    assert spans(corpus.documents[0]) == [("LOC", "New Orleans")]
    assert counted(corpus, "label no span") == 2


def test_label_studio_json_min_is_read(read, spans):
    [document] = read({"a.json": {"text": TEXT, "label": [region("b", "LOC", 11, 22)["value"]]}}).documents
    assert spans(document) == [("LOC", "New Orleans")]


def test_a_label_studio_image_project_is_refused(read):
    task = {"data": {"image": "a.png"}, "annotations": [{"result": [{"type": "polygonlabels", "value": {}}]}]}
    with pytest.raises(InputError, match="data has no text"):
        read({"a.json": task})


def in_layout(layout, id, text, spans):
    """A record as doccano exports it from a project without relations, or with them."""
    if layout == "label":
        return {"id": id, "text": text, "label": spans, "Comments": []}
    entities = [{"id": a, "label": type, "start_offset": a, "end_offset": b} for a, b, type in spans]
    return {"id": id, "text": text, "entities": entities, "relations": [], "Comments": []}


@pytest.mark.parametrize("layout", ["label", "entities"])
def test_doccanos_copies_for_each_member_give_one_document_a_text(read, spans, counted, layout):
    texts = [TEXT, "Cork is dry.", "Calm."]
    members = {
        "admin.jsonl": [[], [], []],
        "ana.jsonl": [[[11, 22, "LOC"]], [[0, 4, "LOC"]], []],
        "ben.jsonl": [[[0, 6, "Flood"], [11, 22, "LOC"]], [], []],
    }
    corpus = read(
        {
            name: [in_layout(layout, id, texts[id], labels) for id, labels in enumerate(labelled)]
            for name, labelled in members.items()
        }
    )
    assert {one.id: spans(one) for one in corpus.documents} == {
        "0": [("Flood", "Floods"), ("LOC", "New Orleans")],
        "1": [("LOC", "Cork")],
        "2": [],
    }
    assert [counted(corpus, words) for words in ("did not label", "passed over", "as negatives")] == [5, 1, 1]


def test_a_doccano_text_in_two_splits_stays_in_both_for_the_check_to_report(read):
    record = in_layout("label", 1, TEXT, [[11, 22, "LOC"]])
    assert [one.split for one in read({"dev.jsonl": [record], "train.jsonl": [record]}).documents] == [
        "dev",
        "train",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("emoji", ["x", "xx"])
def test_doccano_may_count_a_windows_line_end_as_one_or_two(read, spans, line_end, emoji):
    text = "Storm 🌊 report\r\n\r\nFloods hit Cork on Monday.\r\nRain fell in Galway.\r\n"
    as_counted = text.replace("\r\n", line_end).replace("🌊", emoji)
    label = [[at := as_counted.index(town), at + len(town), "LOC"] for town in ("Cork", "Galway")]
    [document] = read({"a.jsonl": [{"text": text, "label": label}]}).documents
    assert spans(document) == [("LOC", "Cork"), ("LOC", "Galway")]


@pytest.mark.parametrize(
    ("text", "as_counted"),
    [
        (normalize("NFD", QUAKE), QUAKE),
        (normalize("NFD", QUAKE), normalize("NFD", QUAKE)),
        (f"👩‍🚒🇨🇱\r\n{QUAKE}", f"xx\n{QUAKE}"),
    ],
    ids=["accents with their letters", "accents apart", "joined emoji"],
)
def test_doccano_may_count_what_looks_like_one_character_as_one(read, spans, text, as_counted):
    towns = as_counted.split()[-3::2]
    label = [[at := as_counted.index(town), at + len(town), "LOC"] for town in towns]
    [document] = read({"a.jsonl": [{"text": text, "label": label}]}).documents
    assert [normalize("NFC", words) for _, words in spans(document)] == ["Copiapó", "Ñuñoa"]


def json_min(id, annotation, updated=None, **fields):
    """A record as Label Studio's converter writes it. A control that labelled nothing has no field."""
    about = {"annotator": annotation or "", "annotation_id": annotation, "lead_time": None}
    return {**fields, "id": id, **about, "created_at": updated, "updated_at": updated}


@pytest.mark.parametrize("names", [("label", "what"), ("ner", "events"), ("entities", "labels")])
@pytest.mark.parametrize("field", ["text", "story"])
def test_json_min_is_read_under_any_names_of_controls(read, spans, counted, names, field):
    place, flood = ([region("a", *span)["value"]] for span in (("LOC", 11, 22), ("Flood", 0, 6)))
    records = [
        json_min(1, None, **{field: "Nobody has read this."}),
        json_min(2, 7, "2031-02-01", **{field: TEXT, names[0]: place, names[1]: flood}),
        json_min(2, 6, "2031-01-01", **{field: TEXT}),
        json_min(3, 8, "2031-01-01T10:00:00.000000Z", **{field: "Calm."}),
    ]
    corpus = read({"export.json": json.dumps(records, indent=2)})
    assert [(one.id, one.text, spans(one)) for one in corpus.documents] == [
        ("2", TEXT, [("LOC", "New Orleans"), ("Flood", "Floods")]),
        ("3", "Calm.", []),
    ]
    assert counted(corpus, "nobody has submitted") == counted(corpus, "passed over") == 1


def test_json_min_has_no_relations_so_its_events_are_unlabelled(read, spans):
    original = {"id": "a", "text": TEXT, "published": "2031-03-04", "events": []}
    record = json_min(1, 1, text=TEXT, kg=original, triggers=[region("a", "Flood", 0, 6)["value"]])
    [document] = read({"a.json": record}).documents
    assert spans(document, "triggers") == [("Flood", "Floods")]
    assert (document.events, document.published) == (None, "2031-03-04")


@pytest.mark.parametrize(
    "columns",
    [
        *(f"in\tO\tO\n{blank}\tO\tO\nCork\tB-LOC\tO\n" for blank in ("\u00a0", "\u2028", " ", "")),
        *(f"in O\n{blank} O\nCork B-LOC\n" for blank in ("\u00a0", " ", "")),
        "1\tin\tO\n2\t\u00a0\tO\n3\tCork\tB-LOC\n",
    ],
)
def test_a_conll_token_may_be_white_space(read, spans, columns):
    [document] = read({"a.bio": columns}).documents
    assert spans(document) == [("LOC", "Cork")]
    assert [document.text[start:end] for start, end in document.tokens] == ["in", "Cork"]


def test_a_corpus_in_which_nothing_is_labelled_says_so(read, counted):
    assert counted(read({"a.conll": "Floods O\nhit O\n\nRain O\n"}), "Nothing is labelled") == 2
    assert counted(read({"a.conll": "Cork B-LOC\n\nRain O\n"}), "Nothing is labelled") == 0


TOKENS = {"tokens": ["Floods", "hit", "New", "Orleans", "."], "chunk_tags": ["B-NP", "O", "O", "O", "O"]}


@pytest.mark.parametrize("name", ["ner_tags", "tags", "labels"])
@pytest.mark.parametrize(("given", "text"), [({"text": TEXT}, TEXT), ({}, "Floods hit New Orleans .")])
def test_tokens_with_tags_are_read(read, spans, name, given, text):
    record = {**TOKENS, **given, name: ["B-Flood", "O", "B-LOC", "I-LOC", "O"]}
    [document] = read({"a.jsonl": [record]}, trigger_types=["Flood"]).documents
    assert (document.text, spans(document)) == (text, [("LOC", "New Orleans")])
    assert spans(document, "triggers") == [("Flood", "Floods")]


@pytest.mark.parametrize(
    ("tags", "cause"), [([1, 0, 5, 6, 0], "holds numbers"), (["O"], "each of the 5 tokens")]
)
def test_tags_that_cannot_be_read_are_refused_with_the_cause(read, tags, cause):
    with pytest.raises(InputError, match=f"line 1: ner_tags .*{cause}"):
        read({"a.jsonl": [{**TOKENS, "ner_tags": tags}]})
