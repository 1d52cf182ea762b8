"""The word lists and patterns of each language, kept in one TOML file a language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"
LANGUAGES = tuple(sorted(path.stem for path in DATA.glob("*.toml")))


@cache
def lexicon(lang: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{lang}.toml").read_text(encoding="utf-8"))
