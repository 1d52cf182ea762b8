"""The events in a real Neo4j: equal to their definition whatever happens, with values that can be traced."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from kg.events import event_sources, link, list_events, read_event
from kg.stream.deleting import delete_articles
from tests.events.reports import article, defined_events, filler, quake, stored_events, write
from tests.support.graphs import empty, picture

QUAKES = st.builds(
    quake,
    st.sampled_from(["2031-03-02", "2031-03-03", "2031-03-04", "2031-03", "2031", None]),
    st.sampled_from(["Lorca", "Murcia", "Vigo", "Spain", None]),
    st.sampled_from([5.6, 5.9, 6.0, 6.3, None]),
    time=st.sampled_from([None, "18:47", "21:15"]),
    deaths=st.sampled_from([None, 2, 9]),
)
REPORTS = st.lists(
    st.tuples(st.sampled_from([None, "2031-03-04", "2031-03-20"]), st.lists(QUAKES, min_size=1, max_size=2)),
    min_size=8,
    max_size=14,
).map(
    lambda drawn: [
        (article(n, published), first, *(replace(other, main=False) for other in others))
        for n, (published, (first, *others)) in enumerate(drawn)
    ]
)
ON_THE_SERVER = settings(max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def events_in(graph):
    return [
        node
        for node in picture(graph)
        if node.startswith(("((['Event'", "((['KG', 'KGProfile'", "((['KG', 'KGSummary'"))
    ]


@ON_THE_SERVER
@given(REPORTS)
def test_serial_reversed_and_concurrent_arrival_give_the_same_graph(graph, reports):
    def at_once():
        write(graph, *reports)

    def serial():
        for report in reports:
            write(graph, report, linked=False)
        link(graph, batch=1)

    def backwards():
        for start in reversed(range(0, len(reports), 3)):
            write(graph, *reports[start : start + 3])

    def concurrent():
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda start: write(graph, *reports[start::4]), range(4)))

    pictures = []
    for arrive in (at_once, serial, backwards, concurrent):
        empty(graph)
        arrive()
        assert stored_events(graph) == defined_events(reports)
        pictures.append(picture(graph))
    assert pictures[1:] == pictures[:-1]


@ON_THE_SERVER
@given(REPORTS, QUAKES)
def test_corrections_and_deletions_leave_the_events_of_what_remains(graph, reports, corrected):
    empty(graph)
    keys = write(graph, *reports[::2]) + write(graph, *reports[1::2])
    ids = set(stored_events(graph).values())
    final = [(article(0, text="A corrected text."), corrected), *reports[1::2]]
    write(graph, final[0])
    assert all(read_event(graph, id) for id in ids)
    delete_articles(graph, keys[1 : len(reports[::2])])
    after = events_in(graph)
    assert stored_events(graph) == defined_events(final)
    empty(graph)
    write(graph, *final)
    assert events_in(graph) == after != []


def test_an_id_keeps_resolving_through_merges_and_corrections_until_its_articles_go(graph):
    keys = write(
        graph,
        (article(1), quake(magnitude=None)),
        (article(2), quake("2031-03-02", magnitude=None, time="03:10")),
    )
    ids = set(stored_events(graph).values())
    keys += write(graph, (article(3), quake(time="03:10")))
    write(graph, (article(3, text="It was stronger."), quake(magnitude=6.2, time="03:10")))
    [event] = list_events(graph).events
    assert event.id not in ids
    assert {read_event(graph, id).event.id for id in ids} == {event.id}
    assert [source.id for source in event_sources(graph, ids.pop())] != []
    delete_articles(graph, keys)
    assert graph.read("MATCH (n:KG&!(KGDeleted|KGFormat|KGLinker)) RETURN n") == []


def test_an_event_can_be_read_by_its_old_id_while_it_keeps_being_merged(graph):
    write(graph, (article("first"), quake()))
    [first] = list_events(graph).events

    def correct():
        for step in range(1, 40):
            write(
                graph, (article("first", text=f"Text {step}."), quake(magnitude=6 + step / 100)), linked=False
            )
            write(graph, (article("second", text=f"Text {-step}."), quake(magnitude=6 - step / 100)))

    write(graph, (article("third"), quake()))
    with ThreadPoolExecutor(1) as pool:
        writing, seen = pool.submit(correct), set()
        while not writing.done():
            seen.add(read_event(graph, first.id).event.id)
            assert all(event.articles for event in list_events(graph).events)
        writing.result()
    assert len(seen) > 1


def test_an_undated_report_stands_alone_until_one_event_is_left(graph):
    write(graph, (article("undated", None), quake(None)))
    keys = [write(graph, (article(year), quake(f"{year}-01-01")))[0] for year in (2028, 2029, 2030)]
    for key in keys[:2]:
        assert read_event(graph, stored_events(graph)["undated", 0]).event.ambiguous
        delete_articles(graph, [key])
    [event] = list_events(graph).events
    assert (event.date, event.articles, event.ambiguous) == ("2030-01-01", 2, False)


def test_an_absurd_figure_does_not_stop_the_linker(graph):
    write(graph, (article(1), quake(deaths=10**400)), (article(2), quake(where="Lima", deaths=2**70)))
    assert {event.values["deaths"][0].value for event in list_events(graph).events} == {10**400, 2**70}


def test_an_event_keeps_the_latest_toll_with_its_history_and_counts_copies_once(graph):
    wire = "Nine people died when a quake struck on Monday. It was felt across the whole region."
    write(
        graph,
        (article("first", "2031-03-03T20:00:00+01:00", wire), quake(magnitude=6.2, deaths=9)),
        (article("copy", "2031-03-09", f"Quake\n\n{wire}"), quake(magnitude=6.2, deaths=9)),
        (article("copy 2", "2031-03-09", f"Tremor\n\n{wire}"), quake(magnitude=6.2, deaths=9)),
        (article("high", "2031-03-04"), quake(deaths=filler(40, qualifier="at least"))),
        (article("revised", "2031-03-05"), quake(where="Spain", deaths=31)),
        (
            article("vague", "2033-01-01"),
            quake("2033-01-01", "Lima"),
            quake("2031", magnitude=None, main=False, deaths=500),
        ),
    )
    _, event = list_events(graph).events
    assert (event.articles, event.sources, event.title) == (6, 4, "Earthquake, magnitude 6.0, Lorca")
    assert [(v.value, v.sources) for v in event.values["magnitude"] + event.rivals["magnitude"]] == [
        (6, 2),
        (6.2, 1),
    ]
    assert (event.values["deaths"][0].value, "date" in event.rivals) == (31, False)
    detail = read_event(graph, event.id)
    assert [
        (step.published, step.value.label, step.evidence.article.id) for step in detail.history["deaths"]
    ] == [
        ("2031-03-03T19:00:00", "9", "first"),
        ("2031-03-04", "at least 40", "high"),
        ("2031-03-05", "31", "revised"),
    ]
    [evidence] = detail.slots["magnitude"][1].evidence
    assert (evidence.text, evidence.sentence) == ("Nine", "Nine people died when a quake struck on Monday.")
    sources = event_sources(graph, event.id)
    assert {s.id for s in sources if s.copy_of == sources[0].key} == {"copy", "copy 2"}
    assert graph.read("MATCH (e:Event {country: 'ES'}) RETURN e.magnitude, e.deaths") == [
        {"e.magnitude": 6, "e.deaths": 31}
    ]
