import pytest

from extract.errors import InputError

TEXT = "Floods hit New Orleans."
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
