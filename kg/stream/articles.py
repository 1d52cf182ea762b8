"""Storing arriving articles, each as a new story or as a version of a known one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from neo4j import ManagedTransaction
from neo4j.exceptions import ConstraintError

from extract.documents import Article
from extract.errors import KgError
from kg.reports.templates import remove_templates
from kg.store.connection import Graph, Row
from kg.store.statements import lock_articles, run
from kg.stream.identity import identity_of
from kg.stream.outlines import OUTLINED_CHARACTERS
from kg.stream.stories import Arrival, Namesakes, Story
from kg.stream.tombstones import Tombstone
from kg.stream.versions import Version

Receipt = tuple[str, Arrival]
"""An article's key, and what became of the version that was sent."""
# A new text is compared with no more of an identity's stored stories than this.
_CANDIDATES = 64


def read_stories(transaction: ManagedTransaction, keys: Sequence[str]) -> Iterator[tuple[str, Story]]:
    """The stories of these articles, each after its identity."""
    for row in run(transaction, "stream/versions", keys=keys, characters=OUTLINED_CHARACTERS):
        story = Story(row["key"], Version(**row["current"], is_stored=True))
        for revision in row["revisions"]:
            kept = story.revisions if revision["same_story"] else story.unchecked
            kept.append(Version(**revision["version"], is_stored=True))
        yield row["identity"], story


def _lock_and_read(
    transaction: ManagedTransaction, arriving: Mapping[str, list[Version]]
) -> dict[str, Namesakes]:
    """By identity, the stored and deleted stories that the arriving versions may belong to."""
    namesakes = {identity: Namesakes(identity) for identity in arriving}
    keys = [row["key"] for row in run(transaction, "stream/reserve", keys=sorted(arriving))]
    deleted = run(transaction, "stream/deleted", keys=list(arriving))
    known = [
        {
            "identity": identity,
            "text_digests": [version.text_digest for version in arriving[identity]],
            "published": [version.published for version in arriving[identity] if version.published],
        }
        for identity in (*keys, *(row["identity"] for row in deleted))
    ]
    if not known:
        return namesakes
    if beside := run(transaction, "stream/stories_beside", rows=known, limit=_CANDIDATES):
        keys += lock_articles(transaction, (row["key"] for row in beside))
    for identity, story in read_stories(transaction, keys):
        namesakes[identity].stories.append(story)
    for row in (*deleted, *run(transaction, "stream/deleted_beside", rows=known, limit=_CANDIDATES)):
        if row["tombstone"] is None:
            namesakes[row["identity"]].is_barred = True
        else:
            story = Tombstone.model_validate_json(row["tombstone"]).as_story(row["key"])
            namesakes[row["identity"]].stories.append(story)
    return namesakes


def _write(
    transaction: ManagedTransaction, namesakes: Mapping[str, Namesakes], before: Mapping[str, Version]
) -> None:
    """`before` holds, by key, the versions that were current."""
    confirmed: list[Row] = []
    articles: list[Row] = []
    revisions: list[Row] = []
    for identity, some in namesakes.items():
        for story in (story for story in some.stories if not story.is_deleted):
            key, former = story.key, before.get(story.key)
            for version in (*story.revisions, story.current):
                if version.is_stored:
                    # Of the stored versions, only the one that was current has its text.
                    if former and version.text and version.updated != former.updated:
                        confirmed.append({"key": key, "updated": version.updated})
                elif version is story.current:
                    shared = None if key == identity else identity
                    articles.append({"key": key, "identity": shared, "version": version.as_properties()})
                else:
                    revisions.append({"key": key, "version": version.as_properties()})
    if confirmed:
        run(transaction, "stream/write_updated", rows=confirmed)
    if replaced := [row["key"] for row in articles if row["key"] in before]:
        run(transaction, "stream/supersede", keys=replaced)
        remove_templates(transaction, [(key, None) for key in replaced])
    if articles:
        run(transaction, "stream/write_articles", rows=articles)
    if revisions:
        run(transaction, "stream/write_revisions", rows=revisions)


def _store(
    versions: Sequence[tuple[str, Version]], revive: bool, transaction: ManagedTransaction
) -> list[Receipt]:
    arriving = defaultdict(list)
    for identity, version in versions:
        arriving[identity].append(version)
    namesakes = _lock_and_read(transaction, arriving)
    before = {
        story.key: story.current
        for some in namesakes.values()
        for story in some.stories
        if not story.is_deleted
    }
    deleted = {key for some in namesakes.values() for key in some.deleted_keys()}
    receipts = [namesakes[identity].receive(version, revive=revive) for identity, version in versions]
    _write(transaction, namesakes, before)
    revived = deleted.intersection(key for key, arrival in receipts if arrival == "new")
    if revived:
        run(transaction, "stream/undelete", keys=list(revived))
    if unused := (deleted - revived).intersection(arriving):
        run(transaction, "stream/unreserve", keys=list(unused))
    return receipts


def store_articles(graph: Graph, articles: Sequence[Article], *, revive: bool = True) -> list[Receipt]:
    """Store a batch in one transaction. Without `revive`, articles that a user deleted stay deleted."""
    versions = [(identity_of(article), Version.of(article)) for article in articles]
    try:
        return graph.transact(partial(_store, versions, revive))
    except ConstraintError as error:
        raise KgError(
            f"A constraint of your own on :Article refuses these articles ({error.message}). "
            "Move it to a label that only your nodes have, or use another database."
        ) from error
