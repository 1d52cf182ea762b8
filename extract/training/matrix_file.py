"""A researcher's own matrix: the CSV of `kg export-matrix`, as a spreadsheet may save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from extract.errors import InputError
from extract.training.material import Material
from extract.training.recipe import GivenMatrix

MAX_BYTES = 5_000_000

Row = tuple[int, list[str]]  # its line, and its cells

_NUMBER = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _type_named(cell: str, types: Collection[str]) -> str | None:
    """The export puts an apostrophe before a name that looks like a formula."""
    for name in cell, cell.strip(), cell.strip().removeprefix("'"):
        if name in types:
            return name
    alike = [name for name in types if _folded(name) == _folded(cell)]
    return alike[0] if len(alike) == 1 else None


def _table(text: str, trigger_types: Collection[str]) -> tuple[str, list[Row]]:
    """The delimiter, and the rows from the header on. The header names the most trigger types."""
    readings = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [(reader.line_num, cells) for cells in reader if any(map(str.strip, cells))]
        for at, (_, cells) in enumerate(rows[:30]):
            known = sum(_type_named(cell, trigger_types) is not None for cell in cells[1:])
            readings.append((known, delimiter, rows[at:]))
    known, delimiter, rows = max(readings, key=lambda reading: reading[0], default=(0, "", []))
    if not known:
        raise InputError(
            f"no header names the corpus's trigger types, such as {min(trigger_types)}. "
            "It needs a column for each, and a row for each entity type, as `kg export-matrix` writes."
        )
    return delimiter, rows


def _places(names: Sequence[str], types: Sequence[str], what: str) -> list[int]:
    named = [_type_named(name, types) for name in names]
    if missing := [name for name in types if name not in named]:
        remedy = "Check the spelling, or add one of zeros"
        raise InputError(f"it has no {what} for {', '.join(missing)}. {remedy}.")
    if repeated := [name for name in types if named.count(name) > 1]:
        raise InputError(f"it has more than one {what} for {repeated[0]}. Keep one.")
    return [named.index(name) for name in types]


def _numbers(cells: Sequence[tuple[int, str]], delimiter: str) -> list[float]:
    """1,234 is read only where another cell shows which mark is the decimal one."""
    plain = [(line, _SPACED_THOUSANDS.sub("", cell.strip())) for line, cell in cells]
    clear = "".join(cell for _, cell in plain if not _MAYBE_THOUSANDS.fullmatch(cell))
    marks = set(clear) & set(".,") or ({"."} if delimiter == "," else set())
    values = []
    for line, cell in plain:
        if not _NUMBER.fullmatch(cell) or (value := float(cell.replace(",", "."))) == float("inf"):
            raise InputError(f"line {line} has {cell[:40]!r}. Write a plain number there, 0 or more.")
        if _MAYBE_THOUSANDS.fullmatch(cell) and marks != {cell[-4]}:
            raise InputError(
                f"line {line} has {cell}, which may be thousands or a decimal. "
                "Save the numbers with no thousands separator, and decimals with four places."
            )
        values.append(value)
    return values


def _parse(text: str, entity_types: Sequence[str], trigger_types: Sequence[str]) -> list[float]:
    delimiter, ((_, header), *rows) = _table(text, trigger_types)
    # The names need not be in the first column. Above them may stand anything, even a trigger type's name.
    named = (at for _, cells in rows for at, cell in enumerate(cells) if _type_named(cell, entity_types))
    corner = next(named, 0)
    columns = _places([*header[:corner], "", *header[corner + 1 :]], trigger_types, "column")
    width = 1 + max(corner, *(at for at, cell in enumerate(header) if cell.strip()))
    names = ["".join(cells[corner : corner + 1]) for _, cells in rows]
    chosen = [rows[at] for at in _places(names, entity_types, "row")]
    for line, cells in chosen:
        if len(cells) <= max(columns) or any(map(str.strip, cells[width:])):
            raise InputError(f"line {line} has {len(cells)} cells, but the header has {width}.")
    return _numbers([(line, cells[at]) for line, cells in chosen for at in columns], delimiter)


def read_matrix(path: Path, material: Material) -> GivenMatrix:
    """Rows and columns that name no type of the training part, such as totals, are left out."""
    coarse, golds = material.domain.coarse, material.train + material.extra
    types = {(coarse.get(m.type, m.type), m.is_trigger) for gold in golds for m in gold.mentions}
    entity_types, trigger_types = (
        tuple(sorted(n for n, of in types if of == side)) for side in (False, True)
    )
    if not (entity_types and trigger_types):
        raise InputError("A matrix needs a corpus with both entities and triggers. Leave out --matrix.")
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        if len(content) > MAX_BYTES:
            raise InputError(f"a matrix may have {MAX_BYTES:,} bytes, and this has more.")
        values = _parse(content.decode("utf-8-sig"), entity_types, trigger_types)
        if not any(values):
            raise InputError("every number is 0. To train with no matrix, give --matrix none.")
    except (UnicodeDecodeError, csv.Error):
        raise InputError(f"{path} is not CSV in UTF-8. Save it as CSV UTF-8.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    step = len(trigger_types)
    rows = tuple(tuple(values[start : start + step]) for start in range(0, len(values), step))
    return GivenMatrix(entity_types=entity_types, trigger_types=trigger_types, values=rows)
