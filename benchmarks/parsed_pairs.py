"""The pair classifier with all of Table 1 in Jean-Louis et al. (2011): parts of speech and parses too."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import spacy
from spacy.tokens import Doc, Token

from extract.pipeline.features.scales import bucket
from extract.pipeline.filling.pairs import PairClassifier
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle


def parse(articles: Sequence[TaggedArticle], parsers: Mapping[str, str]) -> dict[int, Doc]:
    """Parses of our own tokens and sentences, by the identity of each article."""
    parses: dict[int, Doc] = {}
    for lang, name in parsers.items():
        nlp = spacy.load(name, exclude=["ner", "lemmatizer"])
        chosen = [tagged for tagged in articles if tagged.text.lang == lang]
        docs = (
            Doc(
                nlp.vocab,
                a.text.words,
                sent_starts=[not at for s in a.text.sentences for at in range(len(s))],
            )
            for a in chosen
        )
        parses |= dict(zip(map(id, chosen), nlp.pipe(docs, batch_size=16), strict=True))
    return parses


def _path(first: Token, second: Token) -> list[str]:
    up, down = [first, *first.ancestors], [second, *second.ancestors]
    return [f"{t.dep_}<" for t in up if t not in down] + [f">{t.dep_}" for t in down[::-1] if t not in up]


class ParsedPairs(PairClassifier, frozen=True, arbitrary_types_allowed=True):
    parses: dict[int, Doc]

    def features(self, tagged: TaggedArticle, first: Mention, second: Mention) -> list[str]:
        doc = self.parses[id(tagged)]

        def tags(start: int, stop: int) -> list[str]:
            return [token.pos_ for token in doc[max(0, start) : stop]]

        heads = [doc[mention.first : mention.last].root for mention in (first, second)]
        between = tags(first.last, second.first)
        features = [f"pos1={heads[0].pos_}", f"pos2={heads[1].pos_}", *(f"pos between={t}" for t in between)]
        if self.feature_set != "base":
            path = _path(*heads)
            features += (f"pos between={a} {b}" for a, b in pairwise(between))
            features += f"relations={bucket(len(path))}", f"path={' '.join(path)}"
            for n, mention in enumerate((first, second), 1):
                features += (f"pos before{n}={tag}" for tag in tags(mention.first - 2, mention.first))
                features += (f"pos after{n}={tag}" for tag in tags(mention.last, mention.last + 2))
                if mention.is_trigger:
                    features.append(f"event is {n}, other={heads[2 - n].pos_}")
        return list(dict.fromkeys(super().features(tagged, first, second) + features))
