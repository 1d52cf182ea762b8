"""Learning the link score and the confidence from a corpus that has `cluster`."""

import pytest

from extract.documents import Document, Event
from extract.errors import KgError
from extract.templates import Extraction
from kg.link_training import learn_linking
from kg.reports.rules import FEATURES, DomainRules
from tests.events.reports import DISASTERS, article, defined_groups, event


def corpus(*, clustered=True):
    """Each year has two storms in Spain, each named by two far towns, and one false alarm with no place."""
    documents, found = [], {}
    for year in range(2031, 2071):
        news = [
            (1, "Lorca", "early"),
            (2, "Vigo", "early"),
            (20, "Vigo", "late"),
            (21, "Lorca", "late"),
            (28, None, None),
        ]
        for day, where, cluster in news:
            one = article(f"{year}-{day}", f"{year}-03-{day:02}")
            events = (
                [Event(type="Storm", main=True, cluster=f"{year} {cluster}" if clustered else None)]
                if cluster
                else []
            )
            documents.append(Document(**dict(one), events=events))
            found[one.id] = Extraction(
                one.id, "en", (event("Storm", None, where, confidence=0.9 if where else 0.6),)
            )
    return documents, found


def test_the_learned_score_follows_the_clusters_where_the_rule_would_not():
    learned = learn_linking(*corpus(), DISASTERS)
    news = [
        (article(day, f"2080-05-{day:02}"), event("Storm", None, where))
        for day, where in [(1, "Vigo"), (2, "Lorca"), (21, "Lorca")]
    ]
    assert len(defined_groups(news, DISASTERS)) == 3
    assert defined_groups(news, DISASTERS, learned) == {
        frozenset({("1", 0), ("2", 0)}),
        frozenset({("21", 0)}),
    }
    assert learned["confidence"]["weights"]["has a country"] > 0


def test_a_score_over_features_of_a_newer_version_is_refused():
    with pytest.raises(KgError, match="Upgrade kg"):
        DomainRules.of(DISASTERS, {"features": FEATURES + 1, "link": {"weights": {}}})


def test_a_corpus_with_no_clusters_teaches_nothing():
    assert learn_linking(*corpus(clustered=False), DISASTERS) is None
    assert learn_linking([], {}, DISASTERS) is None
