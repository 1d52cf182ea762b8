"""The word features that decide whether a mention fills a slot of an event."""

from collections.abc import Sequence

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.positions import Position, TriggerIndex
from extract.pipeline.features.scales import bucket
from extract.pipeline.features.shapes import shape
from extract.pipeline.records.events import Role
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities


def mention_words(
    article: ArticleFeatures,
    segments: Sequence[SegmentProbabilities],
    triggers: TriggerIndex,
    mention: Mention,
) -> tuple[str, ...]:
    """What can be said of a mention without knowing its event or its slot."""
    tagged = article.tagged
    index = tagged.sentence(mention)
    sentence, words = tagged.text.sentences[index], tagged.text.words[mention.first : mention.last]
    return (
        f"is a {mention.type}",
        f"is '{tagged.wording(mention)}'",
        f"looks like '{' '.join(map(shape, words[:4]))}'",
        *{f"holds '{word.lower()}'": None for word in words},
        f"in sentence {bucket(index)}",
        f"word {bucket(mention.first - sentence.start)} of its sentence",
        f"in a {segments[index].label} segment",
        f"is the {article.novelty.get(mention, 'doubtful one')}",
        f"in a sentence of {bucket(len(sentence))} words",
        *(f"one sentence after one {feature}" for feature in (article.entities[index - 1] if index else ())),
        *article.surroundings(mention),
        *_clause_words(article, triggers, mention, sentence),
    )


def _clause_words(
    article: ArticleFeatures, triggers: TriggerIndex, mention: Mention, sentence: range
) -> list[str]:
    """How the trigger before a mention is brought in: "weeks after a flood" turns to another event."""
    trigger = triggers.preceding(mention)
    if trigger is None or trigger.first not in sentence:
        return ["no trigger before it in its sentence"]
    before = article.stems[max(sentence.start, trigger.first - 5) : trigger.first]
    earlier = triggers.preceding(trigger)
    return [
        f"after the sentence's {'second' if earlier and earlier.first in sentence else 'first'} trigger",
        *{f"its trigger comes after '{word}'": None for word in before},
    ]


def position_words(role: Role, position: Position) -> tuple[str, ...]:
    """How far the mention stands from its event's trigger, and from other events'."""
    apart, rival_apart = bucket(position.sentences), bucket(position.rival_sentences)
    return (
        f"in a {role.event.type}",
        f"{bucket(position.tokens)} words {'after' if position.follows_trigger else 'before'} the trigger",
        f"{apart} sentences from the trigger, {rival_apart} from another event's",
        f"another event's trigger is {'nearer' if position.rival_tokens < position.tokens else 'further'}",
    )


def size_words(kind: str, size: float | None) -> tuple[str, ...]:
    """Roughly how large a number is, or how old a date."""
    if size is None:
        return ()
    return (f"{kind} of {bucket(size) if size >= 0 else 'less than 0'}",)


def path_words(article: ArticleFeatures, mention: Mention, position: Position) -> tuple[str, ...]:
    """The words between a mention and its event's trigger, if they share a sentence."""
    trigger = position.trigger
    if trigger is None or position.sentences:
        return ()
    side = "after" if position.follows_trigger else "before"
    between = article.stems[min(trigger.last, mention.last) : max(trigger.first, mention.first)]
    features = [f"{side} the trigger '{article.stems[trigger.last - 1]}'"]
    if position.tokens < 4:
        features.append(f"'{' '.join(between)}' {side} the trigger")
    if position.tokens < 14:
        features += {f"'{word}' on the way to the trigger": None for word in between}
    return tuple(features)
