"""Identity, revisions, leases and deletion, on a real Neo4j with templates made by the tests."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from cypher import FOLDER, query
from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Extraction, Filler, Quote, Template
from kg.events import link
from kg.reports.templates import stored_extractions
from kg.stream.articles import store_articles
from kg.stream.identity import identity_of
from kg.stream.jobs import MAX_ATTEMPTS, Lease, Outcome, reopen
from tests.support.graphs import picture

DOMAIN = Domain.read("earthquake")
QUAKES = {"earthquake": "model-1"}
LORCA = {"name": "Lorca", "country": "ES", "latitude": 37.67, "longitude": -1.7}
TEXT = "A 5.1 quake hit Lorca. At least 9 died."
CORRECTED = "A 5.2 quake hit Lorca. At least 10 died."


def template(magnitude=5.1, place=LORCA):
    rival = Filler("9", 32, 33, 0.1, 9.0)
    return Template(
        "Earthquake",
        True,
        0.9,
        (Quote("quake", 6, 11, 0.99),),
        {
            "magnitude": (Filler("5.1", 2, 5, 0.98, magnitude, alternatives=(rival,)),),
            "location": (
                Filler("Lorca", 16, 21, 0.7, place, {"offset": {"km": 3}}, (Quote("Lorca", 16, 21, 0.5),)),
            ),
            "deaths": (Filler("9", 32, 33, 0.8, 9, {"qualifier": "at least"}),),
        },
    )


def article(text=TEXT, **fields):
    return Article(**{"source": "wire", "id": "1", "text": text} | fields)


def store(graph, *articles, **options):
    return [arrival for _, arrival in store_articles(graph, articles, **options)]


def claim(graph, *articles, models=QUAKES, seconds=60):
    lease = Lease(graph, [identity_of(one) for one in articles], models, seconds)
    return lease, lease.claim(list(models))


def finish(lease, claimed, *templates):
    found = Extraction(None, "en", templates or (template(),))
    return lease.finish([Outcome.of(job, found, DOMAIN.changed(name=job.domain)) for job in claimed.jobs])


def read(graph, *articles, templates=(), models=QUAKES):
    store(graph, *articles)
    finish(*claim(graph, *articles, models=models), *templates)


def values(graph, cypher):
    return [next(iter(row.values())) for row in graph.read(cypher)]


def status(graph):
    return values(graph, "MATCH (a:Article:KG) RETURN a.status")


def beat(graph, domain, ttl_ms):
    graph.write(query("stream/heartbeat"), id=domain, domains=[domain], models=["m"], ttl_ms=ttl_ms)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (
            {"source": "a", "id": "1"},
            {"source": "a", "id": "1", "text": "new", "url": "http://x.example/b"},
            True,
        ),
        ({"source": "a", "id": "1"}, {"source": "b", "id": "1"}, False),
        ({"id": "1"}, {"id": "1", "text": "another file's first row"}, False),
        (
            {"url": "https://www.X.example/a/?utm_source=f"},
            {"url": "http://x.example/a", "text": "new"},
            True,
        ),
        ({"url": "http://x.example/a?p=1"}, {"url": "http://x.example/a?p=2"}, False),
        ({"url": "http://x.example/a", "id": "1"}, {"url": "http://x.example/a", "id": "2"}, False),
        ({"url": "http://x.example/a"}, {"url": "http://y.example/a"}, False),
        ({"url": "http://x.example/"}, {"url": "http://x.example/", "text": "another story"}, False),
        ({"url": "unknown"}, {"url": "unknown", "text": "another story"}, False),
        ({"text": "a\nb"}, {"text": "a\r\nb\r\n"}, True),
    ],
)
def test_identity(one, other, same):
    keys = {identity_of(Article(**{"text": "t"} | fields)) for fields in (one, other)}
    assert (len(keys) == 1) == same


def test_stored_templates_come_back_exactly_and_as_nodes(graph):
    read(graph, article(), templates=[template(), template(10**30, {**LORCA, "latitude": None})])
    [stored] = stored_extractions(graph)
    assert stored["events"][0] == template().as_json()
    assert stored["events"][1]["slots"]["magnitude"][0]["value"] == 10**30
    assert graph.read(
        "MATCH (a:Article {status: 'done'})-[:REPORTS]->(t:Template {position: 0, model: 'model-1'}) "
        "MATCH (t)-[s:SLOT]->(f:Filler) WHERE substring(a.text, f.start, f.end - f.start) = f.text "
        "OPTIONAL MATCH (f)-[:AT]->(p:Place) "
        "RETURN [s.name, f.value, f.qualifier, f.offset_km, p.point.latitude] AS row ORDER BY s.name"
    ) == [
        {"row": ["deaths", 9, "at least", None, None]},
        {"row": ["location", "Lorca", None, 3, 37.67]},
        {"row": ["magnitude", 5.1, None, None, None]},
    ]
    assert values(graph, "MATCH (n) WHERE NOT n:KG RETURN n") == []


def test_sending_and_finishing_twice_changes_nothing(graph):
    assert store(graph, article(title="T"), article(title="T")) == ["new", "unchanged"]
    lease, claimed = claim(graph, article())
    assert lease.claim(list(QUAKES)).jobs == claimed.jobs
    finish(lease, claimed)
    before = picture(graph, exact=True)
    assert store(graph, article(title="T"), article()) == ["unchanged", "unchanged"]
    assert claim(graph, article())[1].jobs == []
    assert finish(lease, claimed) == []
    assert picture(graph, exact=True) == before


def test_a_correction_replaces_the_templates_and_a_late_copy_undoes_nothing(graph):
    read(graph, article())
    assert store(graph, article(CORRECTED)) == ["revised"]
    assert (status(graph), values(graph, "MATCH (n:Filler|Place) RETURN n")) == (["queued"], [])
    finish(*claim(graph, article()), template(6.0))
    before = picture(graph, exact=True)
    assert store(graph, article()) == ["late"]
    assert picture(graph, exact=True) == before
    assert values(graph, "MATCH ()-[:SLOT {name: 'magnitude'}]->(f) RETURN f.value") == [6.0]
    assert values(graph, "MATCH (a)-[:SUPERSEDES]->(old) RETURN [a.text, old.text]") == [[CORRECTED, TEXT]]


def test_a_result_for_a_superseded_text_is_dropped(graph):
    store(graph, article())
    lease, claimed = claim(graph, article())
    store(graph, article(CORRECTED))
    assert finish(lease, claimed) == []
    assert [job.article.text for job in claim(graph, article())[1].jobs] == [CORRECTED]


def test_a_lease_keeps_others_away_until_it_is_given_back_with_its_attempt(graph):
    store(graph, article())
    lease, _ = claim(graph, article())
    assert claim(graph, article())[1].jobs == []
    lease.release()
    assert [job.attempt for job in claim(graph, article())[1].jobs] == [1]


def test_a_lapsed_batch_is_retried_alone_then_parked_and_can_be_retried(graph, kg):
    both = article(), article(id="2")
    store(graph, *both)
    claim(graph, *both, seconds=0)
    assert claim(graph, *both, seconds=0)[1].jobs == []
    finish(*claim(graph, both[1]))
    attempts = [
        [job.attempt for job in claim(graph, both[0], seconds=0)[1].jobs] for _ in range(MAX_ATTEMPTS)
    ]
    assert attempts == [[2], [3], [4], []]
    summary = json.loads(kg("queue", "--format", "jsonl").stdout)
    assert (summary["done"], summary["failed"], summary["per_minute"]) == (1, 1, 2)
    assert "killed or hung" in kg("queue").stdout
    retried = kg("queue", "--retry", "--format", "jsonl")
    assert json.loads(retried.stdout)["queued"] == 1
    assert json.loads(retried.stdout)["oldest_wait_seconds"] >= 0
    assert "No worker is running" in retried.stderr
    assert [job.attempt for job in claim(graph, both[0])[1].jobs] == [1]


def test_an_article_waits_for_every_running_domain(graph):
    beat(graph, "cyber", 60_000)
    store(graph, article())
    lease, claimed = claim(graph, article())
    assert claimed.for_others == {"cyber": [identity_of(article())]}
    finish(lease, claimed)
    assert status(graph) == ["queued"]
    lease, claimed = claim(graph, article(), models={"cyber": "m"})
    lease.finish([Outcome(claimed.jobs[0], "skipped", "not French")])
    assert status(graph) == ["done"]


def test_a_domain_whose_worker_is_away_holds_nothing_up_and_misses_nothing(graph, kg):
    beat(graph, "cyber", 0)
    read(graph, article())
    assert status(graph) == ["done"]
    assert "1 article(s) wait for a worker of the domain 'cyber'" in kg("queue").stderr
    finish(*claim(graph, article(), models={"cyber": "m"}))
    assert sorted(values(graph, "MATCH (t:Template) RETURN t.domain")) == ["cyber", "earthquake"]
    assert "--yes" in kg("delete", "--domain", "cyber").stderr
    assert kg("delete", "--domain", "cyber", "--yes").exit_code == 0
    assert (status(graph), values(graph, "MATCH (t:Template) RETURN t.domain")) == (["done"], ["earthquake"])


def test_only_the_new_model_may_take_a_reopened_job(graph):
    read(graph, article())
    keys, newer = [identity_of(article())], {"earthquake": "model-2"}
    assert reopen(graph, keys, QUAKES) == []
    assert reopen(graph, keys, newer) == keys
    assert claim(graph, article())[1].jobs == []
    finish(*claim(graph, article(), models=newer))
    assert values(graph, "MATCH (t:Template) RETURN t.model") == ["model-2"]


def test_concurrent_writers_of_the_same_articles_and_places_double_nothing(graph):
    articles = [article(id=str(number)) for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda start: read(graph, *articles[start::2][::-1]), [0, 1, 0, 1]))
    counts = values(
        graph, "RETURN [COUNT {(:Article {status: 'done'})}, COUNT {(:Template)}, COUNT {(:Place)}]"
    )
    assert counts == [[24, 24, 1]]


def test_deleting_removes_what_came_only_from_the_article_and_none_of_a_users_nodes(graph, kg):
    graph.write("CREATE (:Article {id: '1', source: 'wire', status: 'failed'}), (:Place {name: 'Lorca'})")
    read(graph, article(id="2"))
    link(graph)
    before = picture(graph)
    read(graph, article(CORRECTED))
    read(graph, article(), templates=[template(), template(place={**LORCA, "name": "Totana"})])
    assert kg("delete", "1").exit_code == 0
    assert [node for node in picture(graph) if "KGDeleted" not in node] == before
    assert store(graph, article(), revive=False) == ["deleted"]
    assert status(graph) == ["done"]
    assert store(graph, article()) == ["new"]


def test_deleting_refuses_an_id_that_two_articles_have(graph, kg):
    store(graph, article(), article(source="other"))
    assert "2 articles match '1'" in kg("delete", "1").stderr
    assert "No article has" in kg("delete", "9").stderr
    assert "--yes" in kg("delete", "--source", "other").stderr
    assert kg("delete", "1", "--source", "other").exit_code == 0
    assert values(graph, "MATCH (a:Article) RETURN a.source") == ["wire"]


def test_deleting_a_network_leaves_the_articles(graph, kg, tmp_path):
    read(graph, article())
    before = [node for node in picture(graph) if "Article" in node]
    label = {"type": "T", "start": 0, "end": 1}
    record = {"id": "d", "text": "a b", "entities": [{"id": "e", **label}]}
    (tmp_path / "tiny.jsonl").write_text(
        json.dumps(record | {"triggers": [{"id": "t", **label, "start": 2, "end": 3}]})
    )
    assert kg("build-hin", tmp_path / "tiny.jsonl").exit_code == 0
    assert kg("delete", "--network", "tiny").exit_code == 0
    assert values(graph, "MATCH (n:Network|Entity|Trigger) RETURN n") == []
    assert [node for node in picture(graph) if "Article" in node] == before


def test_query_prints_nodes_and_values_as_plain_data(graph, kg):
    read(graph, article())
    cypher = "MATCH (p:Place {name: $name}) RETURN p, date('2031-03-04') AS day, $n + 1 AS n"
    row = json.loads(
        kg("query", cypher, "--param", "name=Lorca", "--param", "n=1", "--format", "jsonl").stdout
    )
    assert (row["day"], row["n"]) == ("2031-03-04", 2)
    assert row["p"]["properties"]["point"] == {"latitude": 37.67, "longitude": -1.7}


@pytest.mark.parametrize(
    ("cypher", "seconds", "message"),
    [
        ("CREATE (:Mine)", 60, "only reads"),
        ("MATCH (n RETURN n", 60, "Invalid input"),
        ("UNWIND range(1, 2000000000) AS n MATCH (f:KGFormat) RETURN sum(n)", 0.1, "raise --timeout"),
    ],
)
def test_query_refuses_in_one_line(graph, kg, cypher, seconds, message):
    result = kg("query", cypher, "--timeout", seconds)
    assert (result.exit_code, len(result.stderr.splitlines()), message in result.stderr) == (1, 1, True)
    assert picture(graph) == []


def test_claiming_a_batch_reads_only_its_articles_when_many_wait_in_a_new_graph(graph):
    """With many articles and no jobs yet, Neo4j would rather go through all articles for each key."""
    graph.run("CALL db.prepareForReplanning()")  # so that the indexes were last sampled when empty
    waiting = [Article(text=f"Story {number}.") for number in range(3000)]
    keys = [key for key, _ in store_articles(graph, waiting)][:128]

    def rows_read(plan):
        return plan["dbHits"] + sum(map(rows_read, plan.get("children", ())))

    terms = {
        "domains": ["a"],
        "models": {"a": "1"},
        "lease": "x",
        "lease_ms": 1,
        "max_attempts": 1,
        "reason": "",
    }
    with graph.session() as session, session.begin_transaction() as transaction:
        for name in "plan", "claim":
            result = transaction.run(
                f"CYPHER replan=force PROFILE {query(f'stream/{name}')}", keys=keys, **terms
            )
            assert rows_read(result.consume().profile) < 100 * len(keys)


def test_no_hint_lets_neo4j_scan_a_whole_index():
    hinted = [
        file.name for file in FOLDER.rglob("*.cypher") if re.search("USING INDEX (?!SEEK)", file.read_text())
    ]
    assert hinted == []
