"""Stories that share an identity, in a real graph. All texts are model-written."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from extract.documents import Article
from extract.readers.news import Summary
from kg.graph import connect
from kg.stream.articles import store_articles
from kg.stream.deleting import delete_articles
from kg.stream.identity import identity_of
from tests.stream.test_recognition import EVENING, MORNING, flash
from tests.support.graphs import picture


def article(text, published=None, **fields):
    return Article(text=text, published=published, **{"source": "Reuters", "id": "1"} | fields)


LIMA, LIMA_LATER = article(flash(), MORNING), article(flash(dead=300), EVENING)
IZMIR = article(flash("Izmir, Turkey", 5.4, dead=12), "2031-06-02")
IZMIR_LATER = article(flash("Izmir, Turkey", 5.4, dead=40), "2031-06-03")


def store(graph, *articles, **options):
    return [arrival for _, arrival in store_articles(graph, articles, **options)]


def texts(graph):
    return {row["text"] for row in graph.read("MATCH (a:KGArticle) RETURN a.text AS text")}


def events(kg):
    return [json.loads(line) for line in kg("events", "--format", "jsonl").stdout.splitlines()]


def test_two_files_that_use_one_id_give_two_events_and_the_first_keeps_its_id(graph, kg, tmp_path):
    for name, one in ("mon", LIMA), ("tue", IZMIR):
        (tmp_path / f"{name}.csv").write_text(
            f'id,source,published,text\n1,Reuters,{one.published},"{one.text}"\n'
        )
    kg("ingest", tmp_path / "mon.csv")
    [first] = events(kg)
    assert "1 new" in kg("ingest", tmp_path / "tue.csv").stderr
    assert (len(events(kg)), first in events(kg)) == (2, True)
    before = picture(graph, exact=True)
    assert "2 already stored" in kg("ingest", tmp_path / "tue.csv", tmp_path / "mon.csv").stderr
    assert picture(graph, exact=True) == before


def test_two_undated_files_of_one_name_under_one_source_are_two_articles(graph, broker, kg, tmp_path):
    for one in LIMA, IZMIR:
        (tmp_path / "article.txt").write_text(one.text)
        kg("submit", tmp_path / "article.txt", "--source", "desk")
    assert texts(graph) == {LIMA.text, IZMIR.text}


@pytest.mark.parametrize(
    "pair",
    [
        [one.model_copy(update={"id": None, "url": "https://news.example/latest"}) for one in (LIMA, IZMIR)],
        [article(flash(), day, id=day, source=None) for day in ("2031-03-03", "2031-09-01")],
    ],
    ids=["an address used again", "one flash in March and September"],
)
def test_the_first_story_keeps_the_key_of_its_identity(graph, pair):
    (first, _), (second, _) = receipts = store_articles(graph, pair)
    assert first == identity_of(pair[0]) == identity_of(pair[1]) != second
    assert store_articles(graph, pair[::-1]) == [(key, "unchanged") for key, _ in receipts[::-1]]


@pytest.mark.parametrize("batch", [1, 4])
def test_each_story_ends_at_its_latest_version_in_any_order(graph, batch):
    orders = list(permutations([LIMA, LIMA_LATER, IZMIR, IZMIR_LATER]))

    def send(orders):
        for start in range(0, 4, batch):
            some = [(n, one) for n, order in enumerate(orders) for one in order[start : start + batch]]
            store(graph, *(one.model_copy(update={"id": str(n)}) for n, one in some))

    send(orders)
    assert texts(graph) == {LIMA_LATER.text, IZMIR_LATER.text}
    assert graph.read("RETURN COUNT { (:KGArticle) } AS a, COUNT { (:KGRevision) } AS r") == [
        {"a": 48, "r": 48}
    ]
    before = picture(graph, exact=True)
    send(orders[::-1])
    assert picture(graph, exact=True) == before


def test_every_version_in_one_batch_is_kept(graph):
    def toll(dead, day=None):
        return article(flash(dead=dead), updated=day and f"2031-03-0{day}")

    store(graph, toll(1, 2))
    assert store(graph, toll(1, 4), toll(2, 3), toll(3), toll(4)) == [
        "unchanged",
        "late",
        "revised",
        "revised",
    ]
    assert len(graph.read("MATCH (r:KGRevision) RETURN r.text")) == 3
    assert store(graph, toll(5, 3)) == ["late"]


def test_an_identity_can_hold_more_stories_than_are_compared(graph):
    many = [article(flash(), f"{year}-03-03") for year in range(1900, 2000)]
    assert set(store(graph, *many)) == {"new"}
    assert set(store(graph, *many)) == {"unchanged"}
    assert store(graph, article(flash(dead=9), "1901-03-03")) == ["revised"]


def test_concurrent_writers_of_one_identity_double_nothing(graph):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda one: store(graph, one), [LIMA, IZMIR, IZMIR_LATER, LIMA_LATER] * 3))
    assert graph.read("RETURN COUNT { (:KGArticle) } AS a, COUNT { (:KGRevision) } AS r") == [
        {"a": 2, "r": 2}
    ]


@pytest.mark.parametrize("gone", [0, 1])
def test_deleting_one_story_bars_it_alone_and_keeps_none_of_its_words(graph, kg, gone):
    stories = [(LIMA, LIMA_LATER), (IZMIR, IZMIR_LATER)]
    keys = [key for key, _ in store_articles(graph, [LIMA, IZMIR])]
    assert f"{keys[gone]} ('A magnitude" in kg("delete", "1").stderr
    kg("delete", keys[gone])
    assert not any(word in str(picture(graph)) for word in [("Lima", "Peru"), ("Izmir", "Turkey")][gone])
    assert store(graph, *stories[gone], revive=False) == ["deleted", "deleted"]
    third = article(flash("Arica, Chile", 7.4), "2031-03-04")
    assert store(graph, *stories[1 - gone], third, revive=False) == ["unchanged", "revised", "new"]
    assert texts(graph) == {stories[1 - gone][1].text, third.text}
    assert store_articles(graph, stories[gone]) == [(keys[gone], "new"), (keys[gone], "revised")]
    assert graph.read("MATCH (d:KGDeleted) RETURN d") == []


def test_a_deletion_that_kept_only_the_key_still_holds(graph):
    store(graph, LIMA, IZMIR)
    delete_articles(graph, [identity_of(LIMA)])
    graph.write("MATCH (d:KGDeleted) REMOVE d.tombstone, d.received")
    assert store(graph, LIMA_LATER, IZMIR_LATER, revive=False) == ["deleted", "revised"]
    assert store_articles(graph, [LIMA]) == [(identity_of(LIMA), "new")]


def test_a_story_that_was_overwritten_before_comes_back_when_it_is_sent_again(graph):
    store(graph, LIMA, IZMIR, IZMIR_LATER)
    graph.write(
        "MATCH (lost:KGArticle {key: $key}), (a:KGArticle {identity: $key})-->(r:KGRevision) "
        "CREATE (a)-[:SUPERSEDES]->(old:KG:KGRevision) SET old = properties(lost) DETACH DELETE lost "
        "SET a.key = $key REMOVE a.identity, r.same_story",
        key=identity_of(LIMA),
    )
    assert store(graph, LIMA, IZMIR, IZMIR_LATER) == ["new", "late", "unchanged"]
    assert texts(graph) == {LIMA.text, IZMIR_LATER.text}


def test_all_that_the_first_release_stored_keeps_its_key_when_it_is_sent_again(released_graph):
    with connect() as graph:
        rows = graph.read(
            "MATCH (a:KGArticle)-[:SUPERSEDES]->{0,1}(v) RETURN a.key AS key, a = v AS is_current, "
            "v {.id, .source, .lang, .title, .published, .updated, .url, .text} AS fields, "
            "v.summary_only AS short"
        )
        before = picture(graph, exact=True)
        receipts = store_articles(graph, [(Summary if r["short"] else Article)(**r["fields"]) for r in rows])
        assert receipts == [(row["key"], "unchanged" if row["is_current"] else "late") for row in rows]
        assert {arrival for _, arrival in receipts} == {"unchanged", "late"}
        assert picture(graph, exact=True) == before
