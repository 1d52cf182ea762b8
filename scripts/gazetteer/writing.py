"""Writing the arrays that `extract.values.gazetteer` reads."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from wordfreq import zipf_frequency

from extract.text.lexicon import LANGUAGES
from extract.values.gazetteer import FILE, PLACE_KINDS, STEPS_PER_DEGREE, STEPS_PER_WEIGHT, place_key
from scripts.gazetteer.entries import CITY_POPULATION, Entry

ORDINARY_ZIPF = 4.2  # 16 times in a million words


def is_ordinary(key: str, entry: Entry) -> bool:
    """Whether a name far more often means something else, as for the towns of Police and Agency."""
    small = entry.kind != "country" and entry.population < CITY_POPULATION
    return small and " " not in key and any(zipf_frequency(key, lang) >= ORDINARY_ZIPF for lang in LANGUAGES)


def write(entries: Iterable[Entry]) -> None:
    places = sorted((entry for entry in entries if place_key(entry.name)), key=lambda e: place_key(e.name))
    rows = []
    for number, entry in enumerate(places):
        own, usual = place_key(entry.name), entry.usual_keys()
        for key in usual | {place_key(name) for name in entry.variants}:
            if key == own or (len(key) > 1 and key.isascii()):
                rows.append(
                    (key, number, -1 if key == own else number, key not in usual or is_ordinary(key, entry))
                )
    rows.sort()
    areas = {area: number for number, area in enumerate(sorted({(e.country, e.zone) for e in places}))}
    numbers = {entry: number for number, entry in enumerate(places)}
    parents = sorted({numbers[entry.parent] for entry in places if entry.parent in numbers})
    parent_rank = {places[number]: rank for rank, number in enumerate(parents, 1)}
    # Regions have no number at their sources. Those that share a name and a country are numbered by size.
    namesakes: Counter[tuple[str, str]] = Counter()
    for entry in sorted(places, key=lambda e: (-e.population, e.latitude, e.longitude)):
        if entry.kind in ("region", "sea"):
            entry.code = namesakes[entry.country, place_key(entry.name)]
            namesakes[entry.country, place_key(entry.name)] += 1

    def lines(items: Iterable[str]) -> Any:
        return np.frombuffer("\n".join(items).encode(), np.uint8)

    np.savez_compressed(
        FILE,
        keys=lines(row[0] for row in rows),
        owners=np.array([row[2] for row in rows], np.int32),
        variant=np.array([row[3] for row in rows]),
        names=lines("" if e.name == place_key(e.name).title() else e.name for e in places),
        areas=lines("\t".join(area) for area in areas),
        area=np.array([areas[e.country, e.zone] for e in places], np.uint16),
        # Byte by byte, since the high bytes are much alike and so compress well.
        code=np.array([e.code for e in places], "<u4").view(np.uint8).reshape(-1, 4).T.copy(),
        parents=np.array(parents, np.uint32),
        parent=np.array([parent_rank.get(e.parent, 0) if e.parent else 0 for e in places], np.uint16),
        kind=np.array([PLACE_KINDS.index(e.kind) for e in places], np.uint8),
        latitude=np.array([round(e.latitude * STEPS_PER_DEGREE) for e in places], np.int16),
        longitude=np.array([round(e.longitude * STEPS_PER_DEGREE) for e in places], np.int16),
        radius=np.array([round(e.radius) for e in places], np.uint16),
        weight=np.array(
            [round((math.log10(max(e.population, 300)) + e.fame) * STEPS_PER_WEIGHT) for e in places],
            np.uint8,
        ),
    )
    print(f"{Counter(e.kind for e in places)}, {len(rows)} names, {FILE.stat().st_size / 1e6:.1f} MB")
