"""The entries of a catalogue file, one in memory at a time, whatever the agency."""

import io
import re
from collections.abc import Iterator
from typing import Any, TextIO

from extract.errors import InputError
from extract.readers.catalogues.fields import Entry
from extract.readers.decoding import without_byte_order_mark
from extract.readers.json_records import RestUnread, json_values
from extract.readers.lines import MAX_RECORD_CHARACTERS
from extract.readers.tables import CountKnown, read_csv

# The line, and the entry or what is wrong with it.
Found = tuple[int | None, Entry | InputError]

_LIST = re.compile(r'"(?:features|events)"\s*:\s*(?=\[)')


def _flattened(value: Any) -> Entry | InputError:
    """A feature's properties with its id and geometry, or another object as it is."""
    if not isinstance(value, dict):
        return value if isinstance(value, InputError) else InputError("it is not an object.")
    if not isinstance(properties := value.get("properties"), dict):
        return value
    return {"id": value.get("id"), **properties, "geometry": value.get("geometry")}


def json_entries(file: TextIO, head: str) -> Iterator[Found]:
    """The items of the list of features or events. With no such list, the file's own objects.

    Downloads may have been joined end to end, so the lists that follow the first are read too.
    """
    start = _LIST.search(head)
    lines_before = file.read(start.end()).count("\n") if start else 0
    for line, value, in_array in json_values(file, MAX_RECORD_CHARACTERS):
        line += lines_before
        if isinstance(value, dict) and isinstance(inner := value.get("features", value.get("events")), list):
            yield from ((line, _flattened(item)) for item in inner)
        # What follows the list, such as its bounding box, is no entry.
        elif start is None or isinstance(value, (dict, InputError) if in_array else RestUnread):
            yield line, _flattened(value)


def _elements(item: Any) -> Entry:
    """The text of the first element of each local name, and its attributes as `name@attribute`."""
    entry: dict[str, str] = {}
    for element in (*item.iterchildren("{*}*"), *item.iterfind("{*}Point/*")):
        name = element.tag.rpartition("}")[2]
        entry.setdefault(name, "".join(element.itertext()))
        for attribute, value in element.attrib.items():
            entry.setdefault(f"{name}@{attribute}", value)
    return entry


def xml_entries(file: io.BufferedReader, head: str) -> Iterator[Found]:
    """The items of an RSS feed or the entries of an Atom feed."""
    from lxml import etree

    if "<!ENTITY" in head:
        raise InputError("it declares XML entities, which kg does not expand. Remove its DOCTYPE.")
    start = file.peek()  # parsers allow nothing before the declaration
    lines_before = file.read(len(start) - len(without_byte_order_mark(start).lstrip())).count(b"\n")
    items = etree.iterparse(file, tag=("item", "{*}entry"), resolve_entities=False, no_network=True)
    try:
        for _, item in items:
            yield item.sourceline + lines_before, _elements(item)
            item.clear()
            while item.getprevious() is not None:
                del item.getparent()[0]
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        yield error.lineno + lines_before, InputError(f"it is not well-formed XML from here on: {cause}.")


def csv_entries(file: TextIO, count_known: CountKnown) -> Iterator[Found]:
    """The rows of a table, with its names in lower case."""
    for line, row in read_csv(file, count_known)[1]:
        if isinstance(row, InputError):
            yield line, row
        elif None in row.values():
            yield line, InputError("it has fewer cells than the header. Is it cut short?")
        else:
            yield line, {name.lower(): cell for name, cell in row.items()}
