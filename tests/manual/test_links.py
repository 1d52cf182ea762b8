"""The manual's links lead somewhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("extract/**/*.md")])


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def relative_links(page):
    inline = [child for token in parse(page) for child in token.children or ()]
    links = [token.attrGet("href") or token.attrGet("src") for token in inline]
    return [link for link in links if link and not re.match(r"\w+:", link)]


def anchors(page):
    """The anchors that GitHub makes of a page's headings."""
    tokens = parse(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert [link for link in relative_links(page) if not resolves(link, page)] == []


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "README.md"
    listed = {contents.parent / link.partition("#")[0] for link in relative_links(contents)}
    assert set(ROOT.glob("docs/*/*.md")) - listed == set()
