"""From a reply's quotes to labels with offsets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.documents import Article
from extract.domains.schema import Domain
from extract.labelling.placing import labelled_document, place
from extract.labelling.replies import Reply
from extract.labelling.requests import Task
from extract.readers.corpora.formats.native import problems
from tests.labelling.servers import mention, reply

STRIKES = Domain.model_validate(
    {
        "name": "strikes",
        "events": {
            "Strike": {"description": "A strike.", "triggers": ["Strike"], "slots": ["employer", "place"]},
            "Lockout": {"description": "A lockout.", "triggers": ["Lockout"]},
        },
        "slots": {"employer": {"accepts": ["FIRM"]}, "place": {"accepts": ["TOWN"]}},
    }
)


def placed(text, *mentions, domain=STRIKES, **others):
    [request] = Task(domain).requests(Article(text=text))
    return place(Reply.parse(reply(*mentions, **others)), request.passage, domain)


def document(text, *mentions, domain=STRIKES, **others):
    parts = [placed(text, *mentions, domain=domain, **others)]
    return labelled_document(Article(text=text), "a", parts, domain)


def marked(text, *mentions, **others):
    found = document(text, *mentions, **others)
    for label in sorted((*found.entities, *found.triggers), key=lambda label: -label.start):
        text = f"{text[: label.start]}[{text[label.start : label.end]}]{text[label.end :]}"
    return text


@pytest.mark.parametrize(
    ("expected", "sentence", "quote"),
    [
        ("Leeds was calm, but in [Leeds] staff [struck].", 0, "Leeds"),
        ("[Leeds] was calm, but in Leeds staff [struck].", 0, "Leeds#1"),
        ("Leeds was calm. [Leeds] staff [struck].", 1, "Leeds"),
        ("It was calm. [Leeds] staff [struck].", 0, "Leeds"),
        ("It was calm. [Leeds] staff [struck].", 41, "Leeds"),
        ("In the [US], staff like us [struck].", 0, "US"),
        ("Yorkshire staff [struck].", 0, "York"),
        ("Staff [struck] at [Dock #2].", 0, "Dock #2"),
        ("Staff [struck] in [L’Haÿ–les\u00a0Roses].", 0, "l'Hay-les Roses"),
        ("😀 <b>Staff</b> [struck] in [Rock &amp; Ford].", 0, "Rock & Ford"),
        ("Staff [struck] in [Malmo\u0308].", 0, "Malmö"),
        ("Staff [struck]. Leeds is far. Leeds is large.", 0, "Leeds"),
    ],
)
def test_a_quote_is_found_where_it_is_meant_or_not_at_all(expected, sentence, quote):
    text = expected.replace("[", "").replace("]", "")
    assert marked(text, mention(sentence, "struck", place=quote)) == expected


def test_one_word_twice_in_a_sentence_is_two_triggers():
    assert marked("A strike and a strike.", *[mention(0, "strike")] * 2) == "A [strike] and a [strike]."


def test_what_is_not_in_the_text_or_the_domain_is_dropped_and_counted():
    found = placed(
        "Staff struck in Leeds. Prices rose in Riga.",
        mention(0, "struck", place="Leeds", employer="Norvane", union="Staff"),
        mention(1, "rose", type="Inflation"),
        mention(1, "walked out", "other1", place="Riga"),
    )
    assert sorted((words, reason.partition("because ")[2]) for reason, words in found.dropped) == [
        ("Norvane", "they do not stand in the text"),
        ("Riga", "their event has no trigger"),
        ("Staff", "the domain has no such type or slot"),
        ("rose", "the domain has no such type or slot"),
        ("walked out", "they do not stand in the text"),
    ]
    assert not found.is_sound


def test_mentions_make_one_main_event_and_others_with_their_sentences():
    found = document(
        "Staff struck. It hit Norvane. Talks go on. Riga had a strike. A lockout began. It rained.",
        mention(3, "strike", "other1", place="Riga"),
        mention(0, "struck"),
        mention(1, "", employer="Norvane"),
        mention(4, "lockout", type="Lockout"),
        main_sentences=[2, 99],
    )
    assert [(event.type, event.main, list(event.slots)) for event in found.events] == [
        ("Strike", True, ["employer"]),
        ("Strike", False, ["place"]),
        ("Lockout", False, []),
    ]
    assert [one.segment for one in found.sentences] == [*["main"] * 3, *["secondary"] * 2, "background"]


def test_each_mention_can_be_an_event_with_its_own_attributes():
    domain = STRIKES.changed(event_per_mention=True, attributes={"state": {"on": "", "off": ""}})
    text, first = "Staff struck. The strike ended.", mention(0, "struck") | {"state": "on"}
    found = document(text, first, mention(1, "strike") | {"state": "off"}, domain=domain)
    assert [(one.main, one.attributes["state"]) for one in found.events] == [(False, "on"), (False, "off")]
    assert (found.sentences, found.unlabelled) == (None, ())
    assert document(text, first | {"state": ["odd"]}, domain=domain).unlabelled == ("state",)


def test_no_event_is_a_label_too():
    found = document("It rained.")
    assert (found.entities, found.triggers, found.events) == ((), (), ())


@pytest.mark.parametrize("form", ["```json\n%s\n```", "<think>{Hm}</think>%s", "Here it is: %s Done."])
def test_talk_around_a_reply_is_passed_over(form):
    assert Reply.parse(form % reply(mention(0, "struck"))).mentions[0].trigger == "struck"


@pytest.mark.parametrize("content", ["", "No.", "{}", '{"mentions": [{"sentence": 0', '{"mentions": [3]}'])
def test_a_garbled_reply_is_not_taken_for_no_event(content):
    assert Reply.parse(content) is None


WORDS = st.lists(st.sampled_from(["a", "B", "é", ".", " ", "\n", "&amp;", "<p>", "#1", "😀"])).map("".join)


@given(WORDS, st.lists(st.tuples(st.integers(-1, 3), WORDS, WORDS), max_size=4))
def test_any_reply_gives_a_sound_document(text, quotes):
    mentions = [mention(sentence, trigger, place=town) for sentence, trigger, town in quotes]
    assert not list(problems(document(f"a {text}", *mentions)))
