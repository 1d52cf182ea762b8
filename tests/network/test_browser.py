import json
import re
from pathlib import Path

import cypher
from kg.network import build_network
from kg.network.labels import COLOURS_PER_PALETTE, PALETTES
from kg.network.paths import Mention, connections, similar_mentions
from tests.network.corpora import TRADE, WAR, document
from tests.network.guide import GUIDE, QUERIES, edited_queries

STYLE = (cypher.FOLDER / "browser" / "kg.grass").read_text(encoding="utf-8")
TESTED_BELOW = ("connections", "similar", "event", "event-sources")
RECIPES = ("regions", "first", "actor", "recalls", "surroundings")  # in tests/connections
COLOURS = dict(re.findall(r"node\.(\w+) \{[^}]*? color: (#\w+)", STYLE))


def test_every_guide_query_answers_from_the_newest_network(graph):
    build_network(graph, "older", [TRADE])
    build_network(graph, "war", [WAR])
    answers = {id: graph.read(text) for id, text in QUERIES.items() if id not in TESTED_BELOW + RECIPES}
    assert len(answers) + len(TESTED_BELOW + RECIPES) == GUIDE.count("<pre")
    assert [row["name"] for row in answers.pop("networks")] == ["war", "older"]
    assert all(rows and "Sale" not in str(rows) for rows in answers.values())
    [walk] = answers["instances"]
    assert [walk[node]["type"] for node in "abcd"] == walk["pattern"].split(" → ")
    # From "go", only the longer walk finds the gun: 1/3 to Iraq, 1/2 to "attack", 1/2 to the gun.
    found = {row["entity"]: (row["direct"], row["meta_path"]) for row in answers["distribution-by-entity"]}
    assert found == {"troops": (0.6667, 0.5556), "iraq": (0.3333, 0.3611), "gun": (0, 0.0833)}


def test_every_hint_for_editing_a_query_gives_one_that_runs(graph):
    edited = edited_queries()
    assert len(edited) >= GUIDE.count("change <code>") > 0
    for id, text in edited:
        assert text != QUERIES[id]
        graph.read(f"EXPLAIN {text}")


def test_the_guide_agrees_with_kg_paths(graph):
    acme, zeta, bank = ("ORG", "acme"), ("ORG", "zeta"), ("ORG", "bank")
    said, sold = ("Talk", "said"), ("Sale", "sold")
    news = document(([acme, zeta, bank], [said]), ([acme, zeta], [said, sold]), ([acme], [said]))
    build_network(graph, "n", [news])
    assert [(row["types"], row["count"], row["dwpc"]) for row in graph.read(QUERIES["connections"])] == [
        (list(one.types), one.count, round(one.dwpc, 4))
        for one in connections(graph, "n", Mention("acme"), Mention("said"))
    ]
    assert [(row["peer"], row["pathsim"]) for row in graph.read(QUERIES["similar"])] == [
        (peer.text, round(peer.pathsim, 4)) for peer in similar_mentions(graph, "n", Mention("acme"))
    ]


def test_the_guide_shows_an_event_with_its_sources(graph, kg):
    report = "A magnitude {} earthquake struck the town of Lorca in southern Spain on Monday, officials said."
    news = ({"id": m, "published": "2031-03-04", "text": report.format(m)} for m in ("5.1", "5.2"))
    kg("ingest", "-", input="\n".join(map(json.dumps, news)))
    assert len(graph.read(QUERIES["event"])) == 2
    sources = graph.read(QUERIES["event-sources"])
    assert [row["article"] for row in sources if f"magnitude: {row['article']}" in row["says"]] == [
        "5.1",
        "5.2",
    ]


def test_the_style_has_a_colour_of_its_own_for_every_colour_label():
    labels = [f"{palette}{n + 1}" for palette in PALETTES.values() for n in range(COLOURS_PER_PALETTE)]
    assert len({COLOURS[label] for label in labels}) == len(labels)


def test_browse_says_how_to_log_in_without_printing_the_password(graph, kg):
    result = kg("browse", "--no-open")
    assert result.stdout == f"{graph.login.browser_url}\n"
    assert graph.login.password not in result.output
    file = re.search(r"as neo4j, with the password in (.+) \(", result.stderr)[1]
    assert Path(file).read_text().strip() == graph.login.password
    assert "kg build-hin" in result.stderr
    assert graph.login.password in kg("browse", "--no-open", "--show-password").stderr


def test_browse_points_owners_of_a_server_to_the_files(graph, kg):
    result = kg("browse", env={"NEO4J_URI": graph.login.uri})
    assert result.exit_code == 1
    assert str(cypher.FOLDER / "browser") in result.stderr


def test_browser_plays_the_guide_and_colours_types_without_calling_out(graph, page):
    build_network(graph, "war", [WAR])
    login, outside = graph.login, []
    server = login.browser_url.removesuffix("browser/")

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(server), stop)
    page.goto(login.browser_url)
    page.fill("[data-testid=username]", login.username)
    page.fill("[data-testid=password]", login.password)
    page.click("[data-testid=connect]")
    page.wait_for_selector("pre.runnable")
    assert "entity-trigger network" in page.locator("[data-testid=frame]").first.inner_text()
    for _ in range(3):
        page.click("[data-testid=nextSlide]")
    page.click("pre.runnable:has-text('middle')")
    page.wait_for_selector(".view-line:has-text('middle')")
    page.click("[data-testid=editor-Run]")
    page.wait_for_selector("g.node")
    drawn = {
        "".join(node.text_content().split()): node.locator("circle.b-outline").get_attribute("fill")
        for node in page.locator("g.node").all()
    }
    assert drawn == {
        "troops(PER)": COLOURS["KGWarm2"],
        "go(Movement)": COLOURS["KGCool1"],
        "iraq(GPE)": COLOURS["KGWarm1"],
        "attack(Conflict)": COLOURS["KGCool2"],
    }
    # Of the edges between those nodes, Browser must draw only the ones that the query returned.
    assert json.loads(page.evaluate("localStorage['neo4j.settings']"))["autoComplete"] is False
    assert outside == []
