"""Readers of incoming news: files, folders and standard input to a stream of articles."""

from extract.readers.news.inputs import Note, PassedOver, read_articles, read_sources
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import Summary
from extract.readers.streams import BadRecord

__all__ = ["BadRecord", "Note", "PassedOver", "ReadOptions", "Summary", "read_articles", "read_sources"]
