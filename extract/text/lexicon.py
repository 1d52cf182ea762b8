"""The word lists and patterns of each language, kept in one TOML file a language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from extract.text.folding import fold

DATA = Path(__file__).parent / "data"
LANGUAGES = tuple(sorted(path.stem for path in DATA.glob("*.toml")))


@cache
def lexicon(lang: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{lang}.toml").read_text(encoding="utf-8"))


def spellings(meanings: Mapping[str, Any]) -> dict[str, Any]:
    """The meaning of each folded word or phrase, from a table whose keys join several of them by "|"."""
    return {
        word: meaning
        for words, meaning in meanings.items()
        for word in fold(words).replace("-", " ").split("|")
    }


@cache
def word_list(lang: str, name: str) -> dict[str, Any]:
    """A list under [words], as `spellings`. An array has no meanings, and a missing list is empty."""
    entries = lexicon(lang)["words"].get(name, {})
    return spellings(entries if isinstance(entries, dict) else dict.fromkeys(entries))


@cache
def common_words() -> frozenset[str]:
    """The commonest words of all our languages, such as articles and prepositions, folded."""
    return frozenset(fold(word) for lang in LANGUAGES for word in lexicon(lang)["common_words"])
