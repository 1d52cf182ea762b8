"""The queries of the Browser guide."""

import html
import re

import cypher

GUIDE = (cypher.FOLDER / "browser" / "guide.html").read_text(encoding="utf-8")


def _queries(page):
    return {id: html.unescape(text) for id, text in re.findall(r'<pre id="(.+?)".*?>(.*?)</pre>', page, re.S)}


QUERIES = _queries(GUIDE)


def edited_queries():
    """The id of each query whose page says how to change it, with the changed text."""
    return [
        (id, text.replace(old, new, 1))
        for page in GUIDE.split("<slide")
        for old, new in re.findall(r"change <code>(.+?)</code> to <code>(.+?)</code>", page)
        for id, text in _queries(page).items()
    ]
