import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.documents import Sentence
from kg.dashboard.highlighting import passages, pieces
from kg.dashboard.histories import chart_of
from kg.dashboard.maps import lay_out
from kg.dashboard.projection import UNITS_PER_DEGREE
from kg.dashboard.spots import Spots
from kg.dashboard.timeline import MAX_BARS, Timeline, timeline
from kg.events import Step, Value

TEXT = "Ünï 🌍 <b>&amp;\n\nrest"
spans = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.lists(spans, max_size=6), st.lists(st.integers(0, len(TEXT)), unique=True).map(sorted))
def test_each_character_has_exactly_the_marks_and_segment_that_cover_it(mentions, cuts):
    slots = {f"slot {n}": [{"start": a, "end": b, "confidence": 1}] for n, (a, b) in enumerate(mentions)}
    labels = ["main", "background", None] * len(cuts)
    segments = [
        Sentence(start=a, end=b, segment=s) for a, b, s in zip(cuts, cuts[1:], labels, strict=False) if s
    ]
    found = [
        (character, segment, {mark.label for mark in piece.marks})
        for segment, run in passages(TEXT, segments, [{"triggers": [], "slots": slots}])
        for piece in run
        for character in piece.text
    ]
    assert found == [
        (
            character,
            next((part.segment for part in segments if part.start <= at < part.end), None),
            {slot for slot, [filler] in slots.items() if filler["start"] <= at < filler["end"]},
        )
        for at, character in enumerate(TEXT)
    ]


def timeline_of(counts):
    return timeline(dict(counts))


def test_timeline_has_a_bar_for_quiet_days_and_is_not_stretched_by_a_recalled_event():
    counts = [("1906-04-18", 1), ("2031", 1), ("2032-02-28", 5), ("2032-03-01", 2)]
    assert timeline_of(counts) == Timeline("day", [("2032-02-28", 5), ("2032-02-29", 0), ("2032-03-01", 2)])


def test_timeline_widens_its_unit_to_hold_most_events():
    months = timeline_of([("2030-11-30", 4), ("2030-12", 1), ("2031-04-01", 1)])
    assert months.bars[:3] == [("2030-11", 4), ("2030-12", 1), ("2031-01", 0)]
    years = timeline_of([(str(year), 1) for year in range(1700, 2000)])
    assert (years.unit, len(years.bars), years.bars[-1]) == ("year", MAX_BARS, ("1999", 1))
    assert timeline_of([("", 3)]) is None


def spot(latitude, longitude, radius_km=None, type="Flood"):
    return 0, "id", type, "2031", True, latitude, longitude, radius_km


def test_map_keeps_neighbours_across_the_date_line_together():
    drawn = lay_out(Spots.of([spot(-18.1, 178.4), spot(-21.1, -175.2)]))
    suva, nukualofa = drawn.markers
    assert (nukualofa.x - suva.x) / UNITS_PER_DEGREE == pytest.approx(6.4)
    assert nukualofa.y > suva.y
    assert drawn.view[2] < 25 * UNITS_PER_DEGREE


def test_map_joins_the_events_at_one_position_and_draws_a_vague_place_at_its_size():
    [marker] = lay_out(Spots.of([spot(60, 10), spot(60, 10, 556, "Storm")])).markers
    assert marker.types == {"Flood": 1, "Storm": 1}
    # 556 km are 10 degrees of longitude at 60° north.
    assert marker.radius == pytest.approx(10 * UNITS_PER_DEGREE)
    assert lay_out(Spots.of([])) is lay_out(Spots.of([spot(None, None)])) is None


@given(
    st.lists(st.tuples(st.floats(-90, 90), st.floats(-180, 180)), min_size=1, max_size=4),
    st.lists(st.tuples(st.floats(0, 25), st.floats(160, 180)), max_size=40),
)
def test_every_mark_is_in_view_hides_no_other_and_opens_just_its_own_events(scattered, crowded):
    positions = scattered + crowded
    drawn = lay_out(Spots.of([spot(*position, type=str(n)) for n, position in enumerate(positions)]))
    assert drawn.types.total() == len(positions)
    x, y, width, height = drawn.view
    for marker in drawn.markers:
        assert x <= marker.drawn_at[0] <= x + width
        assert y <= marker.drawn_at[1] <= y + height
        south, west, north, east = map(float, marker.area.split(","))
        assert set(marker.types) == {
            str(n)
            for n, (up, along) in enumerate(positions)
            if south <= up <= north and west <= along <= east
        }
    for one, other in combinations(drawn.markers, 2):
        assert math.dist(one.drawn_at, other.drawn_at) >= 0.999 * drawn.diameter


def test_a_chart_places_steps_by_their_time_and_reads_a_vague_figure():
    def step(day, number, **details):
        return Step(f"2031-03-{day}T00:00:00", Value(number, "", 1, 1, details), None)

    chart = chart_of([step(10, None, order=100), step(11, 400), step(14, 300)])
    assert [(point.x, point.y) for point in chart.points] == [(0, 75), (25, 0), (100, 25)]
    assert [point.x for point in chart_of([step(10, 0), step(10, 0)]).points] == [0, 100]
    assert chart_of([step(10, None), step(11, 4)]) is None


def test_a_quote_from_a_separate_title_marks_the_title_and_not_the_text():
    in_text = {"start": 5, "end": 10, "confidence": 1}
    in_title = {"start": 0, "end": 4, "confidence": 1, "field": "title"}
    template = {"type": "T", "triggers": [in_title], "slots": {"place": [in_title | {"mentions": [in_text]}]}}
    [(_, run)] = passages("Near Lorca.", [], [template])
    assert [piece.text for piece in run if piece.marks] == ["Lorca"]
    assert [piece.text for piece in pieces("Lima shakes", [], [template], "title") if piece.marks] == ["Lima"]
