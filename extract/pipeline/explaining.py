"""Why an article gave its templates: the segments, the candidates and what spoke for each winner."""

from collections.abc import Sequence
from typing import Any

from extract.documents import Article
from extract.pipeline.filling.candidates import Candidate
from extract.pipeline.filling.values import quote
from extract.pipeline.model import Model
from extract.pipeline.run import Trace, joined, trace

_RIVALS = 4


def _explain(model: Model, trace: Trace) -> dict[str, Any]:
    """`events` are in the order of the templates."""
    analysis, text = trace.analysis, trace.analysis.text
    choices = {event: trace.choices.get(event, {}) for event in trace.templates}
    winners = [
        values[0] for slots in choices.values() for c in slots.values() for values in c.values[: c.taken]
    ]
    reasons = dict(
        zip(winners, model.strategy.reasons(analysis, trace.segments, trace.events, winners), strict=True)
    )

    def describe(candidate: Candidate) -> dict[str, Any]:
        return quote(analysis, candidate.mention, candidate.score).as_json() | {
            "sentence": analysis.sentence(candidate.mention),
            "chosen": candidate in reasons,
            "why": reasons.get(candidate, []),
        }

    spans = (text.offsets(sentence.start, sentence.stop) for sentence in text.sentences)
    return {
        "sentences": [
            {"start": start, "end": end, "segment": shares.label, "confidence": round(max(shares), 3)}
            for (start, end), shares in zip(spans, trace.segments, strict=True)
        ],
        "events": [
            {
                slot: [describe(values[0]) for values in slots[slot].values[: slots[slot].taken + _RIVALS]]
                for slot in model.domain.events[event.type].slots
                if slot in slots
            }
            for event, slots in choices.items()
        ],
    }


def explained(models: Sequence[Model], article: Article) -> dict[str, Any]:
    """The article's extraction as JSON, with an `explanation`. Its segments are the first model's."""
    results = [trace(model, article) for model in models]
    record = joined([r.extraction if isinstance(r, Trace) else r for r in results]).as_json()
    if parts := [_explain(m, r) for m, r in zip(models, results, strict=True) if isinstance(r, Trace)]:
        record["explanation"] = parts[0] | {"events": [event for part in parts for event in part["events"]]}
    return record
