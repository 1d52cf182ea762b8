"""Made-up news of breaches and disasters, whose templates quote their texts."""

from dataclasses import replace

from extract.domains.schema import Domain
from extract.templates import Filler, Quote, Template
from extract.values import Context, Place
from tests.events.reports import article, event

BREACHES = Domain.model_validate(
    {
        "name": "breaches",
        "events": {"Breach": {"triggers": ["Breach"], "slots": ["victim", "tool"]}},
        "slots": {
            "victim": {"accepts": ["ORG"], "several": True},
            "tool": {"accepts": ["MALWARE"], "several": True},
        },
    }
)


def _span(text, words):
    return words, text.index(words), text.index(words) + len(words), 0.9


def breach(id, victim, tool, published="2031-03-04"):
    """An article and its template."""
    text = f"This is story {id} of the day. Thieves breached {victim} with {tool}. More will follow."
    slots = {"victim": (victim, "ORG"), "tool": (tool, "MALWARE")}
    fillers = {slot: (Filler(*_span(text, words), type=kind),) for slot, (words, kind) in slots.items()}
    trigger = Quote(*_span(text, "breached"), type="Breach")
    return article(id, published, text), Template("Breach", True, 0.9, (trigger,), fillers)


def disaster(id, type, day, where, *recalled, published=None, url=None, **slots):
    """An article about an event at a place that the gazetteer reads, and its templates.

    Each of `recalled` is the type, day and place of an event that it looks back on.
    """
    told = [(type, day, where), *recalled]
    sentences = [f"Report {id} says that a {type} hit {where} on {day}." for type, day, where in told]
    text, templates = " ".join(sentences), []
    for sentence, (type, day, where) in zip(sentences, told, strict=True):
        town, is_main = where.partition(",")[0], not templates
        start, at = (text.index(sentence) + sentence.index(words) for words in (town, type))
        value = Place.read(start, start + len(town), Context(text, "en"))
        filler = Filler.of(Quote(town, start, start + len(town), 0.9, type="LOCATION"), value)
        given = {"recency": "now", **slots} if is_main else {"recency": "past"}
        template = event(type, day, filler, main=is_main, **given)
        trigger = replace(template.triggers[0], text=type, start=at, end=at + len(type))
        templates.append(replace(template, triggers=(trigger,)))
    return article(id, published or told[0][1], text, url=url), *templates


def linked(graph, relationship, shown="n.name"):
    """For the first article of each event that has such relationships, what they lead to."""
    rows = graph.read(
        f"MATCH (e:KGEvent)-[r:{relationship}]->(n) "
        "WITH *, COLLECT { MATCH (a)-->(:Template {main: true})-->(e) RETURN a.id ORDER BY a.id }[0] AS id "
        f"WITH id, {shown} AS shown ORDER BY shown RETURN id, collect(shown) AS ends"
    )
    return {row["id"]: row["ends"] for row in rows if row["id"]}
