"""Several events of one type, in a corpus without triggers."""

from extract.documents import Article
from extract.domains.schema import Domain
from extract.pipeline.filling.dividing import divide
from extract.pipeline.records.events import Candidate, Choice, Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.records.tags import Tags
from extract.text.tokens import tokenise

TEXT = "Thieves took Rubens and Goya from Ghent. Police came. Thieves took Degas too. Rubens is back."
TAGGED = TaggedArticle(Article(text=TEXT), Domain(name="thefts"), tokenise(TEXT, "en"), Tags([]))


def divided(distinctive, main=False):
    event, words = Proposal("theft", main, 0.9, {}, {}), TAGGED.text.words

    def choice(slot, *names):
        places = ([at for at, word in enumerate(words) if word == name] for name in names)
        values = [[Candidate(event, slot, Mention("X", False, at, at + 1), 0.8) for at in p] for p in places]
        return Choice(values, len(values))

    slots = {"loot": ("Rubens", "Goya", "Degas"), "thief": ("Thieves",), "town": ("Ghent",)}
    chosen = {slot: choice(slot, *names) for slot, names in slots.items()}
    events, choices = divide(TAGGED, [event], {event: chosen}, distinctive)
    return [{s: [words[v[0].mention.first] for v in c.values] for s, c in choices[e].items()} for e in events]


def test_a_sentence_with_a_new_distinctive_filler_opens_an_event():
    assert divided(["loot"]) == [
        {"loot": ["Rubens", "Goya"], "thief": ["Thieves"], "town": ["Ghent"]},
        {"loot": ["Degas"], "thief": ["Thieves"]},
    ]


def test_a_main_event_or_one_with_no_distinctive_slot_stays_whole():
    whole = [{"loot": ["Rubens", "Goya", "Degas"], "thief": ["Thieves"], "town": ["Ghent"]}]
    assert divided([]) == divided(["loot"], main=True) == whole


def test_a_filler_named_in_every_part_is_not_copied_whole_into_each():
    text = tokenise(" ".join(f"Thieves took item {n}." for n in range(300)), "en")
    tagged, event = (
        TaggedArticle(Article(text=text.raw), TAGGED.domain, text, Tags([])),
        Proposal("theft", False, 0.9, {}, {}),
    )

    def candidates(slot, offset):
        return [
            Candidate(event, slot, Mention("X", False, s[offset], s[offset] + 1), 0.8) for s in text.sentences
        ]

    chosen = {
        "thief": Choice([candidates("thief", 0)], 1),
        "loot": Choice([[c] for c in candidates("loot", 3)], 300),
    }
    events, choices = divide(tagged, [event], {event: chosen}, ["loot"])
    assert len(events) == 300
    assert {len(choices[part]["thief"].values[0]) for part in events} == {50}
