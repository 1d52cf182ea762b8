"""Making one list of the places of all sources, each with its short names and the division above it."""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import shapely

from extract.text.lexicon import LANGUAGES, lexicon
from extract.values.gazetteer import place_key
from scripts.gazetteer.entries import ADDITIONS, ISLET_RADIUS, KM_PER_DEGREE, Entry


def merged(regions: Iterable[Entry]) -> list[Entry]:
    """One entry for a region that several sources have, under the name that the first gives it."""
    kept: list[Entry] = []
    by_key: dict[str, list[Entry]] = defaultdict(list)
    for entry in regions:
        twins = (
            other
            for key in sorted(entry.usual_keys())
            for other in by_key[key]
            if (other.country == entry.country or (not entry.country and entry.radius < ISLET_RADIUS))
            and math.dist((other.latitude, other.longitude), (entry.latitude, entry.longitude))
            * KM_PER_DEGREE
            <= max(other.radius, entry.radius)
            and (other.kind != "country" or entry.population > other.population / 4)
        )
        twin = next(twins, entry)
        if twin is entry:
            kept.append(entry)
        elif twin.kind != "country":
            twin.members |= entry.members
            twin.population = max(twin.population, entry.population)
        twin.aliases |= entry.aliases
        twin.variants |= entry.variants
        for key in entry.usual_keys():
            by_key[key].append(twin)
    return kept


def add_short_names(entries: Iterable[Entry]) -> None:
    """News says "Miyagi" for "Miyagi Prefecture", and has abbreviations of its own."""
    places = [lexicon(lang)["places"] for lang in LANGUAGES]
    titles = re.compile("|".join(f"(?:{rules['titles']})" for rules in places), re.VERBOSE)
    unused = {label for rules in (*places, ADDITIONS) for label in (*rules["aliases"], *rules["variants"])}
    unused.remove("postal_codes")
    for entry in entries:
        if entry.kind in ("region", "sea"):
            entry.variants |= entry.aliases
            entry.aliases = {titles.sub("", place_key(name)) for name in entry.aliases}
        for rules in (*places, ADDITIONS):
            label = f"{entry.name}, {entry.country}".strip(", ")
            if entry.kind != "town" and (label in rules["aliases"] or label in rules["variants"]):
                entry.aliases.update(rules["aliases"].get(label, "").split("|"))
                entry.variants.update(rules["variants"].get(label, "").split("|"))
                unused.discard(label)
    if unused:
        sys.exit(f"No place is named {sorted(unused)}")


def set_parents(regions: Sequence[Entry], towns: Sequence[Entry]) -> None:
    """Each place gets the smallest division that holds it. One with no towns goes by the nearest town."""
    holders: dict[Entry, list[Entry]] = defaultdict(list)
    by_size = sorted((entry for entry in regions if entry.members), key=lambda entry: len(entry.members))
    for entry in by_size:
        for member in entry.members:
            if member.country == entry.country:
                holders[member].append(entry)
    for entry in towns:
        entry.parent = next(iter(holders[entry]), None)
    for entry in by_size:
        shared = Counter(holder for member in entry.members for holder in holders[member])
        larger = (
            other
            for other, count in shared.items()
            if count >= 0.8 * len(entry.members) and len(other.members) > 1.2 * len(entry.members)
        )
        entry.parent = min(larger, key=lambda other: (len(other.members), other.name), default=None)
    tree = shapely.STRtree(shapely.points([(entry.longitude, entry.latitude) for entry in towns]))
    for entry in regions:
        if not entry.members and entry.kind != "country" and entry.radius <= ISLET_RADIUS / 2:
            nearest = towns[tree.nearest(shapely.Point(entry.longitude, entry.latitude))]
            is_close = math.dist((nearest.latitude, nearest.longitude), (entry.latitude, entry.longitude)) < 1
            if is_close and nearest.country == entry.country and holders[nearest]:
                entry.parent = holders[nearest][-1]
