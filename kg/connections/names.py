"""Finding the name in a filler's words, and what all spellings of one name share."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from extract.text.folding import fold
from extract.text.lexicon import LANGUAGES, common_words, lexicon
from extract.values.country_clues import nationality

_MOST_WORDS = 10
_MOST_CHARACTERS = 200
_LONGEST_LEGAL_FORM = 3  # words, as in "S.A. de C.V."
_ASIDE = re.compile(r"\s\([^()]*\)?|[\"“”«»]|['’]s?$|^(?:[ldLD]['’]|['‘])")
_NOT_SPELLING = re.compile(r"[^\w+#.]|_|(?<!\d)\.|\.(?!\d)")
_NUMBER = re.compile(r"[\d.,]+")


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(word for lang in LANGUAGES for word in fold(lexicon(lang)["names"][name]).split())


@cache
def _articles() -> frozenset[str]:
    return frozenset(fold(word) for lang in LANGUAGES for word in lexicon(lang)["words"]["article"])


def _bare(word: str) -> str:
    return _NOT_SPELLING.sub("", fold(word))


def _is_ordinary(word: str) -> bool:
    bare = _bare(word)
    if word.isupper() and len(bare) > 1 and bare in common_words():
        return False  # WHO
    words = (common_words(), _listed("ordinary"), _listed("kinds"))
    return (
        any(bare in some or bare.removesuffix("s") in some for some in words)
        or bool(_NUMBER.fullmatch(bare))
        or any(nationality(word, lang) for lang in LANGUAGES)
    )


def _has_capital(word: str) -> bool:
    return word != word.lower()


def _words(text: str) -> list[str]:
    """The words without quotes, asides, a first article or title, and a last possessive."""
    words = _ASIDE.sub("", text.strip()).split()
    for leading in (_articles(), _listed("titles")):
        if len(words) > 1 and _bare(words[0]) in leading and not _NUMBER.fullmatch(words[1]):
            words = words[1:]
    return words


@lru_cache(maxsize=20_000)
def name_in(text: str) -> str | None:
    """The proper name that some words give: "SamSam" for "the SamSam ransomware", none for "Hackers"."""
    words = _words(text) if len(text) <= _MOST_CHARACTERS else []
    if len(words) > _MOST_WORDS or any(unicodedata.category(letter) == "Sc" for letter in text[:4]):
        return None
    while words and words[-1].islower() and _bare(words[-1]) in _listed("kinds"):
        words.pop()
    if not words or words[-1].islower():
        return None
    # The name starts after the last describing word: "Facebook founder Mark Zuckerberg".
    start = max(
        (at + 1 for at, word in enumerate(words) if word.islower() and _bare(word) not in common_words()),
        default=0,
    )
    described, words = words[:start], words[start:]
    if any(_bare(word) in common_words() for word in described[1:]) or words[0].islower():
        return None  # a clause, such as "used a flaw in MySQL"
    if _NUMBER.fullmatch(words[0]) or (all(map(_is_ordinary, words)) and len(words) < 3):
        return None
    has_case = any(letter.islower() or letter.isupper() for letter in "".join(words))
    is_name = any(map(_has_capital, words)) if has_case else any(map(str.isalpha, "".join(words)))
    name = " ".join(words).strip(",;:_*")
    is_shortened = _bare(words[-1]) in _listed("legal_forms") or words[-1].count(".") > 1
    return (name if is_shortened else name.rstrip(".")) if is_name else None


@lru_cache(maxsize=20_000)
def spelling_of(name: str) -> str:
    """What all spellings of a name share: "Norvane Foods, Inc." and "NORVANE FOODS" give "norvanefoods"."""
    words = [bare for word in _words(name.replace("&", " and ")) if (bare := _bare(word))]
    endings = _listed("legal_forms") | _listed("kinds")
    while size := next(
        (n for n in range(_LONGEST_LEGAL_FORM, 0, -1) if len(words) > n and "".join(words[-n:]) in endings), 0
    ):
        rest = words[:-size]
        if len(rest) == 1 and _is_ordinary(rest[0]):
            break  # Software AG
        words = rest[:-1] if rest[-1] == "and" else rest
    return "".join(words)[:_MOST_CHARACTERS]


def usual_names(aliases: Sequence[Mapping[str, Sequence[str]]]) -> dict[str, str]:
    """From the spelling of each name in some domains' `aliases` to the name that it stands for."""
    return {
        spelling_of(other): name
        for table in aliases
        for name, others in table.items()
        for other in (*others, name)
    }
