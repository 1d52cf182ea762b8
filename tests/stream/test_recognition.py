"""Telling a new version of a story from another story under its identity. All texts are model-written."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.documents import Article
from extract.readers.news import Summary
from kg.stream.recognition import same_story
from kg.stream.stories import Namesakes
from kg.stream.versions import Version

MORNING, EVENING = "2031-03-03T08:00:00+00:00", "2031-03-03T18:00:00+00:00"
BACKGROUND = (
    "\n\nRescue teams worked through the night with dogs and cranes, while hospitals treated the injured in "
    "car parks. Power and telephone lines were cut across the province, and landslides blocked the main "
    "coastal highway. Schools will stay closed until engineers have inspected every building, the governor "
    "told reporters. Thousands of residents slept outdoors for fear of aftershocks, wrapped in blankets "
    "handed out by soldiers. The airport reopened after its runway had been checked for cracks. Aid agencies "
    "appealed for tents, clean water and generators, and warned that remote villages had not yet been "
    "reached. The region lies on a boundary between two plates, where strong tremors are frequent."
)


def flash(place="Lima, Peru", magnitude=6.1, day="Monday", dead=3):
    return (
        f"A magnitude {magnitude} earthquake struck {place}, on {day}, killing {dead} people, "
        "the U.S. Geological Survey said."
    )


def french(place="Nice", magnitude="4,1", day="lundi", hurt=3):
    return f"Un séisme de magnitude {magnitude} a secoué {place} {day}, faisant {hurt} blessés."


def version(text, published=None, **fields):
    return Version.of(Article(text=text, published=published, **{"source": "Reuters", "id": "1"} | fields))


def both(one, other):
    one, other = (version(*text) if isinstance(text, tuple) else text for text in (one, other))
    return {same_story(one, other), same_story(other, one)}


REWRITES = {
    "toll": flash(dead=300),
    "toll and magnitude": flash(magnitude=6.3, dead=300),
    "town": flash("Callao, Peru"),
    "weekday": flash(day="Sunday"),
    "tag": f"UPDATE 2 - {flash(dead=12)}",
    "headline case": f"Powerful Quake Kills Hundreds In Lima\n\n{flash(dead=300)}",
    "written through": flash(dead=300) + BACKGROUND,
    "new lead": "The death toll from Peru's quake rose to 300 on Tuesday, President Ana Quispe said.",
    "new town in the lead": "Rescuers searched Pisco after the 6.1 quake in Peru as the toll hit 300.",
    "new words": "Lima counts its dead after powerful quake\n\nAt least 300 people died when the Peruvian "
    f"capital was shaken, officials said.{BACKGROUND}",
    "withdrawal": "STORY WITHDRAWN: it rested on a test message.",
}
OTHERS = {
    "country": flash("Izmir, Turkey", 5.4, dead=12),
    "country alone": flash("Izmir, Turkey"),
    "town and toll": flash("Arequipa, Peru", dead=12),
    "town and magnitude": flash("Arequipa, Peru", 5.9),
    "unlisted village": flash("Qoyllurpampa, Peru", 5.9, dead=1),
    "same town, another day": flash(magnitude=5.9, day="Thursday", dead=1),
    "same town and magnitude, another day": flash(day="Thursday", dead=1),
    "same town, other words": "Lima was shaken by a 4.6 tremor on Thursday. Nobody was hurt.",
    "same country, other words": "Strong quake rattles Cusco in southern Peru; no damage reported.",
    "full article": flash("Izmir, Turkey", 5.4, dead=12) + BACKGROUND,
    "recalls the first": f"{flash('Arica, Chile', 7.4, 'Friday')}{BACKGROUND} A quake hit Lima, Peru, too.",
    "another subject": "The council has approved a new market hall for the old harbour.",
    "another subject in the same town": "Lima's football club has signed a goalkeeper.",
}


@pytest.mark.parametrize("dates", [(None, None), (MORNING, MORNING), (MORNING, EVENING)])
class TestOnOneDay:
    @pytest.mark.parametrize("kind", REWRITES)
    def test_a_correction_or_rewrite_is_the_same_story(self, kind, dates):
        assert both((flash(), dates[0]), (REWRITES[kind], dates[1])) == {True}

    @pytest.mark.parametrize("kind", OTHERS)
    def test_another_story_is_not(self, kind, dates):
        assert both((flash(), dates[0]), (OTHERS[kind], dates[1])) == {False}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (french(), french("Brest", "3,8", hurt=1)),
        (french(), french(magnitude="4,3", day="jeudi", hurt=1)),
        ("M 4.5 - 10 km SW of Hualien, Taiwan", "M 4.7 - 32 km E of Yilan, Taiwan"),
        ("QUAKE OF MAGNITUDE 6.1 HITS LIMA - USGS", "QUAKE OF MAGNITUDE 6.1 HITS IZMIR - USGS"),
        ("Lima hit by strong quake", "Izmir hit by strong quake"),
        ("quake hits lima, 3 dead", "quake hits izmir, 5 dead"),
        ("Acme was hit by ransomware, losing 300 files.", "Globex was hit by ransomware, losing 90 files."),
        (flash() + BACKGROUND, flash("Izmir, Turkey", 5.4, dead=12) + BACKGROUND),
    ],
)
def test_one_template_filled_in_twice_is_two_stories(one, other):
    assert both((one,), (other,)) == {False}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((flash(), MORNING), (flash(dead=300), "2031-03-07"), True),
        ((flash(), MORNING), (flash(), "2031-03-04"), True),
        ((flash(), MORNING), (flash(), "2031-09-01"), False),
        ((flash(), MORNING), (flash(dead=4), "2031-06-02"), False),
        ((flash(), MORNING), (flash(magnitude=4.4), EVENING), False),
        ((flash(), MORNING), (flash(magnitude=5.9), "2031-03-06"), False),
        ((flash(), MORNING), version(flash(dead=300), MORNING, updated="2031-09-01"), True),
        ((flash(), MORNING), version(flash(magnitude=7.4), EVENING, updated="2031-03-04"), False),
        ((flash(), MORNING), version(flash("Izmir, Turkey", 5.4), MORNING, updated=EVENING), False),
        ((flash() + BACKGROUND, MORNING), (flash(dead=4) + BACKGROUND, "2031-09-01"), True),
        ((flash() + BACKGROUND, MORNING), (flash(magnitude=5.9, dead=4) + BACKGROUND, "2031-09-01"), False),
        ((french(), MORNING), (french(magnitude="4,3", hurt=20), EVENING), True),
        (version(flash(), MORNING, id="a"), version(flash(), EVENING, id="b"), True),
        (version(flash(), "2031-03-03", id="a"), version(flash(), "2031-03-04", id="b"), False),
        (
            version(flash(), MORNING, id="https://news.example/"),
            version(flash(magnitude=6.0), EVENING, id="https://news.example/"),
            False,
        ),
    ],
)
def test_dates_and_ids_settle_what_the_words_leave_open(one, other, same):
    assert both(one, other) == {same}


def receive(*versions):
    namesakes = Namesakes("identity")
    return namesakes, [namesakes.receive(one, revive=True)[1] for one in versions]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"published": MORNING}, {"published": EVENING}),
        ({"published": MORNING}, {"published": MORNING, "updated": EVENING}),
        ({"published": MORNING}, {"updated": EVENING}),
        ({"published": "2031-03-03"}, {"published": "2031-03-03", "updated": EVENING}),
        ({"published": "2031-03-03T23:30:00-05:00"}, {"published": "2031-03-04"}),
        ({"updated": "2031-03-04T12:00:00+09:00"}, {"updated": "2031-03-04T04:00:00+00:00"}),
    ],
)
def test_the_later_version_wins_in_either_order(earlier, later):
    for order in permutations([version(flash(), **earlier), version(flash(dead=300), **later)]):
        [story] = receive(*order)[0].stories
        assert story.current.text == flash(dead=300)


def test_a_correction_can_be_taken_back_by_a_later_version():
    versions = [version(flash(dead=dead), updated=f"2031-03-0{day}") for day, dead in enumerate([3, 9, 3], 3)]
    for order in permutations(versions):
        [story] = receive(*order * 2)[0].stories
        assert (story.current.text, story.current.updated) == (flash(), "2031-03-05")


def test_a_summary_never_replaces_the_full_text():
    entry = {"source": "Reuters", "id": "1", "title": "Shaken", "published": MORNING}
    summary = Version.of(Summary(text="Shaken\n\nRead on.", updated=EVENING, **entry))
    assert receive(summary, version(flash(), **entry), summary)[1] == ["new", "revised", "late"]


DATES = st.sampled_from([None, MORNING, EVENING, "2031-03-03", "2031-03-05", "2031-09-01"])
TEXTS = st.sampled_from([flash(), flash(dead=300), REWRITES["new lead"], OTHERS["country"]])
VERSIONS = st.builds(version, TEXTS, DATES, updated=DATES, title=st.sampled_from([None, "Quake"]))


@given(st.lists(VERSIONS, min_size=2, max_size=6), st.randoms())
def test_sending_everything_again_in_any_order_changes_no_story(versions, random):
    namesakes, _ = receive(*versions)
    before = [(story.key, story.current.digest, len(story.revisions)) for story in namesakes.stories]
    random.shuffle(versions)
    assert {namesakes.receive(one, revive=True)[1] for one in versions} <= {"unchanged", "late"}
    assert [(story.key, story.current.digest, len(story.revisions)) for story in namesakes.stories] == before
