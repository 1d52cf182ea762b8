"""The files here are invented, in the layouts that their makers describe. None comes from a corpus."""

import json

import pytest

from extract.errors import InputError


def casie_span(text, quote, shift, **more):
    start = text.index(quote) + shift
    return {"startOffset": start, "endOffset": start + len(quote), "text": quote, **more}


@pytest.mark.parametrize("shift", [0, 1, 12])
def test_casie_gives_an_event_for_each_mention_at_repaired_offsets(read, events, counted, shift):
    text = "Thieves stole files. The theft may recur."
    files = casie_span(text, "files", shift, type="Data", role={"type": "Taken"})
    mentions = [
        {"subtype": "Breach", "realis": "Other", "nugget": casie_span(text, "The theft", shift)},
        {
            "subtype": "Breach",
            "realis": "Actual",
            "nugget": casie_span(text, "stole", shift),
            "argument": [files],
        },
    ]
    article = {
        "content": text,
        "info": {"date": "2031_03_4"},
        "cyberevent": {"hopper": [{"events": mentions}]},
    }
    corpus = read({"annotation/12.json": article})
    [document] = corpus.documents
    assert events(document) == [("Breach", ["stole"], {"Taken": ["files"]}), ("Breach", ["The theft"], {})]
    assert [(one.attributes["realis"], one.coref) for one in document.events] == [
        ("Actual", "h0"),
        ("Other", "h0"),
    ]
    assert (document.id, document.published) == ("12", "2031-03-04")
    assert counted(corpus, "moved") == (3 if shift else 0)


def test_a_missing_field_of_a_foreign_format_is_named(read):
    with pytest.raises(InputError, match=r"1\.json, line 1: cyberevent\.hopper\[0\]\.events: Field required"):
        read({"1.json": {"content": "", "cyberevent": {"hopper": [{}]}}})


def test_muc_templates_have_no_triggers_and_group_their_mentions(read, events):
    text = "business halted as the red front (rf) burnt a bus."
    template = {
        "incident_type": "arson",
        "PerpOrg": [[["red front", 23], ["rf", 34]]],
        "Target": [[["bus", 0]]] * 2,
    }
    [document] = read({"dev.json": [{"docid": "D-1", "doctext": text, "templates": [template]}]}).documents
    assert events(document) == [("arson", [], {"PerpOrg": ["red front", "rf"], "Target": ["bus", "bus"]})]
    assert document.triggers is None
    assert [(one.start, one.coref) for one in document.entities] == [
        (23, "c1"),
        (34, "c1"),
        (46, "c2"),
        (46, "c3"),
    ]


def test_a_quote_that_differs_only_in_letter_case_keeps_its_label(read, events):
    template = {"incident_type": "arson", "PerpOrg": [[["red front", 4]]]}
    corpus = read({"a.json": [{"docid": "D-1", "doctext": "THE RED FRONT STRUCK.", "templates": [template]}]})
    assert events(corpus.documents[0]) == [("arson", [], {"PerpOrg": ["RED FRONT"]})]


def jmee_sentence(id, type, role="Place"):
    event = {
        "event_type": type,
        "trigger": {"start": 0, "end": 1},
        "arguments": [{"role": role, "start": 2, "end": 3}],
    }
    return {
        "sentence_id": id,
        "sentence": "Riots (Cork).",
        "words": ["Riots", "-LRB-", "Cork", "-RRB-", "."],
        "golden-entity-mentions": [{"entity-type": "Gpe", "start": 2, "end": 3}],
        "golden-event-mentions": [event],
    }


def test_jmee_sentences_are_merged_across_files_in_their_order(read, events):
    first = [jmee_sentence("VOA_1.2_10", "Late"), jmee_sentence("VOA_1.2_9", "Early")]
    [document] = read({"a.json": json.dumps(first), "b.json": [jmee_sentence("VOA_1.2_9", "Also")]}).documents
    assert (document.id, document.text) == ("VOA_1.2", "Riots (Cork).\n\nRiots (Cork).")
    assert events(document) == [(type, ["Riots"], {"Place": ["Cork"]}) for type in ("Early", "Also", "Late")]
    assert len(document.entities) == 2


def test_crude_oil_news_has_one_spelling_in_both_parts(read, events):
    extra = {"event-event-relations": []}
    corpus = read(
        {
            "oil-up-3%.json": [jmee_sentence("x_0", "Civil-unrest", "Place2") | extra],
            "Test Set_ADJ/b.json": [jmee_sentence("y.txt_0", "CIVIL-UNREST", "PLACE") | extra],
        }
    )
    assert [(one.id, one.split) for one in corpus.documents] == [("oil-up-3%", None), ("b", "test")]
    assert [events(one) for one in corpus.documents] == [
        [("CIVIL-UNREST", ["Riots"], {"PLACE": ["Cork"]})]
    ] * 2


def oneie_window(**more):
    entities = [
        {"id": "a", "entity_type": "PER", "start": 0, "end": 1},
        {"id": "b", "entity_type": "PER", "start": 3, "end": 4},
    ]
    arguments = [{"entity_id": "a", "role": "Person"}, {"entity_id": "b", "role": "Other"}]
    return {
        "doc_id": "d",
        "tokens": ["Ines", "quit", ".", "She", "left"],
        "entity_mentions": entities,
        "event_mentions": [
            {"event_type": "Quit", "trigger": {"start": 1, "end": 2}, "arguments": arguments[:1]}
        ],
        "relation_mentions": [{"relation_type": "Is", "arguments": arguments}],
        **more,
    }


