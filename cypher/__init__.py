"""Every query, one file each."""

from functools import cache
from pathlib import Path
from typing import LiteralString, cast

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> LiteralString:
    """The text of cypher/<name>.cypher, such as `query("network/write_edges")`."""
    # The driver takes only literals, to keep users' text out of queries. A packaged file is as good.
    return cast(LiteralString, (FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))  # type: ignore[redundant-cast]


def schema() -> list[LiteralString]:
    """The idempotent statements of cypher/*/schema*.cypher, each ended by a semicolon at a line's end."""
    files = sorted(FOLDER.glob("*/schema*.cypher"))
    lines = (line for file in files for line in (*query(f"{file.parent.name}/{file.stem}").splitlines(), ";"))
    text = "".join(f"{line.strip()}\n" for line in lines if not line.lstrip().startswith("//"))
    return [statement.strip() for statement in text.split(";\n") if statement.strip()]
