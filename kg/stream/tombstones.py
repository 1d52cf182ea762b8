"""A tombstone: what is kept of a deleted article, so that no feed brings it back. It holds no text."""

from typing import Self

from pydantic import BaseModel

from kg.stream.outlines import Outline
from kg.stream.stories import Story
from kg.stream.versions import Version


class Tombstone(BaseModel):
    """Enough to tell the deleted story, reworded, from another that is given its identity later."""

    text_digest: str
    published: str | None
    updated: str | None
    summary_only: bool
    outline: Outline
    revisions: list[tuple[str, str | None]]  # the text's digest, and `published`

    @classmethod
    def of(cls, story: Story) -> Self:
        current = story.current
        return cls(
            text_digest=current.text_digest,
            published=current.published,
            updated=current.updated,
            summary_only=current.summary_only,
            outline=current.outline,
            revisions=[(old.text_digest, old.published) for old in (*story.revisions, *story.unchecked)],
        )

    def as_story(self, key: str) -> Story:
        current = Version(
            text_digest=self.text_digest,
            published=self.published,
            updated=self.updated,
            summary_only=self.summary_only,
            kept_outline=self.outline,
        )
        revisions = [Version(text_digest=digest, published=published) for digest, published in self.revisions]
        return Story(key, current, revisions, is_deleted=True)