def test_textee_windows_join_into_a_document(read, events):
    [document] = read(
        {"a.json": [oneie_window(wnd_id=n, text="Ines quit. She left") for n in "01"]}
    ).documents
    assert document.text == "Ines quit. She left\n\nInes quit. She left"
    assert events(document) == [("Quit", ["quit"], {"Person": ["Ines"]})] * 2
    assert (len(document.entities), len(document.relations), document.sentences) == (4, 2, None)


def test_wikievents_text_is_rebuilt_from_its_sentences_with_coreference(read):
    sentences = [
        [[["Ines", 0, 4], ["quit", 5, 9], [".", 9, 10]], "Ines quit."],
        [[["She", 11, 14], ["left", 15, 19]], "She left"],
    ]
    [document] = read(
        {
            "dev.jsonl": [oneie_window(text="Ines quit.She left", sentences=sentences)],
            "coref/dev.jsonlines": [{"doc_key": "d", "clusters": [["a", "b"]]}],
        }
    ).documents
    assert (document.text, len(document.sentences)) == ("Ines quit.\n\nShe left", 2)
    assert [label.coref for label in document.entities] == ["c1", "c1"]


def test_token_offsets_past_the_sentence_are_refused(read):
    with pytest.raises(InputError, match="line 1: a label runs from token 3 to 4, but there are 2 tokens"):
        read({"a.jsonl": [oneie_window(tokens=["Ines", "quit"])]})


def test_the_csm_file_takes_the_trigger_type_from_its_graph(read, spans, counted):
    sentence = {
        "ID": 0,
        "sentence": ["Llueve", "en", "San", "Roque"],
        "BIO": ["B_t", "O", "I_LOC", "I_LOC"],
        "graph": [[["Cae", "V", "O"], "event_3", "event_3"], ["San", "LOC", "LOC"]],
    }
    corpus = read({"conll_data.json": json.dumps([sentence])})
    assert spans(corpus.documents[0]) == [("LOC", "San Roque")]
    assert spans(corpus.documents[0], "triggers") == [("event_3", "Llueve")]
    assert counted(corpus, "inside tag") == 1


SGM = "<DOC>\n<DATETIME>20310304 10:00</DATETIME>\n<TEXT>\nB&amp;Q fired its chief today.\n</TEXT>\n</DOC>"


def charseq(part, quote):
    start = "\n20310304 10:00\n\nB&amp;Q fired its chief today.".index(quote)
    return f'<{part}><charseq START="{start}" END="{start + len(quote) - 1}">{quote}</charseq></{part}>'


APF = f"""<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file><document DOCID="N.1">
<entity ID="E1" TYPE="ORG"><entity_mention ID="E1-1">{charseq("head", "B&amp;Q")}</entity_mention></entity>
<entity ID="E2" TYPE="PER">
<entity_mention ID="E2-1">{charseq("extent", "its chief")}{charseq("head", "chief")}</entity_mention></entity>
<timex2 ID="T1" VAL="2031-03-04">
<timex2_mention ID="T1-1">{charseq("extent", "today")}</timex2_mention></timex2>
<relation ID="R1" TYPE="ORG-AFF" SUBTYPE="Employment"><relation_mention ID="R1-1">
<relation_mention_argument REFID="E2-1" ROLE="Arg-1"/><relation_mention_argument REFID="E1-1" ROLE="Arg-2"/>
</relation_mention></relation>
<event ID="EV1" TYPE="Personnel" SUBTYPE="End-Position" POLARITY="Positive">
<event_mention ID="EV1-1">{charseq("anchor", "fired")}
<event_mention_argument REFID="E1-1" ROLE="Entity"/><event_mention_argument REFID="E2-1" ROLE="Person"/>
</event_mention></event>
</document></source_file>"""


def test_ace_offsets_skip_tags_and_count_escapes_and_the_last_pass_wins(read, events, spans, counted):
    corpus = read({"nw/timex2norm/N.1.sgm": SGM, "nw/timex2norm/N.1.apf.xml": APF, "nw/fp1/N.1.apf.xml": "<"})
    [document] = corpus.documents
    assert spans(document) == [("ORG", "B&Q"), ("PER", "chief"), ("TIME", "today")]
    assert events(document) == [
        ("Personnel:End-Position", ["fired"], {"Entity": ["B&Q"], "Person": ["chief"]})
    ]
    assert (document.id, document.published, document.entities[2].value) == (
        "N.1",
        "2031-03-04",
        "2031-03-04",
    )
    assert document.events[0].attributes == {"polarity": "Positive"}
    assert [(one.type, one.head) for one in document.relations] == [("ORG-AFF:Employment", "E2-1")]
    assert (counted(corpus, "Earlier passes"), counted(corpus, "moved")) == (1, 0)


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "never expanded"),
        (APF[:-9], "not valid APF"),
        (APF.replace(' TYPE="PER"', ""), "lacks TYPE"),
    ],
)
def test_bad_apf_is_refused(read, xml, message):
    with pytest.raises(InputError, match=message):
        read({"a.sgm": SGM, "a.apf.xml": xml})
