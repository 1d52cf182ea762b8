"""The work on an article that lists events grows in proportion to its length."""

import pytest

from extract.documents import Article
from extract.pipeline.filling.roles import possible_roles
from extract.pipeline.run import run

TOWNS = ["Lima", "Izmir", "Napa", "Lorca", "Quito", "Padang", "Kobe"]
LEAD = "A magnitude 6.8 earthquake struck Arequipa on Tuesday, killing 12 people.\n\n"
SENTENCE = "In {year}, a magnitude {size} earthquake struck {town}, killing {dead} people. "
ROW = "{year} quake, {town}, M{size}, {dead} dead; "


def listing(form, count):
    rows = (
        form.format(year=1800 + n, size=5 + n % 30 / 10, town=TOWNS[n % 7], dead=20 + n) for n in range(count)
    )
    return Article(text=LEAD + "".join(rows), published="2031-03-05")


@pytest.mark.parametrize("form", [SENTENCE, ROW], ids=["sentences", "table"])
def test_each_mention_of_a_list_is_scored_for_only_a_few_events(hazards, form):
    trace = run(hazards, listing(form, 150), "en")
    roles = list(possible_roles(trace.tagged, trace.events, reach=8))
    assert sum(len(event.triggers) for event in trace.events) > 100
    assert len({(role.event, role.mention) for role in roles}) <= 6 * len(trace.tagged.mentions)


def test_each_quake_of_a_list_keeps_its_own_toll(hazards):
    templates = run(hazards, listing(SENTENCE, 80), "en").templates.values()
    tolls = {(t.slots["date"][0].text, t.slots["deaths"][0].value) for t in templates if not t.main}
    assert len(tolls & {(str(1800 + n), 20 + n) for n in range(80)}) >= 76
