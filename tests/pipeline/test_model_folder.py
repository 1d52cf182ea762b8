"""Stored models keep opening, and read their features by name."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from extract.documents import Article
from extract.domains.schema import Domain
from extract.errors import KgError
from extract.pipeline.folder import MANIFEST, STAGES, Stages, file_digest, read_folder
from extract.pipeline.migrations import migrate
from extract.pipeline.model import Model
from extract.pipeline.records.events import Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tags import Tags
from extract.pipeline.run import extract
from extract.pipeline.tagging.tagger import CONFIG

RELEASED = Path(__file__).parents[1] / "released_model"
NEWS = [Article.model_validate_json(line) for line in (RELEASED / "news.jsonl").read_bytes().splitlines()]


def outputs(model):
    return [extract(model, article).as_json() for article in NEWS]


def choices(extractions):
    """What a model decides, without the values, whose reading may improve."""
    events = [event for extraction in extractions for event in extraction["events"]]
    quotes = [
        (at, slot, quote)
        for at, event in enumerate(events)
        for slot, found in ({"trigger": event["triggers"]} | event["slots"]).items()
        for quote in found
    ]
    return (
        [(event["type"], event["main"], event["attributes"]) for event in events],
        [(at, slot, quote["start"], quote["end"], quote["type"]) for at, slot, quote in quotes],
        [found["confidence"] for found in [*events, *(quote for *_, quote in quotes)]],
    )


@pytest.fixture
def rewritten(tmp_path):
    """Loads the released model after writing it in today's format, with some changes to its JSON."""

    def load(change=lambda domain, stages: None):
        folder = shutil.copytree(RELEASED / "model", tmp_path / "model", dirs_exist_ok=True)
        stored = read_folder(folder)
        manifest, stages = stored.manifest.model_dump(), stored.stages.model_dump()
        change(manifest["domain"], stages)
        (folder / STAGES).write_text(json.dumps(stages))
        (folder / CONFIG).write_text(stored.tagger.model_dump_json(), "utf-8")
        manifest["files"] = {name: file_digest(folder / name) for name in manifest["files"]}
        (folder / MANIFEST).write_text(json.dumps(manifest))
        return Model.load(folder)

    return load


def test_a_model_of_format_1_decides_as_the_code_that_wrote_it_did():
    expected = choices(map(json.loads, (RELEASED / "expected.jsonl").read_bytes().splitlines()))
    events, quotes, confidences = choices(outputs(Model.load(RELEASED / "model")))
    assert (events, quotes) == expected[:2]
    assert confidences == pytest.approx(expected[2], abs=0.01)


def test_an_old_model_opens_in_a_read_only_folder_and_keeps_its_files_and_its_digest(tmp_path):
    folder = shutil.copytree(RELEASED / "model", tmp_path / "model")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for path in *before, folder:
        path.chmod(0o555)
    model = Model.load(folder)
    folder.chmod(0o755)
    assert (model.manifest.format, model.digest) == (2, file_digest(RELEASED / "model" / MANIFEST)[:16])
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_old_classifier_that_met_only_one_answer_still_gives_it():
    files = {
        name: json.loads((RELEASED / "model" / name).read_bytes()) for name in (MANIFEST, CONFIG, STAGES)
    }
    files[STAGES]["proposer"]["articles"]["forest"] = {"bias": 3.0, "slopes": [0.0], "leaves": []}
    migrate(files, 1)
    trees = Stages.model_validate(files[STAGES]).proposer.event_types.trees
    assert trees.logits({"words": np.array([-9.0, 9.0])}).tolist() == [3, 3]


def test_reordering_cues_and_slots_or_adding_a_group_changes_nothing(rewritten):
    def reorder(domain, stages):
        domain["cues"] = {"unheard of": "xyzzy"} | dict(reversed(domain["cues"].items()))
        domain["slots"] = dict(reversed(domain["slots"].items()))

    assert outputs(rewritten(reorder)) == outputs(Model.load(RELEASED / "model"))


def test_a_word_of_two_cue_groups_has_one_group_in_any_order():
    cues = {"price": "damage cost", "harm": "damage"}
    domains = (Domain(name="d", cues=dict(order)) for order in (cues.items(), reversed(cues.items())))
    assert {domain.cue_group("damage") for domain in domains} == {"harm"}


@pytest.mark.parametrize(
    ("stage", "classifier"), [("ranker", "classifier"), ("proposer", "triggers"), ("proposer", "event_types")]
)
def test_a_model_that_reads_an_unknown_feature_is_refused_on_loading(rewritten, stage, classifier):
    def rename(domain, stages):
        stages[stage][classifier]["trees"]["names"][1] = "of_a_later_version"

    with pytest.raises(KgError, match=r"reads the feature 'of_a_later_version'.* Upgrade kg"):
        rewritten(rename)


def test_a_model_whose_domain_lost_a_cue_group_is_refused_on_loading(rewritten):
    with pytest.raises(KgError, match="reads the feature 'tokens_after_cue: harm'"):
        rewritten(lambda domain, stages: domain["cues"].pop("harm"))


def test_the_tagger_and_the_proposer_can_be_replaced():
    model = Model.load(RELEASED / "model")

    class NoPlaces:
        def tag(self, text, matches):
            return Tags([m for m in model.tagger.tag(text, matches).mentions if m.type != "LOCATION"])

    class AlwaysAFlood:
        distinctive = ()

        def propose(self, article, segments):
            return [Proposal("Flood", True, 0.75, {}, {})]

    [event] = extract(replace(model, tagger=NoPlaces(), proposer=AlwaysAFlood()), NEWS[0]).events
    assert (event.type, event.confidence) == ("Flood", 0.75)
    assert "evacuated" in event.slots and "location" not in event.slots


def test_a_mention_that_no_tagger_read_has_no_beliefs_to_fall_back_on():
    with pytest.raises(ValueError, match="No tagger has read"):
        _ = Mention("LOCATION", False, 0, 1).beliefs
