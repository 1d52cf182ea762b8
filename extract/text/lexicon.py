"""The word lists and patterns of each language, kept in one TOML file a language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from extract.text.folding import fold

DATA = Path(__file__).parent / "data"
LANGUAGES = tuple(sorted(path.stem for path in DATA.glob("*.toml")))


@cache
def lexicon(lang: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{lang}.toml").read_text(encoding="utf-8"))


@cache
def word_list(lang: str, name: str) -> dict[str, Any]:
    """A list under [words], as a map from each folded word or phrase to its meaning.

    A plain array has no meanings. In a table, a key may hold several spellings, joined by "|".
    """
    entries = lexicon(lang)["words"][name]
    meanings = entries if isinstance(entries, dict) else dict.fromkeys(entries)
    return {
        word: meaning
        for words, meaning in meanings.items()
        for word in fold(words).replace("-", " ").split("|")
    }
