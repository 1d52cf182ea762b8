"""Related events, search, the stored articles' network and the Browser recipes, on one graph."""

import csv
import json

import pytest

from extract.errors import InputError
from kg import api
from kg.events.corrections import hide_event, undo_correction
from kg.graph import connect
from kg.related import find_related, walks
from kg.search import search
from kg.stream.articles import store_articles
from tests.connections.news import BREACHES, breach, disaster
from tests.events.reports import DISASTERS, article, stored_events, write
from tests.network.guide import QUERIES
from tests.support.graphs import empty

TEXTS = {
    "fr": "Rien à signaler. Un SÉISME a frappé l’île d’Haïti, près de l'Asile.",
    "es": "Las inundaciones de A\u0301vila dan\u0303aron 6.4 km de vías.",
    "en": "Haiti's ports reopened after evacuations (and/or closures) in New Town.",
}


@pytest.fixture(scope="module")
def graph(servers):
    old = ("Flood", "2020-05-01", "Lima, Peru")
    times = {"published": "2031-03-03T10:00:00+02:00"}, {"published": "2031-03-03T09:00:00+00:00"}
    disasters = [
        disaster(
            "flood", "Flood", "2031-03-03", "Lorca, Spain", old, url="https://quick.example/1", **times[0]
        ),
        disaster("flood-2", "Flood", "2031-03-03", "Lorca, Spain", url="https://slow.example/1", **times[1]),
        disaster("same-town", "Wildfire", "2031-08-03", "Lorca, Spain"),
        disaster("same-region", "Storm", "2031-11-03", "Cartagena, Spain", name="Storm Berta"),
        disaster("same-country", "Wildfire", "2031-03-04", "Vigo, Spain"),
        disaster("illinois", "Flood", "2031-06-03", "Springfield, Illinois"),
        disaster("missouri", "Flood", "2031-09-03", "Springfield, Missouri"),
    ]
    breaches = [
        breach("start", "Norvane Foods Inc.", "GlassMoth", "2031-03-04"),
        breach("rare", "Norvane Foods", "Tinwasp", "2031-01-01"),
        breach("partner", "Quill Bank", "Tinwasp"),
        *(breach(f"hub-{day}", f"Shop N{day}", "GlassMoth", f"2031-03-0{day}") for day in range(1, 9)),
    ]
    with connect() as graph:
        empty(graph)
        write(graph, *disasters, domain=DISASTERS)
        write(graph, *breaches, domain=BREACHES)
        store_articles(graph, [article(id, text=text) for id, text in TEXTS.items()])
        yield graph


@pytest.fixture(scope="module")
def ids(graph):
    return {f"{name}/{n}" if n else name: id for (name, n), id in stored_events(graph).items()}


def keys(results):
    return [one.node.key for one in results]


def test_a_rare_tie_outranks_a_hub_and_shows_its_sentences(graph, ids):
    found = find_related(graph, ids["start"][:8], top=50)
    assert keys(found.events)[:2] == [ids["rare"], ids["hub-4"]]
    assert len(found.events) == 9
    assert [one.score for one in found.events[:2]] == pytest.approx([16**-0.4, (4 * 81) ** -0.4])
    [path] = found.events[0].paths
    assert path.pattern == "Breach -victim-> actor <-victim- Breach"
    assert [(step.article["id"], step.sentence) for step in path.steps] == [
        ("start", "Thieves breached Norvane Foods Inc. with GlassMoth."),
        ("rare", "Thieves breached Norvane Foods with Tinwasp."),
    ]
    assert [one.node.name for one in found.actors[:3]] == ["Norvane Foods", "GlassMoth", "Tinwasp"]


def test_a_hub_gives_only_its_events_nearest_in_time(graph, ids, monkeypatch):
    monkeypatch.setattr(walks, "EVENTS_PER_SIDE", 2)
    found = find_related(graph, ids["start"], top=50)
    assert set(keys(found.events)) == {ids[name] for name in ("rare", "hub-4", "hub-5", "hub-6")}


def test_places_rank_by_how_fine_they_are_and_hidden_events_are_left_out(graph, ids):
    found = keys(find_related(graph, ids["flood"]).events)
    assert found == [ids[name] for name in ("flood/1", "same-town", "same-region", "same-country")]
    correction = hide_event(graph, ids["same-town"])
    try:
        assert ids["same-town"] not in keys(find_related(graph, ids["flood"]).events)
        assert ids["same-town"] not in [one.event.id for one in search(graph, "lorca").events]
    finally:
        undo_correction(graph, correction)


