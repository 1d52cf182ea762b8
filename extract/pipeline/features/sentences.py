"""The features by which a CRF puts each sentence in a segment."""

from typing import Literal

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.scales import bucket

CrfFeatures = Literal["words", "cues"]


def sentence_features(article: ArticleFeatures, kind: CrfFeatures) -> list[list[str]]:
    """Word features of each sentence.

    `cues` are the paper's: tenses, temporal expressions and dates. `words` adds what the sentence says.
    """
    tagged = article.tagged
    rows = []
    dated = False
    for index, mentions in enumerate(tagged.likely_by_sentence):
        row = ["bias", *article.tenses[index]]
        if any(mention.type in tagged.domain.date_types for mention in mentions):
            row.append("later date" if dated else "first date")
            dated = True
        if kind == "words":
            sentence = tagged.text.sentences[index]
            row += {f"word={stem}": None for stem in article.stems[sentence.start : sentence.stop]}
            row += f"position={bucket(index)}", f"length={bucket(len(sentence))}"
            row += *article.entities[index], *{f"cue={group}": None for _, group in article.cues[index]}
            for mention in mentions:
                row.append(f"{article.stems[mention.first - 1]} {mention.type}")
                row.append(f"{mention.type} other={round(4 * mention.beliefs.in_other_event)}")
        rows.append(row)
    return rows
