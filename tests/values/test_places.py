import pytest

from extract.values import Context, Place
from extract.values.country_clues import find_nationalities
from extract.values.gazetteer import find_places
from tests.values.marked import read


def near(value, latitude, longitude, degrees=0.3):
    return (value["latitude"], value["longitude"]) == pytest.approx((latitude, longitude), abs=degrees)


@pytest.mark.parametrize(
    ("names", "country", "precision"),
    [
        (("Japan", "Japon", "Japón"), "JP", "country"),
        (("U.S.", "États-Unis", "EE.UU."), "US", "country"),
        (("Sicily", "Sicile", "Sicilia"), "IT", "region"),
        (("southern California", "Californie", "estado de California"), "US", "region"),
        (("Sulawesi", "Célèbes", "Célebes"), "ID", "region"),
        (("Beijing", "Pékin", "Pekín"), "CN", "town"),
        (("ATHENS", "athenes", "Atenas"), "GR", "town"),
        (("Aegean Sea", "mer Égée", "mar Egeo"), None, "region"),
    ],
)
def test_place_is_the_same_in_every_language(names, country, precision):
    english, *others = (
        read("place", f"[{name}]", lang) for name, lang in zip(names, ("en", "fr", "es"), strict=True)
    )
    assert others == [english, english]
    assert (english.value["country"], english.details["precision"]) == (country, precision)


@pytest.mark.parametrize(
    ("lang", "example", "country", "latitude", "longitude"),
    [
        ("en", "[Paris]", "FR", 48.85, 2.35),
        ("en", "[Paris], Texas", "US", 33.66, -95.56),
        ("en", "[Paris], Tenn., shook", "US", 36.3, -88.33),
        ("en", "[Paris], Germany and Spain", "FR", 48.85, 2.35),
        ("en", "[San Jose] in <Costa Rica>", "CR", 9.93, -84.08),
        ("en", "[San Jose] and <Oakland>", "US", 37.34, -121.89),
        ("en", "[Springfield] in <Illinois>", "US", 39.8, -89.64),
        ("en", "[Georgia], near <Tbilisi>", "GE", 41.87, 43.74),
        ("en", "[Georgia], near <Atlanta> and <Tennessee>", "US", 32.85, -83.41),
        ("es", "[Córdoba], en <Andalucía>", "ES", 37.89, -4.77),
        ("es", "[Córdoba], en <Argentina>", "AR", -31.41, -64.18),
        ("fr", "à [Mexico]", "MX", 19.43, -99.13),
        ("fr", "à [Brest]", "FR", 48.39, -4.49),
        ("fr", "à [Brest], en <Biélorussie>", "BY", 52.1, 23.7),
        ("es", "[Granada]", "ES", 37.19, -3.61),
        ("en", "the [Hindu Kush] in <Afghanistan>", "AF", 35.77, 71.46),
        ("fr", "[Vienne], en <Autriche>", "AT", 48.21, 16.37),
        ("fr", "le département de la [Vienne], près de <Poitiers>", "FR", 46.6, 0.46),
        ("fr", "au [Teil], en <Ardèche>", "FR", 44.55, 4.68),
    ],
)
def test_other_places_choose_among_namesakes(lang, example, country, latitude, longitude):
    value = read("place", example, lang).value
    assert value["country"] == country
    assert near(value, latitude, longitude)


def test_unknown_village_gets_the_country_but_no_position():
    for name in ("Xqzville", "North Bay", "Standard"):
        value = read("place", f"[{name}], north of <Kathmandu>").value
        assert value == {"name": name, "country": "NP", "latitude": None, "longitude": None}


@pytest.mark.parametrize(
    "example", ["[Xqzville]", "[Springfield]", "[Xqzville], between <Peru> and <Chile>", "[Pacific]"]
)
def test_position_is_not_guessed(example):
    value = read("place", example).value
    assert (value["country"], value["latitude"]) == (None, None)


