"""What a sentence is about: the main event, another event, or neither."""

from typing import NamedTuple, get_args

from extract.documents import Segment

SEGMENTS: tuple[Segment, ...] = get_args(Segment)


class SegmentProbabilities(NamedTuple):
    """The probability that a sentence belongs to each segment."""

    main: float
    secondary: float
    background: float

    @property
    def label(self) -> Segment:
        """The likeliest segment."""
        return SEGMENTS[self.index(max(self))]

    def of_event(self, main: bool) -> float:
        """The probability of the segment that tells of the main event, or else of other events."""
        return self.main if main else self.secondary
