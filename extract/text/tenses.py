"""Verb tenses and temporal expressions, from rules over auxiliaries and endings.

Tenses are named after their form, alike in every language: the French passé composé is a "present perfect",
the plus-que-parfait a "past perfect", and the English past progressive an "imperfect".
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, count

from extract.text.cleaning import visible
from extract.text.lexicon import LANGUAGES, lexicon

_PERFECT = {
    "present": "present perfect",
    "past": "past perfect",
    "imperfect": "past perfect",
    "future": "future perfect",
    "conditional": "conditional perfect",
}
TENSES = frozenset(_PERFECT) | frozenset(_PERFECT.values())
_MAX_INSERTED = 6  # tokens between an auxiliary and its participle


@lru_cache(maxsize=50_000)
def _composed(word: str) -> str:
    return unicodedata.normalize("NFC", visible(word)).replace("’", "'")


class _Grammar:
    def __init__(self, lang: str) -> None:
        rules = lexicon(lang)["verbs"]
        self.have, self.be, self.modals, self.finite = (
            {form: tense for tense, forms in rules[name].items() for form in forms.split()}
            for name in ("have", "be", "modals", "finite")
        )
        self.auxiliaries = self.have | self.be | self.modals
        self.elided, self.infinitives, self.reflexives, self.subjects, self.clitics, self.before_noun = (
            frozenset(rules[name].split())
            for name in ("elided", "infinitives", "reflexives", "subjects", "clitics", "before_noun")
        )
        self.perfect_infinitive = rules["perfect_infinitive"]
        self.is_inserted, self.is_participle, self.takes_be, self.is_progressive, self._is_no_verb = (
            re.compile(rules[name], re.VERBOSE).fullmatch
            for name in ("inserted", "participle", "perfect_with_be", "progressive", "not_verbs")
        )
        self._endings = [
            (tense, re.compile(rf"(?:{end})$").search) for tense, end in rules["endings"].items()
        ]
        self.simple_tense = lru_cache(maxsize=50_000)(self._simple_tense)
        self.matters = lru_cache(maxsize=50_000)(self._matters)
        self.expressions: dict[str, list[tuple[list[str], str]]] = {}
        for cue, phrases in lexicon(lang)["expressions"].items():
            for phrase in phrases.split("|"):
                words = re.findall(r"\w+|\S", phrase)
                self.expressions.setdefault(words[0], []).append((words, cue))

    def _simple_tense(self, word: str) -> str | None:
        if word in self.finite:
            return str(self.finite[word])
        if len(word) < 4 or self._is_no_verb(word):
            return None
        return next((tense for tense, ends in self._endings if ends(word)), None)

    def _matters(self, word: str) -> bool:
        listed = word in self.auxiliaries or word in self.subjects or word in self.expressions
        return listed or self.simple_tense(word) is not None

    def head(self, words: Sequence[str], start: int) -> int:
        """Where the verb group goes on, past adverbs, negations and inverted pronouns."""
        last = min(start + _MAX_INSERTED, len(words) - 1)
        return next((i for i in range(start, last) if not self.is_inserted(words[i])), last)

    def group(self, words: Sequence[str], at: int) -> tuple[str, int]:
        """The tense of the verb group that an auxiliary opens, and where the group ends."""
        auxiliary = words[at]
        tense = self.auxiliaries[auxiliary]
        perfect = auxiliary in self.have
        head = self.head(words, at + 1)
        while words[head] in self.infinitives:
            if perfect:  # "has been"
                perfect, tense = False, _PERFECT[tense]
            elif auxiliary in self.modals and words[head] == self.perfect_infinitive and tense in _PERFECT:
                perfect = True
            head = self.head(words, head + 1)
        if self.is_participle(words[head]):
            if auxiliary in self.be:
                reflexive = not self.reflexives.isdisjoint(words[max(0, at - 2) : at])
                perfect = reflexive or bool(self.takes_be(words[head]))
            return _PERFECT.get(tense, tense) if perfect else tense, head + 1
        if auxiliary in self.be and tense == "past" and self.is_progressive(words[head]):
            return "imperfect", head + 1
        return tense, head + (auxiliary in self.modals and words[head] not in self.auxiliaries)

    def tenses(self, words: Sequence[str], positions: Sequence[int]) -> set[str]:
        found = set()
        resume = 0
        for at in positions:
            if at < resume:
                continue
            before, word = words[at - 1], words[at]
            if word in self.auxiliaries:
                if word in self.elided:
                    # "it's" holds a verb, but "the city's" does not.
                    if before != "'" or (word == "s" and words[at - 2] not in self.subjects):
                        continue
                elif before == "-" or (before in self.before_noun and before not in self.clitics):
                    continue
                tense, resume = self.group(words, at)
                found.add(tense)
            elif simple := self.simple_tense(word):
                if before not in self.before_noun or (
                    before in self.clitics and words[at - 2] in self.subjects
                ):
                    found.add(simple)
            elif word in self.subjects and before not in self.before_noun:
                # What follows a subject pronoun is a verb; with no ending that says otherwise, a present one.
                head = self.head(words, at + 1)
                verb = words[head]
                known = verb in self.auxiliaries or verb in self.clitics or self.simple_tense(verb)
                if verb.isalpha() and not known and verb not in self.before_noun and before != "-":
                    found.add("present")
        return found


_grammar = cache(_Grammar)


def temporal_cues(words: Sequence[str], lang: str) -> set[str]:
    """The `TENSES` of one sentence, and the kinds of temporal expression in it, such as "earlier".

    `words` are lower-cased tokens, with apostrophes as tokens of their own. A language without word lists has
    no cues.
    """
    if lang not in LANGUAGES:
        return set()
    grammar = _grammar(lang)
    # The empty tokens at the end stand for "nothing", whether a rule looks before the start or past the end.
    tokens = [*(words if "".join(words).isascii() else map(_composed, words)), "", ""]
    positions = list(compress(count(), map(grammar.matters, tokens)))
    cues = grammar.tenses(tokens, positions)
    for at in positions:
        for phrase, cue in grammar.expressions.get(tokens[at], ()):
            if tokens[at : at + len(phrase)] == phrase:
                cues.add(cue)
    return cues
