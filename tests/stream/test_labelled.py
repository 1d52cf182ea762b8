"""`kg ingest --labelled`: a corpus's own events, with no model."""

import json

from kg import api


def document(id, text, kind, trigger, **slots):
    """A model-written article whose labels are given by their words."""

    def label(name, words):
        return {
            "id": name,
            "type": name.upper(),
            "start": text.index(words),
            "end": text.index(words) + len(words),
        }

    event = {"type": kind, "main": True, "triggers": [kind], "slots": {name: [name] for name in slots}}
    layers = {
        "entities": [label(*pair) for pair in slots.items()],
        "triggers": [label(kind, trigger) | {"type": kind}],
    }
    return {"id": id, "published": "2031-03-04", "text": text, **layers, "events": [event]}


def corpus(folder, *documents):
    (file := folder / "own.jsonl").write_text("".join(json.dumps(one) + "\n" for one in documents))
    return file


def test_labels_get_values_and_links_and_no_model_replaces_them(graph, kg, tmp_path):
    first = "A shudder went through Lorca, Spain, on Monday, and took nine with it."
    second = "Monday's jolt in Lorca, Spain, has now taken twelve."
    news = [
        document("a", first, "Earthquake", "shudder", location="Lorca", date="Monday", deaths="nine"),
        document("b", second, "Earthquake", "jolt", location="Lorca", date="Monday", deaths="twelve"),
    ]
    result = kg("ingest", "--labelled", corpus(tmp_path, *news))
    assert (result.exit_code, "2 done" in result.stderr) == (0, True), result.stderr
    assert api.reprocess() == []
    assert api.events()[["date", "country", "deaths", "articles"]].values.tolist() == [
        ["2031-03-03", "ES", 12, 2]
    ]

    news[1]["events"][0]["slots"].pop("deaths")
    api.ingest_labelled(corpus(tmp_path, *news))
    assert list(api.events().deaths) == [9]


def test_a_corpus_of_other_types_gets_a_domain_of_its_own(graph, kg, tmp_path):
    strike = document(
        "s", "Dockers began a strike in Vigo on Monday.", "Strike", "strike", location="Vigo", date="Monday"
    )
    assert kg("ingest", "--labelled", corpus(tmp_path, strike)).exit_code == 0
    assert list(api.events().title) == ["Strike in Vigo, Spain"]
    plain = corpus(tmp_path, {"id": "p", "text": "No labels.", "entities": []})
    assert "no labelled event" in kg("ingest", "--labelled", plain).stderr
