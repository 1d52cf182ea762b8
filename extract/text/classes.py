"""Classes of words that mean the same in every language, so that what one language teaches serves all."""

from functools import cache, lru_cache

from extract.text.folding import fold
from extract.text.lexicon import LANGUAGES, lexicon, word_list

# Each class and its list under [words]. A word in two lists takes the first class.
CLASSES = {
    "number": "number",
    "month": "month",
    "weekday": "weekday",
    "relative day": "relative_day",
    "part of day": "part_of_day",
    "clock": "clock",
    "scale": "scale",
    "vague quantity": "vague",
    "length unit": "length_unit",
    "time unit": "time_unit",
    "time zone": "zone",
    "direction": "direction",
    "angle": "angle",
    "earlier": "earlier",
    "later": "later",
    "qualifier": "qualifier",
    "place noun": "place_noun",
}


@cache
def _classes(lang: str | None) -> dict[str, str]:
    languages = (lang,) if lang in LANGUAGES else LANGUAGES
    classes: dict[str, str] = {}
    for name, key in CLASSES.items():
        for language in languages:
            # Spanish "sur" is a direction, but French "sur" is far more frequent.
            others = {
                fold(w) for other in languages if other != language for w in lexicon(other)["common_words"]
            }
            for word in word_list(language, key).keys() - others:
                classes.setdefault(word, name)
    return classes


@lru_cache(maxsize=50_000)
def word_class(word: str, lang: str | None = None) -> str:
    """One of `CLASSES`, or "". Giving the language settles words such as "est" and "sur"."""
    return _classes(lang).get(fold(word), "")
