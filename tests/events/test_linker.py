"""The events in a real Neo4j: equal to their definition whatever happens, with values that can be traced."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kg.events import event_sources, link, list_events, read_event, waiting_reports
from kg.stream.articles import store_articles
from kg.stream.deleting import delete_articles, delete_domain
from tests.events.generated import SCORER, stream
from tests.events.reports import (
    DISASTERS,
    QUAKES,
    article,
    defined_groups,
    event,
    filler,
    quake,
    stored_events,
    stored_groups,
    write,
)
from tests.support.graphs import empty, picture


def events_in(graph):
    return [node for node in picture(graph) if node.startswith(("((['Event'", "((['KG', 'KGIdentity'"))]


@pytest.mark.parametrize(("seed", "learned"), [(1, None), (2, SCORER)])
def test_serial_reversed_and_concurrent_arrival_give_the_same_graph(graph, seed, learned):
    news = stream(seed, 24)

    def put(some, **options):
        write(graph, *some, domain=DISASTERS, learned=learned, **options)

    def serial():
        put(news, linked=False)
        link(graph, batch=2)

    def backwards():
        for start in reversed(range(0, len(news), 4)):
            put(news[start : start + 4])

    def concurrent():
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(put, (news[start::6] for start in range(6))))

    pictures = []
    for arrive in (serial, backwards, concurrent):
        empty(graph)
        arrive()
        assert stored_groups(graph) == defined_groups(news, DISASTERS, learned)
        pictures.append(picture(graph))
    assert pictures[1:] == pictures[:-1]


def test_deletions_and_new_rules_leave_the_events_of_what_remains(graph):
    news = stream(3, 30)
    keys = write(graph, *news[:-1], domain=DISASTERS)
    delete_articles(graph, keys[::2])
    assert stored_groups(graph) == defined_groups(news[1:-1:2], DISASTERS)
    ids = set(stored_events(graph).values())
    write(graph, news[-1], domain=DISASTERS, learned=SCORER)
    assert stored_groups(graph) == defined_groups(news[1::2], DISASTERS, SCORER)
    assert all(read_event(graph, id) for id in ids)
    after = events_in(graph)
    empty(graph)
    write(graph, *news[1::2], domain=DISASTERS, learned=SCORER)
    assert events_in(graph) == after != []
    delete_domain(graph, "disasters")
    assert graph.read("MATCH (n:KG&!(KGArticle|KGDeleted|KGFormat|KGBlock)) RETURN n") == []


def flood(id, day, **others):
    return article(id, f"2031-03-{day:02}"), event("Flood", None, "Lorca", **others)


def test_an_id_and_a_users_relationships_last_through_merges_and_revisions(graph):
    keys = write(graph, flood("late", 19), domain=DISASTERS) + write(
        graph, flood("early", 1), domain=DISASTERS
    )
    older, newer = (stored_events(graph)[id, 0] for id in ("late", "early"))
    graph.write("MATCH (e:Event) CREATE (:Appeal)-[:FOR {id: e.id}]->(e)-[:HAS]->(:Note)")
    keys += write(graph, flood("between", 10), domain=DISASTERS)
    assert [event.id for event in list_events(graph).events] == [older] == [read_event(graph, newer).event.id]
    assert len(event_sources(graph, newer)) == 3

    delete_articles(graph, keys[1:])
    revised = article("late", "2031-03-19", "Text number late is a report of its own, and says more.")
    store_articles(graph, [revised])
    link(graph)
    write(graph, (revised, event("Flood", None, "Murcia")), domain=DISASTERS)
    own = "MATCH (:Appeal)-[r:FOR]->(e) RETURN r.id, e.id, e.place, COUNT { (e)-->(:Note) }"
    assert sorted(map(tuple, map(dict.values, graph.read(own)))) == sorted(
        (was, older, "Murcia", 2) for was in (older, newer)
    )
    delete_articles(graph, keys[:1])
    assert graph.read("MATCH (n:KG&!(KGDeleted|KGFormat|KGBlock|KGRules|KGRevision)) RETURN n") == []


def test_reports_of_one_type_are_linked_whichever_domain_they_come_from(graph):
    write(graph, (article(1), quake(deaths=3)), domain=QUAKES)
    [before] = list_events(graph).events
    write(graph, (article(2, "2031-03-05"), quake(deaths=5)), domain=DISASTERS, learned=SCORER)
    [after] = list_events(graph).events
    assert (after.id, after.articles, after.values["deaths"][0].value) == (before.id, 2, 5)


def test_a_write_only_marks_work_and_waits_for_no_linker(graph):
    keys = write(graph, (article(1), quake()))
    with graph.session() as session, session.begin_transaction() as linker:
        linker.run("MATCH (b:KGBlock) SET b.sequence = b.sequence").consume()
        revised = article(1, text="Text number 1 is a report of its own, and says more.")
        assert write(graph, (revised, quake(deaths=2)), linked=False) == keys
        assert waiting_reports(graph) == 2


def test_late_reports_gather_while_new_ones_are_linked_at_once(graph, monkeypatch):
    monkeypatch.setattr("kg.events.linker._LEAST_REDONE", 2)
    monkeypatch.setattr("kg.events.linker._QUIET_MS", 60_000)
    write(graph, *(flood(day, day) for day in range(5, 10)), domain=DISASTERS)
    write(graph, flood("late", 1), flood("new", 11), domain=DISASTERS, linked=False)
    assert (link(graph, patient=True), ("new", 0) in stored_events(graph), link(graph)) == (1, True, 1)


def test_an_event_can_be_read_while_it_keeps_changing(graph):
    write(graph, flood("first", 28), domain=DISASTERS)
    [first] = list_events(graph).events

    def add():
        for day in reversed(range(10, 28)):
            write(graph, flood(day, day, deaths=day), domain=DISASTERS)

    with ThreadPoolExecutor(1) as pool:
        writing, seen = pool.submit(add), set()
        while not writing.done():
            seen.add(read_event(graph, first.id).event.articles)
            assert all(event.articles for event in list_events(graph).events)
        writing.result()
    assert len(seen) > 1


def test_an_undated_report_stands_apart_until_one_event_is_left(graph):
    write(graph, (article("undated", None), quake(None)))
    keys = [
        write(graph, (article(year, f"{year}-01-02"), quake(f"{year}-01-01")))[0]
        for year in (2028, 2029, 2030)
    ]
    for key in keys[:2]:
        assert read_event(graph, stored_events(graph)["undated", 0]).event.ambiguous
        delete_articles(graph, [key])
    [event] = list_events(graph).events
    assert (event.date, event.articles, event.ambiguous) == ("2030-01-01", 2, False)


def test_an_absurd_figure_does_not_stop_the_linker(graph):
    write(graph, (article(1), quake(deaths=10**400)), (article(2), quake(where="Lima", deaths=2**70)))
    assert {event.values["deaths"][0].value for event in list_events(graph).events} == {10**400, 2**70}


def test_an_event_keeps_its_toll_with_its_history_and_counts_copies_once(graph):
    wire = "Nine people died when a quake struck on Monday. It was felt across the whole region."
    write(
        graph,
        (article("first", "2031-03-03T20:00:00+01:00", wire), quake(magnitude=6.2, deaths=9)),
        (article("copy", "2031-03-09", f"Quake\n\n{wire}"), quake(magnitude=6.2, deaths=9)),
        (article("copy 2", "2031-03-09", f"Tremor\n\n{wire}"), quake(magnitude=6.2, deaths=9)),
        (article("high", "2031-03-04"), quake(deaths=filler(40, qualifier="at least"))),
        (article("revised", "2031-03-05"), quake(where="Spain", deaths=filler(31, status="revised"))),
        (
            article("vague", "2033-01-01"),
            quake("2033-01-01", "Lima"),
            quake("2031", magnitude=None, main=False, deaths=500),
        ),
    )
    _, event = list_events(graph).events
    assert (event.articles, event.sources, event.title) == (6, 4, "Magnitude 6.0 earthquake in Lorca, Spain")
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
