"""The time limit on parsing. All samples here are model-written."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from extract.errors import InputError
from extract.readers.news import BadRecord, ReadOptions, read_articles
from extract.readers.news.parsers import Parsers, ParsingStopped

SENTENCE = "A strong earthquake shook the coastal town of Lorca on Monday, and roofs fell, officials said."
PAGE = f"<html><body><article><p>{SENTENCE}</p></article></body></html>".encode()
# It takes minutes inside libxml2, and the check of the number of attributes does not see it.
SLOW_TAG = "<p " + "".join(f'a{number}=""' for number in range(400_000)) + ">"
SLOW_PAGE = f"<html><body>{SLOW_TAG}{SENTENCE}</body></html>".encode()


def parser_processes():
    children = psutil.Process().children()
    return [one for one in children if one.status() != "zombie" and "parser_process" in one.cmdline()[-1]]


def start_slow_page(parsers, threads):
    """Returns once the slow page holds the process that the first page started."""
    parsers.page_or_pdf(PAGE)
    [process] = parser_processes()
    before = process.cpu_times().user
    slow = threads.submit(parsers.page_or_pdf, SLOW_PAGE)
    while process.cpu_times().user < before + 0.05 and not slow.done():
        threading.Event().wait(0.02)
    return slow, process


def test_a_slow_file_is_refused_and_the_rest_of_its_folder_is_read(tmp_path):
    (tmp_path / "a.html").write_bytes(SLOW_PAGE)
    (tmp_path / "b.html").write_bytes(PAGE)
    bad, article = read_articles([tmp_path], ReadOptions(parse_seconds=1))
    assert "limit of 1 seconds" in bad.problem and "--parse-seconds" in bad.problem
    assert article.text == SENTENCE
    assert not parser_processes()


def test_a_slow_entry_costs_a_feed_only_that_entry(read):
    items = "".join(
        f"<item><description><![CDATA[{text}]]></description></item>" for text in ("A", SLOW_TAG, "B")
    )
    first, bad, last = read("a.rss", f"<rss><channel>{items}</channel></rss>", parse_seconds=1)
    assert (first.text, type(bad), last.text) == ("A", BadRecord, "B")
    assert "takes longer than the limit" in bad.problem


def test_a_slow_page_holds_up_no_other_and_closing_interrupts_it():
    with ThreadPoolExecutor() as threads, Parsers(seconds=600) as parsers:
        slow, _ = start_slow_page(parsers, threads)
        assert parsers.page_or_pdf(PAGE)["text"] == SENTENCE
        assert not slow.done()
        parsers.close()
        assert isinstance(slow.exception(), ParsingStopped)
    assert not parser_processes()


def test_a_parser_that_dies_fails_only_its_own_document():
    with ThreadPoolExecutor() as threads, Parsers(seconds=600) as parsers:
        slow, process = start_slow_page(parsers, threads)
        process.kill()
        with pytest.raises(InputError, match="parser crashed"):
            slow.result()
        assert parsers.page_or_pdf(PAGE)["text"] == SENTENCE


def test_a_folder_named_like_our_package_is_not_imported(read, tmp_path, monkeypatch):
    (tmp_path / "extract").mkdir()
    (tmp_path / "extract" / "__init__.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert read("a.xml", "<rss><item><title>Quake</title></item></rss>")[0].text == "Quake"


def test_the_entries_of_a_fetched_feed_are_parsed_one_by_one():
    feed = b"<rss><item><title>Quake</title><link>/7</link></item><item><title>Cut sh"
    with Parsers() as parsers:
        whole, cut = parsers.feed_entries(feed, "https://news.example/feed", "https://news.example/feed")
        assert whole()["url"] == "https://news.example/7"
        with pytest.raises(InputError, match="cut short"):
            cut()
        with pytest.raises(InputError, match="not RSS or Atom"):
            parsers.feed_entries(PAGE, "https://news.example/", "https://news.example/")
