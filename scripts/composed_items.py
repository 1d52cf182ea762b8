"""Short hazard news, composed from the model-written phrases of training_data/hazards/phrases.toml.

They hold what real corpora have too little of, such as short dates, revised tolls and anniversaries.
"""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path

from extract.documents import Document
from scripts.marked_items import read_item

_ITEMS_A_PATTERN = 24
_GAP = re.compile(r"<(\w+)>")
_SENTENCE_START = re.compile(r"((?:^|\. )(?:\{\S+ )?)(\w)")
_DATE_FORMATS = "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%Y.%m.%d", "%d-%b-%Y", "%d %b %y", "%b %d"


def _random_values(chance: random.Random, published: date, lang: str) -> dict[str, str]:
    """Dates and figures for one item. `fewer` is less than `toll`, and `toll` is less than `more`."""
    toll = round(10 ** chance.uniform(1, 4.6))
    separator = {"en": ",", "fr": " ", "es": "."}[lang]
    counts = {"fewer": toll * chance.uniform(0.2, 0.8), "toll": toll, "more": toll * chance.uniform(1.2, 3)}
    formats = _DATE_FORMATS if lang == "en" else _DATE_FORMATS[:5]
    magnitudes = (
        f"{chance.uniform(4, 7.9):.1f}".replace(".", "." if lang == "en" else ",") for _ in range(2)
    )
    return {
        **{name: f"{round(count):,}".replace(",", separator) for name, count in counts.items()},
        **dict(zip(("magnitude", "magnitude2"), magnitudes, strict=True)),
        "short_date": (published - timedelta(chance.randrange(12))).strftime(chance.choice(formats)),
        "year": str(published.year - chance.randrange(2, 40)),
    }


def _filled(
    pattern: str, phrases: Mapping[str, Sequence[str]], values: dict[str, str], chance: random.Random
) -> str:
    """The pattern with each <name> replaced by that value, or by one of the phrases of that name."""

    def fill(gap: re.Match[str]) -> str:
        return values.get(gap[1]) or _filled(chance.choice(phrases[gap[1]]), phrases, values, chance)

    return _GAP.sub(fill, pattern)


def composed_items(path: Path) -> Iterator[Document]:
    """The same items on every run."""
    chance = random.Random(0)
    for lang, phrases in tomllib.loads(path.read_text("utf-8")).items():
        for number, pattern in enumerate(phrases["items"] * _ITEMS_A_PATTERN):
            published = date(2018, 1, 1) + timedelta(chance.randrange(3000))
            values = _random_values(chance, published, lang)
            values["Type"] = chance.choice(sorted(phrases["hazards"]))
            words = phrases | {"hazard": phrases["hazards"][values["Type"]]}
            events, text = _filled(pattern, words, values, chance).split(" :: ")
            text = _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)
            yield read_item(f"composed-{lang}-{number}", f"{lang} {published} {events} :: {text}")
