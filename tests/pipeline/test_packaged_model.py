"""The packaged model, on model-written earthquake news, however it is saved or asked for."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import unicodedata

import pytest

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError, KgError
from extract.pipeline.model import DEFAULT_MODEL, Model
from extract.pipeline.run import extract

ENGLISH = """Strong earthquake kills 12 in southern Peru

A magnitude 6.8 earthquake struck 73 km north of Arequipa on Tuesday, killing at least 12 people and \
injuring 1,250 others, officials said. The quake hit at 6:40 p.m. local time, at a depth of 20 miles, with \
its epicentre at 15.74°S, 71.54°W.

In 2007, a magnitude 8.0 earthquake killed 595 people near Pisco."""
FRENCH = """Séisme meurtrier en Grèce

Un séisme de magnitude 5,9 a frappé la Crète dans la nuit de lundi à mardi, à 3h28 locales (01h28 GMT), \
faisant trois morts et 2 400 blessés, ont annoncé les autorités. Son foyer a été localisé à 10 km de \
profondeur."""
SPANISH = "Un sismo de magnitud 6,1 sacudió Oaxaca el martes y dejó al menos cuatro muertos, según la radio."
WEDNESDAY = "2031-03-05"


def values(template):
    return {slot: fillers[0].value for slot, fillers in template.slots.items() if slot != "location"}


def test_an_english_article_fills_all_nine_slots_and_keeps_a_past_quake_apart(templates):
    main, past = templates(ENGLISH, published=WEDNESDAY)
    assert (main.main, past.main) == (True, False)
    assert main.triggers[0].text in ("earthquake", "quake")
    assert values(main) == {
        "date": "2031-03-04",
        "time": "18:40",
        "magnitude": 6.8,
        "coordinates": {"latitude": -15.74, "longitude": -71.54},
        "depth": pytest.approx(32.2, abs=0.05),
        "deaths": 12,
        "injured": 1250,
    }
    assert main.slots["deaths"][0].details["qualifier"] == "at least"
    places = {filler.text: filler for filler in main.slots["location"]}
    assert set(places) == {"Arequipa", "Peru"}
    assert places["Arequipa"].value["latitude"] == pytest.approx(-15.74, abs=0.05)
    assert values(past) == {"date": "2007", "magnitude": 8.0, "deaths": 595}


def test_a_french_article_is_detected_and_normalised(templates):
    [main] = templates(FRENCH, published=WEDNESDAY)
    found = values(main)
    assert found.pop("time") in ("03:28", "01:28")
    assert found == {"date": "2031-03-04", "magnitude": 5.9, "depth": 10, "deaths": 3, "injured": 2400}
    assert main.slots["time"][0].details["utc"].startswith("2031-03-04T01:28")


def test_a_spanish_flash_without_a_publication_date_has_a_null_date(templates):
    [main] = templates(SPANISH)
    assert values(main) == {"date": None, "magnitude": 6.1, "deaths": 4}


def test_a_bare_headline_gives_a_template(templates):
    [main] = templates("Magnitude 5.4 earthquake shakes Crete")
    assert (values(main), main.slots["location"][0].value["country"]) == ({"magnitude": 5.4}, "GR")


@pytest.mark.parametrize("label", ["UPDATE 3-", "RT @desk_one: ", "09:41 | ", "FACTBOX-"])
@pytest.mark.parametrize("flash", ["Strong 6.9 earthquake hits southern Chile, at least 4 dead", SPANISH])
def test_a_wires_label_before_a_flash_changes_no_value(templates, label, flash):
    [labelled], [bare] = templates(label + flash), templates(flash)
    assert values(labelled) == values(bare)


@pytest.mark.parametrize(
    "text",
    [
        "The resignation on Monday was a political earthquake for the governing party in Ottawa.",
        "Two late goals from a teenage substitute earned the Earthquakes a draw in Vancouver.",
        "Schools in Lima will hold an earthquake drill on Friday, simulating a magnitude 8.0 quake.",
        "The council approved a stricter earthquake building code for Wellington on Thursday.",
        "A bus crash killed 14 people and injured 30 in northern Italy on Tuesday, officials said.",
        "Sa défaite dimanche à Marseille est un véritable séisme politique pour le parti.",
        "",
        " \n\u200b",
    ],
)
def test_no_template_where_no_hazard_is_reported(templates, text):
    assert templates(text) == ()


def quotes(events):
    fillers = [filler for event in events for fillers in event.slots.values() for filler in fillers]
    others = [other for filler in fillers for other in (*filler.mentions, *filler.alternatives)]
    return [*fillers, *others, *(trigger for event in events for trigger in event.triggers)]


@pytest.mark.parametrize("text", [ENGLISH, FRENCH])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: "\n\n".join(textwrap.fill(p, 60, break_on_hyphens=False) for p in text.split("\n\n")),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff" + text.replace("e", "e\u200b").replace(" ", "\u00a0"),
        lambda text: "🚨 " + text.replace("\n\n", " ⚠️\n\n🌍 "),
    ],
    ids=["crlf", "single breaks", "wrapped", "decomposed", "invisible", "emoji"],
)
def test_how_a_text_was_saved_changes_only_the_offsets(templates, text, saved):
    found, clean = (templates(form, published=WEDNESDAY) for form in (saved(text), text))
    assert list(map(values, found)) == list(map(values, clean))
    assert [quote.confidence for quote in quotes(found)] == [quote.confidence for quote in quotes(clean)]
    assert all(saved(text)[quote.start : quote.end] == quote.text for quote in quotes(found))


def test_offsets_count_an_emoji_as_one(templates):
    text = "🚨🌍 " + SPANISH
    assert templates(text)[0].slots["magnitude"][0].start == text.index("6,1")


def test_an_event_in_the_last_line_of_twenty_thousand_words_is_found(templates):
    filler = "The committee then turned to the budget for parks and libraries.\n\n" * 1820
    [main] = templates(filler + "A magnitude 6.3 earthquake struck Lorca on Monday, killing nine people.")
    assert values(main) == {"date": None, "magnitude": 6.3, "deaths": 9}


def test_an_article_past_the_limit_is_refused(hazards):
    with pytest.raises(InputError, match="the limit is 1,000,000"):
        extract(hazards, Article(text="a" * (MAX_CHARACTERS + 1)))


def test_another_language_is_reported_and_not_read(hazards):
    text = (
        "Ein Erdbeben der Stärke 6,1 hat am Dienstag die Insel Kreta erschüttert, teilten die Behörden mit."
    )
    extraction = extract(hazards, Article(text=text))
    assert (extraction.lang, extraction.events) == ("de", ())
    assert extraction.skipped == "the hazards model reads en, es, fr, not de"


@pytest.mark.parametrize("segmenter", ["words", "cues", "paragraphs", "none"])
@pytest.mark.parametrize(
    "strategy", ["hybrid", "heuristic", "confidence", "pagerank", "weighted-pagerank", "vote"]
)
def test_every_strategy_of_the_paper_fills_a_simple_article(hazards, segmenter, strategy):
    [main] = extract(hazards.using(segmenter, strategy), Article(text=SPANISH)).events
    assert values(main) == {"date": None, "magnitude": 6.1, "deaths": 4}


def test_explain_shows_segments_candidates_and_reasons(kg):
    [record] = map(
        json.loads, kg("extract", "-", "--explain", "--format", "jsonl", input=ENGLISH).stdout.splitlines()
    )
    explanation = record["explanation"]
    assert [sentence["segment"] for sentence in explanation["sentences"]] == ["main"] * 3 + ["secondary"]
    winner = explanation["events"][0]["magnitude"][0]
    assert (winner["text"], winner["chosen"]) == ("6.8", True)
    assert winner["why"][0] in kg("extract", "-", "--explain", input=ENGLISH).stdout


def test_csv_has_a_row_for_each_filler_and_no_formula(kg):
    line = json.dumps({"id": "=cmd()", "text": SPANISH})
    assert (
        '\'=cmd(),1,Earthquake,true,magnitude,"6,1",21,24,6.1,'
        in kg("extract", "-", "--format", "csv", input=line).stdout
    )


def test_output_is_utf8_in_an_ascii_locale():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "kg", "extract", "-", "--format", "csv"]
    result = subprocess.run(command, input=FRENCH.encode(), capture_output=True, env=os.environ | locale)
    assert "Crète" in result.stdout.decode(), result.stderr


def test_extracting_imports_no_training_library_and_no_driver():
    script = (
        "import sys; from kg.cli import main; main(['extract', '-'], standalone_mode=False); "
        "sys.exit(str({'torch', 'sklearn', 'spacy', 'neo4j', 'celery'} & set(sys.modules) or '') or None)"
    )
    result = subprocess.run([sys.executable, "-c", script], input=ENGLISH, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Arequipa" in result.stdout


def test_the_packaged_model_is_at_most_60_mb():
    assert sum(path.stat().st_size for path in DEFAULT_MODEL.rglob("*")) <= 60_000_000


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tagger.onnx", "cut short", r"tagger\.onnx is missing or damaged"),
        ("model.json", "{", r"model\.json is damaged"),
        ("model.json", '{"format": 99}', "has model format 99"),
    ],
)
def test_a_damaged_or_newer_model_is_refused_in_one_line(tmp_path, file, content, message):
    (shutil.copytree(DEFAULT_MODEL, tmp_path / "model") / file).write_text(content)
    with pytest.raises(KgError, match=message):
        Model.load(tmp_path / "model")
