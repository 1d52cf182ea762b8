"""Annotated corpora: reading, splitting, checking and writing them."""

from extract.corpus.reading import Corpus, read_corpus
from extract.corpus.splits import NOT_TEST

__all__ = ["NOT_TEST", "Corpus", "read_corpus"]
