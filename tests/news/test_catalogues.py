"""Official catalogues. The files in catalogues/ are model-written imitations, with invented events."""

import gzip
import tracemalloc
from datetime import UTC, datetime
from pathlib import Path

import pytest

from extract.readers.catalogues import CatalogueRecord, Skipped, is_catalogue, read_catalogue
from extract.readers.catalogues.countries import countries_of_place
from extract.readers.streams import BadRecord

FILES = Path(__file__).parent / "catalogues"


def sample(name):
    return (FILES / name).read_text()


def read(content):
    return list(read_catalogue(content.encode()))


def march(*day_and_clock):
    return datetime(2031, 3, *day_and_clock, tzinfo=UTC)


def stated(record):
    return record.model_dump(exclude_defaults=True, exclude={"url"})


ARICA = CatalogueRecord(
    agency="USGS",
    id="us1000aaaa",
    url="https://earthquake.usgs.gov/earthquakes/eventpage/us1000aaaa",
    hazard="Earthquake",
    time=march(4, 23, 30, 5, 250_000),
    updated=march(5, 1),
    latitude=-18.61,
    longitude=-70.42,
    countries=("CL",),
    place="18 km SW of Arica, Chile",
    magnitude=6.4,
    depth_km=35.5,
)


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("usgs.csv", {}),
        ("usgs.geojson", {"alert": "yellow", "other_ids": ("pt31063000",)}),
        ("usgs.atom", {"alert": "yellow", "time": march(4, 23, 30, 5)}),
    ],
)
def test_usgs_gives_the_same_quake_in_every_format_and_skips_a_blast(name, more):
    assert read(sample(name)) == [
        ARICA.model_copy(update=more),
        Skipped("USGS", "ci40000001", "quarry blast"),
    ]


def test_deleted_record_needs_no_more_than_its_id():
    feature = '{"type": "Feature", "id": "us1", "properties": {"status": "deleted", "magType": null}}'
    [record] = read(feature)
    assert (record.id, record.deleted, record.time) == ("us1", True, None)


def test_quake_before_1970_has_a_negative_time():
    record, _ = read(sample("usgs.geojson").replace("1930433405250", "-86400000"))
    assert record.time == datetime(1969, 12, 31, tzinfo=UTC)


def test_emsc_feed_and_geojson_share_an_id():
    [from_feed], [from_geojson, blast] = read(sample("emsc.rss")), read(sample("emsc.geojson"))
    quake = {
        "agency": "EMSC", "hazard": "Earthquake", "time": march(4, 8, 1, 2), "updated": march(4, 8, 20),
        "latitude": 35.2, "longitude": 25.1, "countries": ("GR",), "place": "CRETE, GREECE",
        "magnitude": 4.2, "depth_km": 10,
    }  # fmt: skip
    assert stated(from_feed) == {**quake, "id": "5550001"}
    assert stated(from_geojson) == {**quake, "id": "20310304_0000042", "other_ids": ("5550001",)}
    assert blast.kind == "mine explosion"


def test_gdacs_severity_means_what_the_hazard_says():
    storm, quake, drought = read(sample("gdacs.xml"))
    assert stated(storm) == {
        "agency": "GDACS", "id": "TC1009001", "hazard": "Storm", "time": march(2, 6), "end": march(6, 12),
        "updated": march(6, 12), "latitude": -19.8, "longitude": 35.1, "countries": ("MZ", "MG"),
        "place": "Mozambique, Madagascar", "name": "Zelda", "wind_kmh": 185, "alert": "red",
    }  # fmt: skip
    assert (quake.id, quake.magnitude, quake.depth_km, quake.countries) == ("EQ1009001", 5.9, 140.5, ("ID",))
    assert (quake.end, quake.updated) == (None, march(4, 3))
    assert str(drought) == "GDACS DR1009002 is skipped, as its kind is 'drought'."


def test_gdacs_polygons_and_centroid_are_one_record():
    fire, quake = read(sample("gdacs.geojson"))
    assert (fire.id, fire.latitude, fire.area_km2, fire.countries) == ("WF1029001", 40.6, 52, ("PT",))
    assert (fire.time, fire.has_clock, fire.end) == (march(1), False, march(4))
    assert (quake.time, quake.depth_km) == (march(4, 23, 30, 5), 35.5)
    assert quake.same_as == (("USGS", "us1000aaaa"),)


def test_eonet_track_is_one_record():
    storm, volcano, ice = read(sample("eonet.geojson"))
    assert stated(storm) == {
        "agency": "EONET", "id": "EONET_90001", "same_as": (("GDACS", "TC1009001"),), "hazard": "Storm",
        "time": march(2, 6), "end": march(7), "updated": march(6, 12), "latitude": -19.8, "longitude": 35.1,
        "name": "Zelda", "wind_kmh": 185,
    }  # fmt: skip
    assert (volcano.name, volcano.countries, volcano.has_clock) == ("Taveuni", ("FJ",), False)
    assert (volcano.latitude, volcano.longitude) == (-16.5, 179.75)
    assert ice.kind == "sea and lake ice"


def test_eonet_json_lists_an_events_observations():
    fire, burn = read(sample("eonet.json"))
    assert (fire.name, fire.time, fire.countries) == ("Heron Creek Wildfire", march(3, 17, 20), ("US",))
    assert fire.area_km2 == pytest.approx(10.117, abs=0.001)
    assert burn.kind == "prescribed fire"


