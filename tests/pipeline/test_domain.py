import pytest

from extract.documents import Document, Event, Label
from extract.domains.schema import PACKAGED, Domain
from extract.errors import InputError
from extract.readers.corpora.sample import sample_corpus
from extract.training.derive import derive_domain, with_repeats_labelled
from extract.training.material import prepare


@pytest.mark.parametrize("name", [path.parent.name for path in PACKAGED.glob("*/domain.toml")])
def test_packaged_domains_are_found_by_name(name):
    domain = Domain.read(name)
    assert domain.name == name
    assert domain.slots_accepting


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[events.Fire]\nslots = ['place']", r"events.Fire lists the slot 'place'"),
        (
            "[slots.place]\naccepts = ['LOC']\nnormaliser = 'town'",
            r"slots.place.normaliser: 'town' is not one of .*date",
        ),
        ("[[patterns]]\ntype = 'X'\nregex = '('", r"patterns\[0\].regex: not a regular expression"),
        ("[slots.place]\naccept = ['LOC']", r"slots.place.accepts: Field required"),
        ("name = ", r"is not TOML: .*line 1"),
        ("name = ''", "name is empty"),
        ("# to do", "it is empty"),
        (
            "[events]\nA.triggers = ['T']\nB.triggers = ['T']",
            "events.A and events.B both list the trigger 'T'",
        ),
        (
            "events.A.triggers = ['T']\n[[patterns]]\ntype = 't'\nregex = 'a'",
            "pattern's type 't'; in use are T",
        ),
        ("[events.A]\nsame = { size = 1 }", "same names 'size', which is not among its slots"),
        ("[events.A]\nsame = { size = -1 }", "same.size: Input should be greater than or equal to 0"),
    ],
)
def test_a_faulty_domain_file_names_the_field(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content + "\n")
    with pytest.raises(InputError, match=message):
        Domain.read(tmp_path / "mine.toml")


def test_a_file_called_domain_takes_its_folders_name(tmp_path):
    (tmp_path / "floods").mkdir()
    (tmp_path / "floods" / "domain.toml").write_text("[events.Flood]\n")
    assert Domain.read(tmp_path / "floods" / "domain.toml").name == "floods"


def test_a_derived_domain_has_the_corpus_events_and_slots():
    domain = derive_domain("sample", sample_corpus())
    assert set(domain.events) == {"Acquisition", "Appointment", "Flood", "Strike"}
    assert (domain.slots["location"].several, domain.slots["location"].normaliser) == (True, "place")
    assert (domain.slots["date"].several, domain.slots["date"].normaliser) == (False, "date")


def rules(documents, declared=None):
    return {
        name: event.same for name, event in prepare("c", documents, [], declared, 0).domain.events.items()
    }


def test_a_derived_domain_knows_an_event_by_its_date_and_its_usual_names():
    assert rules(sample_corpus()) == {
        "Acquisition": {"date": 1, "buyer": 0, "target": 0},
        "Appointment": {"date": 1, "appointee": 0, "employer": 0},
        "Flood": {"date": 1, "location": 25},
        "Strike": {"date": 1, "employer": 0, "location": 25},
    }


def test_no_rule_is_derived_for_declared_events_or_where_names_do_not_tell_events_apart():
    declared = Domain(name="d", events={"Flood": {"triggers": ["Flood"]}})
    assert rules(sample_corpus(), declared) == {"Flood": {}}
    twice = [document.model_copy(update={"events": document.events * 2}) for document in sample_corpus()]
    assert not any(rules(twice).values())


@pytest.mark.parametrize(("subject", "is_linked"), [("Oslo", True), ("4.5%", False), ("them", False)])
def test_a_derived_rule_needs_a_proper_name(subject, is_linked):
    documents = [
        Document(
            id=str(number),
            lang="en",
            text=f"{subject} rose Monday, report {number} says.",
            entities=(Label(id="s", type="X", start=0, end=4), Label(id="d", type="Date", start=10, end=16)),
            triggers=(Label(id="t", type="Rise", start=5, end=9),),
        )
        for number in range(8)
    ]
    assert rules(documents) == {"Rise": {"date": 1, "x": 0} if is_linked else {}}


def test_fillers_of_a_template_without_triggers_are_labelled_wherever_they_stand():
    document = Document(
        id="a",
        text="rebels fired. the rebels left. rebelsville slept.",
        entities=(Label(id="e", type="Perp", start=0, end=6),),
        events=(Event(type="attack", slots={"perp": ("e",)}),),
    )
    labelled = with_repeats_labelled(document)
    assert [(entity.start, entity.end) for entity in labelled.entities] == [(0, 6), (18, 24)]
    assert len(labelled.events[0].slots["perp"]) == 2


def test_a_domain_file_without_events_takes_the_corpus_triggers(tmp_path):
    (tmp_path / "cues.toml").write_text('[cues]\nwater = "rain river"\n')
    domain = prepare("sample", sample_corpus()[:20], [], Domain.read(tmp_path / "cues.toml"), 0).domain
    assert domain.event_of_trigger["Flood"] == "Flood"
