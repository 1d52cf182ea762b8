"""The language of a text, as an ISO 639 code."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Any

from extract.text.cleaning import visible
from extract.text.folding import fold
from extract.text.lexicon import DATA, LANGUAGES, lexicon, word_list

UNDETERMINED = "und"
_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"(?:https?://|www\.|(?<!\S)[@#])\S++")
_FEWEST_TO_CONTRADICT = 5  # words
_LONGEST_BULLETIN = 16
_LONGEST_ITEM = 40
_OPENING_FIGURE = re.compile(r"\W*(?:[A-Za-z]{1,4}\.?\s?)?\d")
_SAMPLE = 900  # characters
# Log-odds added to the statistical model's. A paragraph outweighs them; a headline often does not.
_SERVED_BONUS = 5.0
_RARE_PENALTY = 8.0
_WORD_BONUS = 1.0
_HEADLINE_BONUS = 8.0
_SPELLING_BONUS = 4.0


@cache
def _languages() -> dict[str, Any]:
    return tomllib.loads((DATA / "shared" / "languages.toml").read_text(encoding="utf-8"))


def language_code(tag: str) -> str:
    """Tags such as "en-US", "EN", "eng" and "English" all give "en". An unknown tag gives its first part."""
    first = re.split(r"[-_\s(,;.]", fold(tag).strip(), maxsplit=1)[0]
    return next((code for code, names in _languages()["names"].items() if first in names.split()), first)


def _sample(text: str) -> str:
    """From the start, the middle and the end, since a quotation or a footer may be in another language."""
    if len(text) > _SAMPLE:
        third = _SAMPLE // 3
        text = " ".join(text[at : at + third] for at in (0, len(text) // 3, 2 * len(text) // 3))
    return unicodedata.normalize("NFC", _ADDRESS.sub(" ", visible(text)))


@cache
def _vocabulary(lang: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """A language's telltale words, its common words, and all the words that we know of it."""
    data = lexicon(lang)
    common = frozenset(data["common_words"])
    verbs = [
        form
        for name in ("have", "be", "finite")
        for forms in data["verbs"][name].values()
        for form in forms.split()
    ]
    lists = ("weekday", "month", "place_noun", "direction", "part_of_place", "length_unit")
    listed = [word for name in lists for word in word_list(lang, name)]
    others = {word for word in (*verbs, *listed, *data["words"]["headline"]) if len(word) > 3}
    return frozenset(data["words"]["telltale"]), common, common | others


def _is_plainly(lang: str, words: list[str]) -> bool:
    telltale, common, _ = _vocabulary(lang)
    telling = [word for word in words if word in telltale]
    usual = [word for word in words if word in common]
    if len(telling) < 0.025 * len(words):
        return False
    if len(set(telling)) >= 2:
        return len(usual) >= (0.2 if len(set(usual)) >= 5 else 0.3) * len(words)
    # One telling word is enough in a short item, if no other language has one there.
    is_contested = any(_vocabulary(other)[0].intersection(words) for other in LANGUAGES if other != lang)
    is_usual = len(set(usual)) >= 5 and len(usual) >= 0.3 * len(words)
    return is_usual and len(words) <= _LONGEST_ITEM and not is_contested


def _language_of_bulletin(sample: str, served: Collection[str]) -> str | None:
    """The served language of a line that is all names, figures and a few known words, if it is such a line.

    Agencies write "M 4.4 - 20 km N of Kuqa, China". Its names would be taken for words of any language.
    """
    words = _WORD.findall(sample)
    if len(words) > _LONGEST_BULLETIN or not _OPENING_FIGURE.match(sample) or not fold(sample).isascii():
        return None
    known = {lang: _vocabulary(lang)[2] for lang in LANGUAGES if lang in served}
    plain_words = {word for word in words if word.islower() and len(word) > 2}
    fitting = [lang for lang, vocabulary in known.items() if plain_words <= vocabulary]
    return max(fitting, key=lambda lang: sum(word.lower() in known[lang] for word in words), default=None)


def _spelled_like(lang: str, words: list[str]) -> int:
    return sum(len(word) > 3 and bool(re.search(lexicon(lang)["spelling"], word)) for word in set(words))


def contradicts(text: str, declared: str) -> bool:
    """Whether a text is plainly in another language than the declared one. A few words cannot tell."""
    words = _WORD.findall(_sample(text.strip()).lower())
    if len(words) < _FEWEST_TO_CONTRADICT or (declared in LANGUAGES and _is_plainly(declared, words)):
        return False
    return detect_language(text, [declared]) not in (declared, UNDETERMINED)


def detect_language(text: str, served: Collection[str]) -> str:
    """The text's own language, served or not, or `UNDETERMINED` if it has no words.

    `served` only tips the balance where a text is too short to tell.
    """
    sample = _sample(text.strip())
    words = _WORD.findall(sample.lower())
    if not words:
        return UNDETERMINED
    plain = [lang for lang in LANGUAGES if _is_plainly(lang, words)]
    if len(plain) == 1:
        return plain[0]
    if language := _language_of_bulletin(sample, served):
        return language

    # The model takes half a second and 100 MB to load, which ordinary articles never need to spend.
    import py3langid

    scores: dict[str, float] = dict(py3langid.rank(f" {' '.join(sample.lower().split())} "))
    for lang in scores.keys() - {*_languages()["major"], *served}:
        scores[lang] -= _RARE_PENALTY
    for lang in scores.keys() & set(served):
        scores[lang] += _SERVED_BONUS
        if lang in LANGUAGES:
            scores[lang] += _WORD_BONUS * len(_vocabulary(lang)[2].intersection(words))
            scores[lang] += _HEADLINE_BONUS * len(set(lexicon(lang)["words"]["headline"]).intersection(words))
    best = max(scores, key=scores.__getitem__)
    if best in LANGUAGES:  # the model confuses these on a few words, such as "Séisme en Turquie"
        best = max(LANGUAGES, key=lambda lang: scores[lang] + _SPELLING_BONUS * _spelled_like(lang, words))
    return UNDETERMINED if best == "zxx" else best