@pytest.mark.parametrize(
    ("place", "position", "countries"),
    [
        ("9 km N of Oni, Georgia", (42.6, 43.4), ("GE",)),
        ("3 km E of Dalton, Georgia", (34.8, -84.9), ("US",)),
        ("60 km S of Gizo, Solomon Islands", (-8.6, 156.8), ("SB",)),
        ("off the west coast of northern Sumatra", (3, 93), ("ID",)),
        ("south of the Fiji Islands", (-24, 179), ("FJ",)),
        ("PERU-ECUADOR BORDER REGION", (-4, -80), ("PE", "EC")),
        ("4 km W of Anza, CA", (33.5, -116.7), ("US",)),
        ("Gulf of Mexico", (26, -90), ()),
        ("West Chile Rise", (-40, -92), ()),
    ],
)
def test_place_wording_gives_its_countries(place, position, countries):
    assert countries_of_place(place, *position) == countries


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_way_of_saving_makes_no_difference(path, tmp_path):
    data = path.read_bytes()
    packed = tmp_path / "download.gz"
    packed.write_bytes(gzip.compress(data))
    for source in (packed, packed.read_bytes(), b"\xef\xbb\xbf\r\n" + data.replace(b"\n", b"\r\n")):
        assert is_catalogue(source)
        assert list(read_catalogue(source)) == list(read_catalogue(path))


def test_csv_that_a_spreadsheet_saved_again_is_read():
    table = (
        "Quakes in March\n\nTime;Latitude;Longitude;Depth;Mag;ID;Updated;Place\n"
        "2031-03-04T23:30:05.250Z;-18,61;-70,42;35,5;6,4;us1000aaaa;2031-03-05 01:00;"
        "18 km SW of Arica, Chile\n;;;\n"
    )
    assert read(table) == [ARICA]


@pytest.mark.parametrize("name", ["usgs.csv", "usgs.geojson"])
def test_downloads_joined_end_to_end_are_all_read(name):
    assert read(sample(name) * 2) == read(sample(name)) * 2


@pytest.mark.parametrize("name", ["usgs.csv", "usgs.geojson", "usgs.atom"])
def test_file_that_is_cut_short_keeps_its_whole_records_and_says_so(name):
    content = sample(name)
    record, bad = read(content[: content.index("40000001") + 4])
    assert (record.id, type(bad)) == ("us1000aaaa", BadRecord)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("-18.61, 35.5", "-118.61, 35.5", "latitude: Input should be greater than or equal to -90"),
        ('"mag": 6.4', '"mag": "strong"', "'strong' is not a number"),
        ('"time": 1930433405250', '"time": null', "it has no time"),
        ("[-70.42, -18.61, 35.5]", "7", "not laid out as USGS publishes"),
        ('"mag": 6.4,', '"mag": 6.4', "not valid JSON"),
    ],
)
def test_bad_record_costs_only_itself(old, new, problem):
    bad, skipped = read(sample("usgs.geojson").replace(old, new))
    assert problem in bad.problem and bad.line in (4, 5)
    assert skipped.id == "ci40000001"


def test_cap_alert_is_refused_as_a_warning():
    alert = b'<?xml version="1.0"?><alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><info/></alert>'
    [bad] = read_catalogue(alert)
    assert is_catalogue(alert) and "a warning and not an event" in bad.problem


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>EONET Events</title><item><title>Wildfire Bull</title></item></channel></rss>",
        "<rss><channel><link>https://eonet.gsfc.nasa.gov/api/v3/events/rss</link></channel></rss>",
        '<feed><link href="https://eonet.sci.gsfc.nasa.gov/api/v3/events/atom"/><entry/></feed>',
    ],
)
def test_eonets_feeds_are_not_taken_for_news_and_the_message_names_its_json(feed):
    [bad] = read_catalogue(feed.encode())
    assert is_catalogue(feed.encode()) and "End the address in /events" in bad.problem


def test_quiet_day_is_a_catalogue_with_no_records():
    empty = '{"type": "FeatureCollection", "features": []}'
    assert is_catalogue(empty.encode()) and read(empty) == []


@pytest.mark.parametrize(
    "news",
    [
        '{"text": "It said \\"type\\": \\"Feature\\" and \\"magType\\": 1", "type": "Feature"}',
        "<rss><channel><item><link>https://earthquake.usgs.gov/a.atom</link></item></channel></rss>",
        "<rss><channel><item><title>EONET lists a fire</title></item></channel></rss>",
        "id,time,place,text\n1,2031-03-04,Arica,A quake.\n",
        "",
    ],
)
def test_news_is_no_catalogue(news):
    assert not is_catalogue(news.encode())


@pytest.mark.parametrize(("name", "start"), [("usgs.geojson", '  {"type"'), ("usgs.atom", "<entry>")])
def test_large_file_streams(name, start, tmp_path):
    before, entry, after = sample(name).split(start)
    path = tmp_path / name
    path.write_text(before + (start + entry + " " * 5000) * 1000 + start + after)
    read(sample(name))  # loads the gazetteer
    tracemalloc.start()
    count = sum(1 for _ in read_catalogue(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1001 and peak < path.stat().st_size / 4
