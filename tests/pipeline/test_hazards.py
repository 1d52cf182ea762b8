"""The packaged model on all six hazards, in model-written articles that it was not trained on."""

import json
from collections import Counter
from pathlib import Path

import pytest

from extract.documents import Article
from extract.pipeline.folder import file_digest
from extract.pipeline.run import extract
from scripts.hazard_corpus import OWN_DATA
from scripts.marked_items import read_items

HELD_OUT = Path(__file__).with_name("model_written_hazards.txt")
WEDNESDAY = "2031-03-05"


def main_event(events):
    return next((event for event in events if event.main), None)


def news_type(event):
    return event.type if event and event.attributes["recency"] == "now" else None


def values(template):
    return {slot: fillers[0].value for slot, fillers in template.slots.items()}


def test_the_held_out_articles_are_not_among_the_training_data():
    taught = {document.text for path in OWN_DATA.glob("*.txt") for document in read_items(path)}
    assert taught.isdisjoint(document.text for document in read_items(HELD_OUT))


def test_news_types_and_slots_stay_above_their_floors(hazards):
    documents, counts = read_items(HELD_OUT), Counter()
    for document in documents:
        wanted, said = main_event(document.events), main_event(extract(hazards, document).events)
        counts["right news"] += news_type(wanted) == news_type(said)
        if wanted:
            labels, slots = {label.id: label for label in document.entities}, said.slots if said else {}
            counts["slots"] += len(wanted.slots) + len(slots)
            for slot, (filler, *_) in slots.items():
                spans = [labels[id] for id in wanted.slots.get(slot, ())]
                counts["right slots"] += any(s.start < filler.end and filler.start < s.end for s in spans)
    assert counts["right news"] / len(documents) >= 0.9
    assert 2 * counts["right slots"] / counts["slots"] >= 0.9


def test_wind_area_and_damage_are_typed_values(templates):
    [storm] = templates(
        "Hurricane Talia hit Belize on Monday with winds of 100 mph, causing $2 billion in damage."
    )
    assert (values(storm)["wind"], values(storm)["damage"]) == (pytest.approx(160.9, abs=0.1), 2e9)
    assert storm.slots["damage"][0].details["currency"] == "USD"
    [fire] = templates("Un incendio forestal ha quemado 12 kilómetros cuadrados cerca de Ávila.")
    assert values(fire)["area"] == 1200


@pytest.mark.parametrize(
    "text",
    [
        "Chile held a service on Monday for the tenth anniversary of the earthquake that killed 320 people.",
        "Un an après les inondations qui ont fait 14 morts, Trèbes se souvient.",
        "Se cumplen cinco años del huracán Talia, que dejó 80 muertos en Honduras.",
    ],
)
def test_an_anniversary_is_no_news(templates, text):
    assert news_type(main_event(templates(text, published=WEDNESDAY))) is None


@pytest.mark.parametrize(
    ("sentence", "deaths"),
    [
        ("Nobody was killed.", 0),
        ("As many as 400 people are feared dead.", None),
        ("It killed 61 people, including nine children.", 61),
        ("It killed half a million people.", 500_000),
        ("The ministry cut the death toll from 90 to 74.", 74),
    ],
)
def test_the_toll_is_the_whole_and_actual_count(templates, sentence, deaths):
    [main] = templates(f"A landslide buried a village in Peru on Monday. {sentence}", published=WEDNESDAY)
    assert values(main).get("deaths") == deaths


def test_a_separate_title_is_read_and_its_fillers_say_so(hazards, kg):
    article = Article(
        title="Magnitude 6.1 quake kills 52 in Peru",
        text="Rescuers reached Ayacucho on Tuesday, where the earthquake injured 130 people.",
    )
    extraction = extract(hazards, article)
    fillers = {slot: found[0] for slot, found in extraction.events[0].slots.items()}
    assert [(fillers[slot].value, fillers[slot].field) for slot in ("magnitude", "deaths", "injured")] == [
        (6.1, "title"),
        (52, "title"),
        (130, "text"),
    ]
    assert all(getattr(article, f.field)[f.start : f.end] == f.text for f in fillers.values())
    assert extraction.segments == ((0, len(article.text), "main"),)
    printed = kg("extract", "-", "--format", "jsonl", "--explain", input=article.model_dump_json()).stdout
    slots = json.loads(printed)["events"][0]["slots"]
    assert (slots["deaths"][0]["field"], "field" in slots["injured"][0]) == ("title", False)


def test_a_title_that_opens_the_text_is_read_once(templates):
    title = "Floods kill 12 in Kenya"
    [main] = templates(f"{title}\n\nRivers burst their banks on Monday.", title=title)
    assert [(quote.field, quote.start) for quote in main.triggers] == [("text", 0)]


def test_a_long_article_on_another_subject_is_not_tagged(hazards, monkeypatch):
    monkeypatch.setattr(hazards.tagger, "tag", lambda *_: pytest.fail("it was tagged"))
    extraction = extract(hazards, Article(text="The council turned to the budget for its libraries. " * 20))
    assert (extraction.events, extraction.skipped) == ((), None)


def test_the_model_records_the_hash_of_each_data_file(hazards):
    recorded = hazards.manifest.training["data"]
    own = {f"training_data/hazards/{p.name}": file_digest(p) for p in OWN_DATA.iterdir() if p.suffix != ".md"}
    assert own.items() < recorded.items()
    assert {"hazards/train.jsonl", "quakes/train.jsonl"} < recorded.keys()