@pytest.mark.parametrize(
    ("lang", "example", "offset", "latitude", "longitude"),
    [
        ("en", "73 km north of [Lima]", (73, "N"), -11.39, -77.03),
        ("en", "73 km (45 miles) north of the port city of [Lima]", (73, "N"), -11.39, -77.03),
        ("en", "100 miles east-southeast of the Peruvian capital, [Lima]", (160.93, "ESE"), -12.59, -75.66),
        ("en", "73 km NW of [Lima]", (73, "NW"), -11.58, -77.5),
        ("en", "73 km N of [Lima]", (73, "N"), -11.39, -77.03),
        ("en", "73 km from [Lima]", (73, None), -12.04, -77.03),
        ("fr", "à 73 kilomètres à l'ouest de [Lima]", (73, "W"), -12.04, -77.7),
        ("fr", "à 73 km au sud-est de la ville de [Lima]", (73, "SE"), -12.5, -76.55),
        ("es", "a 73 km al noroeste de [Lima]", (73, "NW"), -11.58, -77.5),
    ],
)
def test_offset_moves_the_position(lang, example, offset, latitude, longitude):
    reading = read("place", example, lang)
    assert (reading.details["offset"]["km"], reading.details["offset"]["direction"]) == offset
    assert near(reading.value, latitude, longitude, degrees=0.02)


def test_offset_belongs_to_one_name():
    assert "offset" not in read("place", "73 km north of Kansas City, [Missouri]").details
    assert "offset" not in read("place", "at a depth of 10 km, north of [Lima]").details


def test_longest_names_are_found_in_a_sentence():
    words = "The Police left Port - au - Prince for Papua New Guinea , Sichuan and Lorca on Monday"
    assert find_places(words.split()) == [
        (3, 8, "city"),
        (9, 12, "country"),
        (13, 14, "region"),
        (15, 16, "town"),
    ]
    assert find_places(["a", "quake", "hit", "new", "zealand"]) == [(3, 5, "country")]
    assert find_places(["They", "ate", "turkey", "in", "a", "nice", "home"]) == []


@pytest.mark.parametrize(
    ("example", "place_id", "region"),
    [
        ("[Lorca]", "geonames:2514891", "Murcia"),
        ("[Redding], California", "geonames:5570160", "California"),
        ("[Etna]", "gvp:211060", "Sicily"),
        ("[California]", "region:US/california", None),
        ("[Aegean Sea]", "sea:aegean-sea", None),
        ("[Spain]", "geonames:2510769", None),
    ],
)
def test_place_keeps_its_id_and_the_region_above_it(example, place_id, region):
    place = read("place", example)
    assert (place.id, place.region) == (place_id, region)
    assert place.region_id == (region and read("place", f"the region of [{region}]").id)


def test_bare_name_lists_its_namesakes():
    assert {"AU", "GB"} <= {place.country for place in read("place", "[Perth]").namesakes("en")}


@pytest.mark.parametrize(
    ("lang", "text", "countries"),
    [
        ("en", "South African and Greek crews helped two Australians.", ["ZA", "GR", "AU"]),
        ("fr", "Les autorités marocaines et l'armée sud-coréenne.", ["MA", "KR"]),
        ("es", "Dos chilenas y tres franceses.", ["CL", "FR"]),
    ],
)
def test_adjectives_point_to_countries(lang, text, countries):
    assert [code for _, _, code in find_nationalities(text, lang)] == countries


@pytest.mark.parametrize(
    ("url", "country"),
    [
        ("https://example.com.bo/a", "BO"),
        ("https://example.com/a", None),
        ("https://example.co.uk", None),
        ("http://[", None),
    ],
)
def test_local_outlet_gives_the_country_of_an_unknown_place(url, country):
    assert Place.read(0, 8, Context("Xqzville", "es", url=url)).country == country


def test_persons_name_points_to_no_country():
    assert read("place", "[Xqzville] is flooded, said Nicolás Duarte Suárez.").country is None
