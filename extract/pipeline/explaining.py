"""Why an article gave its templates: the segments, the candidates and what spoke for each winner."""

from collections.abc import Sequence
from typing import Any

from extract.documents import Article
from extract.pipeline.combining import joined
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.model import Model
from extract.pipeline.normalising.fillers import quote
from extract.pipeline.records.events import Candidate
from extract.pipeline.records.trace import Trace
from extract.pipeline.run import run
from extract.pipeline.screening import language_of, skipped
from extract.templates import Extraction

_RIVALS = 4


def _explain(model: Model, trace: Trace) -> dict[str, Any]:
    """The explanation of one model's trace. Its `events` are in the order of the templates."""
    tagged = trace.tagged
    choices = {event: trace.choices.get(event, {}) for event in trace.templates}
    winners = [
        values[0] for slots in choices.values() for c in slots.values() for values in c.values[: c.taken]
    ]
    why = model.strategy.reasons(ArticleFeatures(tagged), trace.segments, trace.events, winners)
    reasons = dict(zip(winners, why, strict=True))

    def describe(candidate: Candidate) -> dict[str, Any]:
        return quote(tagged, candidate.mention, candidate.score).as_json() | {
            "sentence": numbers.get(tagged.sentence(candidate.mention)),
            "chosen": candidate in reasons,
            "why": reasons.get(candidate, []),
        }

    spans = tagged.sentence_spans()
    numbers = {sentence: number for number, sentence in enumerate(spans)}
    return {
        "sentences": [
            {"start": start, "end": end, "segment": segment.label, "confidence": round(max(segment), 3)}
            for sentence, (start, end) in spans.items()
            for segment in [trace.segments[sentence]]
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


def explained(models: Sequence[Model], article: Article) -> tuple[Extraction, dict[str, Any] | None]:
    """An extraction, and its explanation if any model read it. The segments are the first one's."""
    languages = [language_of(article, model.languages) for model in models]
    results = [
        skipped(m, article, lang) or run(m, article, lang) for m, lang in zip(models, languages, strict=True)
    ]
    extraction = joined([r.extraction if isinstance(r, Trace) else r for r in results])
    parts = [_explain(m, r) for m, r in zip(models, results, strict=True) if isinstance(r, Trace)]
    events = [event for part in parts for event in part["events"]]
    return extraction, (parts[0] | {"events": events} if parts else None)
