"""Working out, for a derived domain, on which slots two reports of one event agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from extract.documents import Document
from extract.domains.schema import Domain
from extract.text.folding import is_proper_name, plain
from extract.values import Date

_USUAL = 0.75
_MOST_CONFUSED = 0.05

Wordings = dict[str, set[str]]  # an event's telling fillers, by slot


def _events(document: Document, domain: Domain, event_type: str) -> Iterator[Wordings]:
    texts = {entity.id: document.text[entity.start : entity.end] for entity in document.entities or ()}
    for event in document.events or ():
        if event.type == event_type:
            yield {
                slot: {
                    plain(texts[id_])
                    for id_ in event.slots.get(slot, ())
                    if id_ in texts and (issubclass(kind, Date) or is_proper_name(texts[id_]))
                }
                for slot in domain.events[event_type].slots
                if (kind := domain.slots[slot].kind).usual_tolerance is not None
            }


def _rule(domain: Domain, event_type: str, documents: Sequence[Document]) -> dict[str, float]:
    by_document = [list(_events(document, domain, event_type)) for document in documents]
    events = [event for some in by_document for event in some]
    filled = Counter(slot for event in events for slot, wordings in event.items() if wordings)
    dates = [slot for slot, _ in filled.most_common() if issubclass(domain.slots[slot].kind, Date)]
    names = sorted(slot for slot in filled if slot not in dates and filled[slot] >= _USUAL * len(events))
    # A figure such as "5%" may tell events apart, but two events can share one by chance.
    spelt = (wording[:1].isalpha() for event in events for slot in names for wording in event[slot])
    if not dates or sum(spelt) < _USUAL * len(events):
        return {}
    rule = {slot: domain.slots[slot].kind.usual_tolerance or 0 for slot in (dates[0], *names)}
    confused = sum(
        any(all(one[slot] & other[slot] for slot in names) for one, other in combinations(some, 2))
        for some in by_document
    )
    return rule if confused <= _MOST_CONFUSED * sum(map(bool, by_document)) else {}


def with_link_rules(domain: Domain, documents: Sequence[Document]) -> Domain:
    """The domain with a `same` rule for each event type that allows one.

    An event is known by its date and by the places and proper names that events of its type usually have. A
    type gets no rule if those names often fail to tell two events of one article apart.
    """
    events = {
        name: event.model_copy(update={"same": _rule(domain, name, documents) if event.triggers else {}})
        for name, event in domain.events.items()
    }
    return domain.changed(events=events)
