"""Annotated corpora: reading, splitting, checking and writing them."""

from extract.readers.corpora.reading import Corpus, read_corpus
from extract.readers.corpora.splits import NOT_TEST

__all__ = ["NOT_TEST", "Corpus", "read_corpus"]
