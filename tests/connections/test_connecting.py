"""The connections in a real Neo4j, through every way in which events change."""

from kg.events import link
from kg.events.corrections import merge_events, set_values, split_event, undo_correction
from kg.graph import connect
from kg.related import find_related
from kg.reports.stored_records import store_records
from kg.search import search
from kg.stream.deleting import delete_articles
from kg.stream.jobs import reopen
from tests.connections.news import BREACHES, breach, disaster, linked
from tests.events.reports import DISASTERS, record, stored_events, write

RECALLED = "n.day + ' ' + toString(r.articles)"


def shared(graph):
    return sorted(row["name"] for row in graph.read("MATCH (n:KGShared) RETURN n.name AS name"))


def test_connections_follow_merges_splits_corrections_and_deletions(graph):
    old, older = ("Flood", "2020-05-01", "Vigo, Spain"), ("Flood", "2011-01-09", "Tui, Spain")
    news = [
        disaster("a", "Flood", "2031-03-03", "Lorca, Spain", old, url="https://one.example/a"),
        disaster("b", "Flood", "2031-03-03", "Lorca, Spain", old, older, url="https://two.example/b"),
        disaster("c", "Flood", "2031-06-03", "Springfield, Illinois", old),
        disaster("d", "Flood", "2031-09-03", "Springfield, Missouri"),
    ]
    keys = write(graph, *news, domain=DISASTERS, linked=False)
    assert shared(graph) == []  # workers leave this to the linker
    link(graph)
    ids = {name: id for (name, position), id in stored_events(graph).items() if not position}

    def connections():
        return linked(graph, "LOCATED_IN"), linked(graph, "REPORTED_BY"), linked(graph, "RECALLS", RECALLED)

    before = places, publishers, recalls = connections()
    assert places["a"] == ["Lorca", "Murcia", "Spain"]
    assert {"Springfield", "Illinois", "United States"} <= {*places["c"]}
    assert shared(graph).count("Springfield") == 2
    assert publishers == {"a": ["one.example", "two.example"], "c": ["wire"], "d": ["wire"]}
    assert recalls == {"a": ["2011-01-09 1", "2020-05-01 2"], "c": ["2020-05-01 1"]}
    chain = (
        "MATCH p = ({id: 'geonames:2514891'})-[:PART_OF*]->(:Country) RETURN [n IN nodes(p) | n.kind] AS k"
    )
    assert graph.read(chain) == [{"k": ["town", "region", "country"]}]

    merge = merge_events(graph, ids["a"], ids["c"])
    assert linked(graph, "RECALLS", RECALLED) == {"a": ["2011-01-09 1", "2020-05-01 3"]}
    assert linked(graph, "REPORTED_BY")["a"] == ["one.example", "two.example", "wire"]
    undo_correction(graph, merge)
    assert connections() == before

    split_event(graph, ids["a"], ["b"])
    assert linked(graph, "RECALLS", RECALLED)["a"] == ["2020-05-01 1"]
    assert linked(graph, "REPORTED_BY")["b"] == ["two.example"]
    set_values(graph, ids["d"], {"location": "Lorca, Spain"})
    assert linked(graph, "LOCATED_IN")["d"] == places["a"]
    assert "Missouri" not in shared(graph)

    graph.write("MATCH (n:Location {name: 'Vigo'}) CREATE (:Office)-[:IN]->(n)")
    delete_articles(graph, keys)
    assert shared(graph) == ["Galicia", "Pontevedra", "Spain", "Vigo"]


def test_actors_follow_aliases_and_a_new_reading(graph):
    news = [
        breach("a", "Norvane Foods Inc.", "the GlassMoth ransomware"),
        breach("b", "Norvane Foods", "malware"),
        breach("c", "NVF", "Moth2"),
    ]
    keys = write(graph, *news, domain=BREACHES)
    assert linked(graph, "INVOLVES", "r.role + ' ' + n.name") == {
        "a": ["tool GlassMoth", "victim Norvane Foods"],
        "b": ["victim Norvane Foods"],
        "c": ["tool Moth2", "victim NVF"],
    }
    aliased = BREACHES.changed(aliases={"Norvane Foods": ["nvf"]})
    write(graph, breach("d", "a bakery", "malware"), domain=aliased)
    assert linked(graph, "INVOLVES")["c"] == ["Moth2", "Norvane Foods"]

    story, template = news[2]
    reopen(graph, keys[2:], {BREACHES.name: "another model"})
    graph.write("MATCH (j:KGJob) SET j.wanted = null")  # `write` stands in for that model
    del template.slots["tool"]
    write(graph, (story, template), domain=aliased)
    assert shared(graph) == ["GlassMoth", "Norvane Foods", "wire"]


def test_an_aftershock_finds_its_main_shock_whichever_comes_first_or_goes(graph):
    def quake(id, day, magnitude, where="Lorca, Spain", **others):
        return disaster(id, "Earthquake", day, where, magnitude=magnitude, **others)

    def main_shocks():
        return linked(graph, "AFTERSHOCK_OF", "[n.magnitude, r.inferred]")

    later = (
        quake("later", "2031-03-25", 4.8, trigger="Aftershock"),
        quake("far", "2031-03-20", 5, "Vigo, Spain"),
    )
    write(graph, *later, quake("second", "2031-03-12", 6.0), domain=DISASTERS)
    assert main_shocks() == {"later": [[6.0, False]]}
    keys = write(graph, quake("first", "2031-03-03", 7.0), domain=DISASTERS)
    assert main_shocks() == {"later": [[7.0, False]], "second": [[7.0, True]]}
    delete_articles(graph, keys)
    assert main_shocks() == {"later": [[6.0, False]]}


def test_a_catalogues_events_are_connected_with_its_records_as_evidence(graph):
    main, after = record("main", magnitude=6.5), record("after", "2031-03-05T02:00:00Z", magnitude=5.0)
    store_records(graph, [main, after, record("small", "2031-03-06T02:00:00Z", magnitude=2.0)])
    link(graph)
    [found] = search(graph, "6.5 spain").events
    aftershock, small = find_related(graph, found.event.id).events
    assert aftershock.paths[0].pattern == "Earthquake <-aftershock of- Earthquake"
    assert [(step.sentence[:4], step.article) for step in small.paths[0].steps] == [("USGS", None)] * 2


def test_a_patient_pass_leaves_a_fresh_event_and_none_is_forgotten(graph):
    write(graph, breach("a", "Norvane Foods", "GlassMoth"), domain=BREACHES, linked=False)
    link(graph, patient=True)
    assert stored_events(graph) and shared(graph) == []
    link(graph)
    assert shared(graph) == ["GlassMoth", "Norvane Foods", "wire"]


def test_a_graph_of_format_1_is_connected_and_searchable_once_migrated(released_graph):
    with connect() as graph:
        unplaced = (
            "MATCH (e:KGEvent) WHERE e.country > '' AND NOT (e)-->(:Country {country: e.country}) RETURN e"
        )
        assert graph.read(unplaced) == []
        izmir = "MATCH (:KGEvent)-[:LOCATED_IN {named: true}]->(n {country: 'TR'}) RETURN n.id AS id"
        assert {"id": "geonames:311046"} in graph.read(izmir)
        assert linked(graph, "REPORTED_BY")
        found = search(graph, "izmir")
        assert found.articles
        assert found.events[0].event.countries == ["TR"]
