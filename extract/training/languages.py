"""The languages of a corpus, judged as a whole, since a short document alone is often misjudged."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from extract.documents import Document
from extract.pipeline.screening import language_of
from extract.text.detect import UNDETERMINED, detect_language
from extract.text.lexicon import LANGUAGES

_LEAST_SHARE = 0.05  # of the documents
_JUDGED_TOGETHER = 30  # documents


def _common_languages(documents: Sequence[Document], found: Sequence[str]) -> list[str]:
    """The languages that a corpus is written in, the commonest first, given a guess for each document.

    Documents that were taken for one language are judged again as one text. So terse English sentences that
    each look like Latin count as English.
    """
    counts = Counter(lang for document, lang in zip(documents, found, strict=True) if document.lang)
    named = set(counts)
    guessed = defaultdict(list)
    for document, lang in zip(documents, found, strict=True):
        if not document.lang and lang != UNDETERMINED:
            guessed[lang].append(document.text)
    for texts in guessed.values():
        counts[detect_language(" ".join(texts[:_JUDGED_TOGETHER]), LANGUAGES)] += len(texts)
    ranked = [lang for lang, _ in counts.most_common()] or [UNDETERMINED]
    common = [lang for lang in ranked if lang in named or counts[lang] >= _LEAST_SHARE * len(documents)]
    return common or ranked[:1]


def document_languages(documents: Sequence[Document], known: Sequence[str] = ()) -> list[str]:
    """The language of each document, which is always one that it names or one of the corpus's own.

    Those are `known`, or else the ones that some document names or that a twentieth of them are in.
    """
    found = [language_of(document, known or LANGUAGES) for document in documents]
    common = known or _common_languages(documents, found)

    def settled(document: Document, lang: str) -> str:
        if document.lang or lang in common:
            return lang
        again = detect_language(document.text, common)
        return again if again in common else common[0]

    return list(map(settled, documents, found))
