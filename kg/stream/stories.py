"""A story is the versions of one article. This module decides which story a new version joins, and how."""

from dataclasses import dataclass, field, replace
from typing import Literal

from kg.stream.dating import days_after, has_clock, instant
from kg.stream.identity import is_front_page, key_beside
from kg.stream.recognition import days_apart, same_story
from kg.stream.versions import Version

Arrival = Literal["new", "revised", "unchanged", "late", "deleted"]
_DESCRIPTION = ("source", "lang", "title", "published", "url")


def _is_copy(version: Version, known: Version) -> bool:
    return version.text_digest == known.text_digest and version.published in (None, known.published)


def _is_updated_since(version: Version, known: Version) -> bool:
    if version.updated and known.updated:
        return instant(version.updated) > instant(known.updated)
    return version.updated is not None


def _repeats(version: Version, known: Version) -> bool:
    """Whether it says nothing that the known version does not."""
    return (
        _is_copy(version, known)
        and version.title in (None, known.title)
        and version.lang in (None, known.lang)
        and (version.summary_only or not known.summary_only)
        and not _is_updated_since(version, known)
    )


def _is_before(version: Version, other: Version) -> bool:
    return bool(version.date and other.date and days_after(version.date, other.date) < 0)


@dataclass
class Story:
    """One article: its current version, and those that were superseded or came late.

    `unchecked` are revisions stored by a kg that replaced any text under the same identity, so they may
    belong to other stories. Sending such a story again brings it back.
    """

    key: str
    current: Version
    revisions: list[Version] = field(default_factory=list)
    unchecked: list[Version] = field(default_factory=list)
    is_deleted: bool = False

    def has_seen(self, version: Version) -> bool:
        matches = _is_copy if self.is_deleted else _repeats  # a tombstone has no titles to compare
        return any(matches(version, known) for known in (self.current, *self.revisions))

    def is_told_by(self, version: Version) -> bool:
        published = version.published
        is_same_entry = published and has_clock(published) and published == self.current.published
        if self.is_deleted and is_same_entry and not is_front_page(version.id):
            return True  # however it has been reworded
        if published and any(_is_copy(version, known) for known in (self.current, *self.revisions)):
            return True
        return same_story(version, self.current)

    def receive(self, version: Version) -> Arrival:
        """Take a version that belongs to this story."""
        current = self.current
        if _repeats(version, current):
            return "unchanged"
        if any(_repeats(version, old) for old in self.revisions):
            return "late"
        if version.text_digest == current.text_digest:
            version = self._completed(version)
        if version.digest == current.digest:
            self.current = replace(current, updated=version.updated)
            return "unchanged"
        if self._is_late(version):
            if not any(_repeats(version, old) for old in self.unchecked):
                self.revisions.append(version)
            return "late"
        self.revisions.append(current)
        self.current = version
        return "revised"

    def _completed(self, version: Version) -> Version:
        """A barer copy of the current text takes nothing away."""
        current = self.current
        kept = {name: getattr(current, name) for name in _DESCRIPTION if getattr(version, name) is None}
        summary_only = version.summary_only and current.summary_only
        return replace(version, id=current.id or version.id, summary_only=summary_only, **kept)

    def _is_late(self, version: Version) -> bool:
        current = self.current
        if version.summary_only != current.summary_only:
            return version.summary_only
        rivals = [known for known in (current, *self.revisions) if known.summary_only == version.summary_only]
        if any(_is_before(version, rival) for rival in rivals):
            return True
        if _is_before(current, version):
            return False
        # The dates are equal or missing. An original has no `updated`, and a superseded version stays so.
        if version.date and not version.updated and current.updated not in (None, current.published):
            return True
        if version.text_digest == current.text_digest:
            return any(old.digest == version.digest for old in self.unchecked)
        return any(old.text_digest == version.text_digest for old in (*self.revisions, *self.unchecked))


@dataclass
class Namesakes:
    """The stories that share one identity.

    With `is_barred`, a deleted article of which only the key is known had this identity.
    """

    identity: str
    stories: list[Story] = field(default_factory=list)
    is_barred: bool = False

    def deleted_keys(self) -> list[str]:
        keys = [story.key for story in self.stories if story.is_deleted]
        return [*keys, self.identity] if self.is_barred else keys

    def _story_of(self, version: Version) -> Story | None:
        for story in self.stories:
            if story.has_seen(version):
                return story
        told = (story for story in self.stories if story.is_told_by(version))
        return min(told, key=lambda story: days_apart(version, story.current), default=None)

    def receive(self, version: Version, *, revive: bool) -> tuple[str, Arrival]:
        """Returns the key of the version's story. Without `revive`, deleted stories stay deleted."""
        story = self._story_of(version)
        if story and not story.is_deleted:
            return story.key, story.receive(version)
        if (story or self.is_barred) and not revive:
            return story.key if story else self.identity, "deleted"
        if story:
            self.stories.remove(story)
            key = story.key
        elif any(other.key == self.identity for other in self.stories):
            key = key_beside(self.identity, version.text_digest, version.published)
        else:
            key, self.is_barred = self.identity, False
        self.stories.append(Story(key, version))
        return key, "new"
