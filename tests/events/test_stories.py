"""Short runs of model-written news, from the packaged model to the list of events. No server is needed.

All are linked together, as one graph would hold them.
"""

import json
from pathlib import Path

import pytest

from extract.documents import Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from kg.fusion.fusing import fuse, summarise
from kg.linking.grouping import group_reports
from kg.reports.news import reports_of
from kg.reports.rules import DomainRules, rules_of

STORIES = list(map(json.loads, (Path(__file__).parent / "stories.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def listed():
    """The listed events of each story, the oldest first."""
    model, reports, events = Model.load(), [], {story["id"]: [] for story in STORIES}
    for story in STORIES:
        for number, (published, text) in enumerate(story["articles"]):
            found = extract(model, article := Article(published=published, text=text))
            article = article.model_copy(update={"lang": found.lang})
            reports += reports_of(found.events, model.domain, article, f"{number}/{story['id']}")
    rules = rules_of([DomainRules.of(model.domain, model.linking)])
    for group in sorted(group_reports(reports, rules).values(), key=lambda group: group[0].order):
        event, _ = fuse("id", summarise(group, rules), rules)
        for name in {report.source.partition("/")[2] for report in group if report.main}:
            events[name] += [event] if event.current and not event.doubtful else []
    return events


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story["id"])
def test_a_story_makes_the_right_events(listed, story):
    events = listed[story["id"]]
    assert len(events) == len(story["expect"]), [event.title for event in events]
    for event, expected in zip(events, story["expect"], strict=True):
        found = {slot: values[0].value for slot, values in event.values.items()}
        found |= {"type": event.type, "location": event.place and event.place.country}
        for name, value in expected.items():
            assert found.get(name) in (value if isinstance(value, list) else [value]), name