def test_a_name_leads_to_its_events_and_on_through_its_partners(graph, ids):
    found = api.related("norvane foods, inc")
    assert keys(found.events)[:3] == [ids["start"], ids["rare"], ids["partner"]]
    assert [one.node.name for one in found.actors] == ["Tinwasp", "GlassMoth"]
    assert keys(find_related(graph, "Storm Berta").events) == [ids["same-region"]]
    assert len(find_related(graph, "Espagne").events) == 4
    assert keys(find_related(graph, "Springfield, Missouri").events) == [ids["missouri"]]
    with pytest.raises(InputError, match=r"Several places.*Illinois"):
        find_related(graph, "Springfield")
    with pytest.raises(InputError, match="Did you mean 'Norvane Foods'"):
        find_related(graph, "Norvain")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("seisme HAITI", "fr"),
        ("haïti", "en fr"),
        ("d'Haiti île", "fr"),
        ("asile", "fr"),
        ("ávila danaron 6.4", "es"),
        ("the port evacu*", "en"),
        ('"new town"', "en"),
        ('"town new"', ""),
        ('(and/or) closures^ +"ports \\ ~ {[', "en"),
    ],
)
def test_search_ignores_case_accents_and_apostrophes(graph, words, expected):
    assert sorted(one.id for one in search(graph, words).articles) == expected.split()


def test_search_marks_the_words_pages_and_finds_events_by_their_regions(graph, ids):
    [found] = api.search("haiti seisme").articles
    assert [found.sentence[start:end] for start, end in found.marks] == ["SÉISME", "Haïti"]
    assert [(one.event.id, one.is_named) for one in search(graph, "wildfire murcia").events] == [
        (ids["same-town"], True)
    ]
    first, rest = search(graph, "thieves", limit=6), search(graph, "thieves", limit=6, offset=6)
    assert (first.has_more, rest.has_more) == (True, False)
    assert len({one.key for one in first.articles + rest.articles}) == 11
    assert len({one.event.id for one in first.events + rest.events}) == 11
    for words in ("", "* ?", "the", "word " * 13):
        with pytest.raises(InputError):
            search(graph, words)


def test_the_commands_print_each_format(graph, ids, kg):
    assert "[rare] Thieves breached Norvane Foods with Tinwasp." in kg("related", ids["start"]).stdout
    best = json.loads(kg("related", "Quill", "Bank", "--format", "jsonl").stdout.splitlines()[0])
    assert (best["id"], best["paths"][0]["steps"][0]["relation"]) == (ids["partner"], "victim")
    rows = csv.DictReader(kg("related", ids["flood"], "--format", "csv").stdout.splitlines(keepends=True))
    assert next(rows)["pattern"] == "Flood -recalls-> Flood"
    assert ids["partner"] in kg("search", "quill").stdout
    found = map(json.loads, kg("search", "quill", "--format", "jsonl").stdout.splitlines())
    assert [(row["kind"], row["id"]) for row in found] == [("event", ids["partner"]), ("article", "partner")]
    assert "Nothing has" in kg("search", "zebra").stderr


def test_the_stored_articles_make_a_network(graph, kg):
    assert "Built network 'news'. Documents: 18," in kg("build-hin", "--from-graph").stderr
    direct = api.matrix(kind="direct")
    assert (direct.loc["ORG", "Breach"], direct.loc["LOCATION", "Flood"]) == (11, 5)
    assert "Thieves breached Quill Bank" in kg("paths", "--from", "quill bank", "--format", "csv").stdout
    assert "either CORPUS or --from-graph" in kg("build-hin").stderr


def test_the_browser_recipes_answer(graph):
    def answer(id, *columns):
        return [tuple(row[name] for name in columns) for row in graph.read(QUERIES[id])]

    assert answer("regions", "region", "country", "events") == [("Murcia", "Spain", 3)]
    assert answer("first", "publisher", "first", "events") == [
        ("quick.example", 1, 1),
        ("slow.example", 0, 1),
    ]
    history = answer("actor", "actor", "day", "role", "words")
    assert [day[-1] for _, day, *_ in history] == list("876544321")
    assert all((actor, role) == ("GlassMoth", "tool") and actor in words for actor, _, role, words in history)
    [(day, words)] = answer("recalls", "day", "words")
    assert day == "2020-05-01" and "hit Lima" in words
    assert len(graph.read(QUERIES["surroundings"])) == 2
