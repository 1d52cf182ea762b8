"""Whether two versions that share an identity tell the same story.

Ids and addresses get used again, so an identity alone proves nothing. A wrong yes loses an event. A wrong no
only leaves an outdated article among the sources of its event. So in doubt the answer is no.
"""

from dataclasses import dataclass

from kg.stream.dating import days_after
from kg.stream.identity import is_front_page
from kg.stream.outlines import Checksums, Outline
from kg.stream.versions import Version

# A story that has not been touched for this long is over.
_STORY_DAYS = 7
# A bulletin is corrected sooner than this.
_CORRECTION_DAYS = 2
# A shorter text may be a template that is filled in anew for each event.
_BULLETIN_TOKENS = 120
# Shares of the wording.
_NEARLY_ALL, _MOST, _SOME = 0.9, 0.65, 0.05
# A revised measurement differs by less than this share.
_REVISION = 0.1


def days_apart(one: Version, other: Version) -> float:
    """Between their nearest dates. 0 if one has none, or was written between the two dates of the other."""
    gaps = [days_after(date, other_date) for date in one.dates for other_date in other.dates]
    return max(0, min(gaps), -max(gaps)) if gaps else 0


def _amends(version: Version, other: Version) -> bool:
    """Whether the publisher says that this is a new version of a story that the other may be."""
    was_updated = version.updated not in (None, version.published)
    return version.outline.is_notice or (was_updated and version.published in (None, other.published))


@dataclass(frozen=True)
class _Comparison:
    """What two outlines share and where they differ. Every answer is the same in both directions."""

    one: Outline
    other: Outline

    @property
    def are_long(self) -> bool:
        return min(self.one.length, self.other.length) > _BULLETIN_TOKENS

    def _wording_share(self, size: int) -> float:
        return len(self.one.wording & self.other.wording) / max(1, size)

    @property
    def likeness(self) -> float:
        """The share of the longer text's wording that is in the shorter one."""
        return self._wording_share(max(len(self.one.wording), len(self.other.wording)))

    @property
    def containment(self) -> float:
        """The share of the shorter text's wording that is in the longer one."""
        return self._wording_share(min(len(self.one.wording), len(self.other.wording)))

    def _unmatched(self, ours: Checksums, theirs: Checksums) -> tuple[int, int]:
        """How many of each lead's names are nowhere in the other text."""
        return len(ours - self.other.capitalised), len(theirs - self.one.capitalised)

    @property
    def unmatched_places(self) -> tuple[int, int]:
        return self._unmatched(self.one.lead_places, self.other.lead_places)

    @property
    def unmatched_names(self) -> tuple[int, int]:
        return self._unmatched(self.one.lead_names, self.other.lead_names)

    @property
    def are_both_placed(self) -> bool:
        return bool(self.one.lead_places and self.other.lead_places)

    @property
    def share_a_place(self) -> bool:
        """In both leads, if both have places: further down, an article often recalls other events."""
        ours, theirs = self.one.lead_places, self.other.lead_places
        if self.are_both_placed:
            return bool(ours & theirs)
        return bool(ours & self.other.capitalised or theirs & self.one.capitalised)

    @property
    def share_a_subject(self) -> bool:
        """A place if they have any, since agencies and officials are named in many stories."""
        if self.one.lead_places or self.other.lead_places:
            return self.share_a_place
        return bool(self.one.lead_names & self.other.lead_names)

    @property
    def weekdays_differ(self) -> bool:
        ours, theirs = self.one.lead_weekdays, self.other.lead_weekdays
        return bool(ours and theirs and ours.isdisjoint(theirs))

    @property
    def share_a_decimal(self) -> bool:
        ours, theirs = self.one.decimals, self.other.decimals
        return bool(ours and theirs) and (ours[0] in theirs or theirs[0] in ours)

    @property
    def decimal_change(self) -> float:
        """The relative difference between the first decimals. 0 if they share one, or one has none."""
        if self.share_a_decimal or not (self.one.decimals and self.other.decimals):
            return 0
        ours, theirs = self.one.decimals[0], self.other.decimals[0]
        return abs(ours - theirs) / max(ours, theirs)

    @property
    def changed_numbers(self) -> int:
        """Numbers that were replaced by others, not merely added."""
        return min(len(self.one.numbers - self.other.numbers), len(self.other.numbers - self.one.numbers))


def _is_about_another_subject(texts: _Comparison, is_amended: bool) -> bool:
    """Each text leads with a place, or failing that a name, that the other never mentions."""
    swapped = min(texts.unmatched_places) or (0 if texts.share_a_place else min(texts.unmatched_names))
    if not swapped:
        return False
    if texts.likeness >= _MOST and not texts.are_long:
        # A bulletin with one name put right, and all else as it was.
        is_anchored = is_amended or texts.share_a_subject
        return not (swapped == 1 and is_anchored and not texts.changed_numbers and not texts.weekdays_differ)
    # A rewrite may lead with another town, if it keeps the country and the magnitude.
    return not (texts.share_a_subject and (texts.share_a_decimal or is_amended))


def _is_about_another_time(texts: _Comparison, days: float, is_redated: bool) -> bool:
    """The same place may be struck again."""
    if texts.decimal_change > _REVISION and (
        is_redated or texts.weekdays_differ or any(texts.unmatched_places)
    ):
        return True
    if texts.likeness < _MOST:
        return False
    # The same form of words, filled in anew.
    if texts.decimal_change:
        return texts.weekdays_differ or days >= _CORRECTION_DAYS or all(texts.unmatched_names)
    return texts.weekdays_differ and not texts.are_long and (days >= 1 or texts.changed_numbers > 0)


def same_story(one: Version, other: Version) -> bool:
    """The order of the two does not matter."""
    days = days_apart(one, other)
    is_redated = bool(one.published and other.published and days_after(one.published, other.published))
    if is_redated and (is_front_page(one.id) or is_front_page(other.id)):
        return False  # the entries of a feed that gives them no id of their own
    if one.text_digest == other.text_digest:
        if one.id and other.id and one.id != other.id:
            return days < 1
        return days < _STORY_DAYS or one.outline.length > _BULLETIN_TOKENS

    texts = _Comparison(one.outline, other.outline)
    if days >= _STORY_DAYS:
        # Only a late correction of one detail in a full article.
        is_light = texts.changed_numbers <= 1 and not texts.decimal_change and not all(texts.unmatched_names)
        return texts.are_long and texts.likeness >= _NEARLY_ALL and is_light

    same_heading = (
        one.outline.title is not None and one.outline.title == other.outline.title and not is_redated
    )
    if same_heading and one.summary_only != other.summary_only:
        return True  # a feed's entry, and the page that it links to
    is_amended = _amends(one, other) or _amends(other, one)
    if _is_about_another_subject(texts, is_amended):
        return False
    if _is_about_another_time(texts, days, is_redated and not is_amended):
        return False
    if is_amended or (same_heading and one.published and other.published):
        return True
    if texts.share_a_subject:
        return texts.share_a_decimal or texts.containment >= _SOME
    # With nothing in common but wording, one must repeat the other and not contradict it.
    return texts.containment >= _MOST and not (texts.are_both_placed or texts.decimal_change)
