"""Finding where an article states a value that someone knows to be right."""

import re
from collections.abc import Iterator

from extract.documents import Article
from extract.domains.schema import Slot
from extract.templates import Filler, Quote, Template
from extract.text.tokens import tokenise
from extract.values import Context, Place, Quantity, Value


def _quotes(template: Template, without: str) -> Iterator[Quote]:
    yield from template.triggers
    for slot, fillers in template.slots.items():
        yield from (quote for one in fillers if slot != without for quote in (one, *one.mentions))


def _in_text(value: Value, slot: Slot, article: Article) -> list[tuple[int, int]]:
    """The spans that are read as the value, and those that are spelt as it was given."""
    text = tokenise(article.text, article.lang or "")
    context = Context(article.text, text.lang, article.published, url=article.url)
    spans = [text.offsets(first, last) for first, last in slot.kind.find(text) if first < last]
    read = [span for span in spans if slot.kind.read(*span, context).key == value.key]
    if read or (value.is_known and not isinstance(value, Place)):
        return read
    spelt = rf"(?<!\w){re.escape(value.text)}(?!\w)"
    return [match.span() for match in re.finditer(spelt, article.text, re.IGNORECASE)]


def stating(value: Value, name: str, slot: Slot, template: Template, article: Article) -> Filler | None:
    """A filler of the slot `name` that has the value, or None if the article does not clearly state it.

    What the model chose or had as a rival comes first. Otherwise the text is searched, outside the template's
    other labels. A number that stands there twice may count two different things, so it is not taken.
    """
    for filler in (rival for one in template.slots.get(name, ()) for rival in (one, *one.alternatives)):
        if filler.typed.key == value.key:
            return filler
    taken = [quote for quote in _quotes(template, name) if quote.field == "text"]
    quotes = [
        Quote(article.text[start:end], start, end, 1.0, type=slot.accepts[0])
        for start, end in (_in_text(value, slot, article) if slot.accepts else ())
        if not any(start < quote.end and quote.start < end for quote in taken)
    ]
    if not quotes or (len(quotes) > 1 and isinstance(value, Quantity)):
        return None
    return Filler.of(quotes[0], value, tuple(quotes[1:]))
