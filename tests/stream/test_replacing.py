"""A domain that replaces an older one takes over its work."""

from cypher import query
from extract.templates import Extraction
from kg.alerts.following import Follower
from kg.events import EventFilter, link
from kg.stream.articles import store_articles
from kg.stream.jobs import Lease, Outcome, reopen
from kg.stream.replacing import retire_domains, successors
from tests.events.reports import DISASTERS, QUAKES, article, quake, stored_events, write

NEW = DISASTERS.changed(replaces=("earthquake",))
MODELS = {"disasters": "new"}


def beat(graph, alive_ms):
    graph.write(query("stream/heartbeat"), id="old", domains=["earthquake"], models=["m"], ttl_ms=alive_ms)


def jobs(graph):
    rows = graph.read("MATCH (a:Article)-->(j:KGJob) RETURN a.id + ' ' + j.domain + ' ' + j.status AS job")
    return sorted(row["job"] for row in rows)


def read(graph, keys):
    lease = Lease(graph, keys, MODELS, 60)
    found = Extraction(None, "en", (quake(deaths=3),))
    lease.finish([Outcome.of(job, found, NEW) for job in lease.claim(["disasters"]).jobs], successors([NEW]))
    link(graph)


def test_no_job_of_the_old_domain_is_left_or_lost_and_rereading_announces_nothing(graph):
    keys, alerts = write(graph, (article("read"), quake())), []
    follower = Follower(graph, EventFilter())
    follower.poll(alerts.append)
    [id] = stored_events(graph).values()
    waiting = [key for key, _ in store_articles(graph, [article("waiting")])]
    reopen(graph, waiting, {"earthquake": "m"})

    beat(graph, 60_000)
    retire_domains(graph, successors([NEW]))
    assert jobs(graph) == ["read earthquake done", "waiting earthquake queued"]
    beat(graph, 0)
    retire_domains(graph, successors([NEW]))
    assert jobs(graph) == ["read earthquake done", "waiting disasters queued"]

    read(graph, waiting + reopen(graph, keys, MODELS))
    follower.poll(alerts.append)
    assert jobs(graph) == ["read disasters done", "waiting disasters done"]
    assert graph.read("MATCH (t:Template) RETURN DISTINCT t.domain") == [{"t.domain": "disasters"}]
    assert (set(stored_events(graph).values()), len(alerts)) == ({id}, 1)


def test_a_domain_that_the_caller_still_runs_is_not_replaced():
    assert successors([NEW, QUAKES]) == {}
