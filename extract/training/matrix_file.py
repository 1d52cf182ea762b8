"""A researcher's own matrix: the CSV of `kg export-matrix`, as a spreadsheet may save it."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from extract.errors import InputError
from extract.readers.decoding import read_text
from extract.training.material import Material
from extract.training.recipe import GivenMatrix

MAX_BYTES = 5_000_000
MAX_CELLS = 5_000_000
_THOUSANDS_OR_DECIMAL = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}")
_LAYOUT = (
    "It needs a column for each trigger type and a row for each entity type, "
    "with commas, semicolons or tabs, as `kg export-matrix` writes."
)


def _position(name: str, titles: Sequence[str], what: str) -> int:
    """Where a type is named. The export puts an apostrophe before a name that looks like a formula."""
    plain = [title.strip().removeprefix("'") for title in titles]
    found = [at for at, title in enumerate(plain) if title == name]
    found = found or [at for at, title in enumerate(plain) if title.casefold() == name.casefold()]
    if len(found) > 1:
        raise InputError(f"it has more than one {what} for {name}. Keep one.")
    if not found:
        raise InputError(f"it has no {what} for {name}. {_LAYOUT}")
    return found[0]


def _number(cell: str, line: int, delimiter: str) -> float:
    """A cell's number. Between commas, a point can only be a decimal one."""
    if _THOUSANDS_OR_DECIMAL.fullmatch(cell) and not (delimiter == "," and "." in cell):
        raise InputError(
            f"line {line} has {cell}, which may be thousands or a decimal. "
            "Save the numbers with no thousands separator, and decimals with four places."
        )
    value = float(pd.to_numeric(cell.replace(",", "."), errors="coerce"))
    if not 0 <= value < math.inf:
        raise InputError(f"line {line} has {cell[:40]!r}. Write a plain number there, 0 or more.")
    return value


def _rows(
    text: str, entity_types: Sequence[str], trigger_types: Sequence[str]
) -> Iterator[tuple[float, ...]]:
    """Each entity type's numbers. The header is the first line with a trigger type after a delimiter."""
    names = "|".join(map(re.escape, trigger_types))
    if not (found := re.search(rf"""(?im)([,;\t]) *["']*({names})"? *(\1|$)""", text)):
        raise InputError(f"no header names the corpus's trigger types, such as {trigger_types[0]}. {_LAYOUT}")
    delimiter, above = found[1], text.count("\n", 0, found.start())
    lines = text.split("\n")
    if lines[above].count(delimiter) * len(lines) > MAX_CELLS:  # pandas fills every row to the header's width
        raise InputError(f"a matrix may have {MAX_CELLS:,} cells, and this has more.")
    table = pd.read_csv(
        io.StringIO(text),
        sep=delimiter,
        header=None,
        skiprows=above,
        dtype=str,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    header, *body = table.to_numpy().tolist()
    corner = int(table.isin(entity_types).sum().argmax())  # the column that names the rows
    header[corner] = ""
    columns = [_position(name, header, "column") for name in trigger_types]
    width = 1 + max(corner, *(at for at, title in enumerate(header) if title.strip()))
    for name in entity_types:
        at = _position(name, [row[corner] for row in body], "row")
        line, cells = above + at + 2, [cell.strip() for cell in body[at]]
        if any(cells[width:]):
            raise InputError(f"line {line} has more cells than the header.")
        yield tuple(_number(cells[column], line, delimiter) for column in columns)


def read_matrix(path: Path, material: Material) -> GivenMatrix:
    """A file's matrix, without rows and columns that name no type of the training part, such as totals."""
    coarse, golds = material.domain.coarse, material.train + material.extra
    mentions = [mention for gold in golds for mention in gold.mentions]
    entity_types = tuple(sorted({coarse.get(one.type, one.type) for one in mentions if not one.is_trigger}))
    trigger_types = tuple(sorted({coarse.get(one.type, one.type) for one in mentions if one.is_trigger}))
    if not (entity_types and trigger_types):
        raise InputError("A matrix needs a corpus with both entities and triggers. Leave out --matrix.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: a matrix may have {MAX_BYTES:,} bytes, and this has more.")
    text = io.StringIO(read_text(path), newline=None).read()  # with one kind of line end
    try:
        values = tuple(_rows(text, entity_types, trigger_types))
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"{path} is not a table ({cause}). Give each row as many cells as the header."
        ) from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not any(map(any, values)):
        raise InputError(f"{path}: every number is 0. To train with no matrix, give --matrix none.")
    return GivenMatrix(entity_types=entity_types, trigger_types=trigger_types, values=values)
