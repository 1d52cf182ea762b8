"""`kg corpus export --corrected`: analysts' corrections as training data."""

import json

from extract.readers.corpora import read_corpus
from kg import api
from tests.labelling.servers import DOMAIN


def labelled(id, day, marked):
    """A document whose labels are written as `|words=TYPE|`. It stands for what a model found."""
    text, labels = "", []
    for part in marked.split("|"):
        words, _, type = part.partition("=")
        if type:
            labels.append({"id": type, "type": type, "start": len(text), "end": len(text + words)})
        text += words
    entities = [label for label in labels if label["type"] != "Strike"]
    slots = {label["type"].lower(): [label["id"]] for label in entities}
    event = {"type": "Strike", "main": True, "triggers": ["Strike"], "slots": slots}
    triggers = [label for label in labels if label not in entities]
    fields = {"id": id, "lang": "en", "published": f"2031-03-{day:02}", "text": text}
    return fields | {"entities": entities, "triggers": triggers, "events": [event]}


def slots(document):
    words = {label.id: document.text[label.start : label.end] for label in document.entities}
    return [{slot: [words[id] for id in ids] for slot, ids in one.slots.items()} for one in document.events]


def test_a_correction_labels_only_the_articles_that_bear_it_out(graph, kg, tmp_path):
    assert "No correction" in kg("corpus", "export", "--corrected", "-o", tmp_path / "none").stderr
    documents = [
        labelled(
            "early", 1, "Some |20=WORKERS| staff of |Norvane=EMPLOYER| |struck=Strike| in |Leeds=PLACE|."
        ),
        labelled(
            "late",
            2,
            "In |Leeds=PLACE|, |Norvane=EMPLOYER|'s |strike=Strike| of |9=WORKERS| days has 250 out.",
        ),
        labelled(
            "wrong",
            3,
            "|Dravon=EMPLOYER| said that the |walkout=Strike| at Halcyra hit |Riga=PLACE| and Cork.",
        ),
        labelled("clock", 4, "The |Tower=EMPLOYER| clock will |strike=Strike| again in |Porto=PLACE|."),
        labelled("one", 5, "Pilots of |Quarnby=EMPLOYER| |struck=Strike| in |Graz=PLACE|."),
        labelled("two", 6, "The |stoppage=Strike| at |Veltrana=EMPLOYER| closed |Turin=PLACE| airport."),
        labelled("untouched", 7, "Miners at |Gallorn=EMPLOYER| |downed tools=Strike| in |Durban=PLACE|."),
    ]
    (tmp_path / "found.jsonl").write_text("".join(json.dumps(one) + "\n" for one in documents))
    (domain := tmp_path / "strikes.toml").write_text(
        DOMAIN + 'date = "When."\nworkers = { description = "How many.", normaliser = "count" }'
    )
    stored = map(api.article, api.ingest_labelled(tmp_path / "found.jsonl", domain=domain).done)
    event = {article.id: article.templates[0]["event"] for article in stored}
    assert event["early"] == event["late"]
    api.set_values(event["late"], {"workers": 250})
    api.set_values(event["wrong"], {"employer": "Gallorn"})
    api.set_values(event["wrong"], {"employer": "halcyra", "place": "Cork"})
    api.hide(event["clock"])
    api.merge(event["one"], event["two"])
    api.undo(api.hide(event["untouched"]))

    result = kg("corpus", "export", "--corrected", "-o", output := tmp_path / "corrected.jsonl")
    assert "do not state the value that was set: 1 (early)" in result.stderr
    found = {document.id: document for document in read_corpus(output).documents}
    assert found.keys() == {"late", "wrong", "clock", "one", "two"}
    assert slots(found["late"]) == [{"employer": ["Norvane"], "place": ["Leeds"], "workers": ["250"]}]
    assert slots(found["wrong"]) == [{"employer": ["Halcyra"], "place": ["Cork"]}]
    assert (found["clock"].events, found["clock"].triggers, found["clock"].entities) == ((), (), ())
    assert found["one"].events[0].cluster == found["two"].events[0].cluster is not None
    assert {id for id, document in found.items() if document.is_corrected} == {"late", "wrong", "clock"}
    assert api.corrected_documents("strikes") == list(found.values())
    assert "one of strikes" in kg("corpus", "export", "--corrected", "--domain", "x", "-o", output).stderr


def test_an_export_needs_one_source(kg, tmp_path, news):
    for options in [], [news], [news, "--corrected"], ["--predictions", news]:
        assert "or else --corrected" in kg("corpus", "export", *options, "-o", tmp_path / "out").stderr
