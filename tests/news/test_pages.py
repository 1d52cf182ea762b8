"""A page's date, and bodies in several parts. All pages are model-written."""

import pytest

from extract.readers.news.pages import read_page

PARAGRAPHS = [
    "A strong earthquake shook the coastal town of Lorca on Monday, and many roofs fell, officials said.",
    "Rescuers worked through the night, and schools will stay shut while engineers inspect them for cracks.",
    "Residents said that the shaking lasted half a minute, and that many had spent the night outdoors.",
    "Nine people were killed and 40 were injured, the interior ministry said in a statement on television.",
]
BODY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)


def page(inside, head="", outside=""):
    html = f"<html><head>{head}</head><body>{outside}<article><h1>Quake</h1>{inside}</article></body></html>"
    return read_page(html.encode())


@pytest.mark.parametrize(
    ("shown", "day"),
    [
        ('<time datetime="2031-03-05T10:00:00+01:00">today</time>', "2031-03-05"),
        ('<span class="byline">By A Reporter in the Town of Lorca, March 5, 2031</span>', "2031-03-05"),
        ('<time class="published updated" datetime="2031-03-05">5 March</time>', "2031-03-05"),
        ('<time itemprop="dateModified" datetime="2031-03-20">15/03/2031 | Actualizado 20/03/2031</time>',
         "2031-03-15"),
        ('<div><time datetime="2031-03-05"></time> Updated <time datetime="2031-03-20"></time></div>',
         "2031-03-05"),
        ('<span class="date">February 4, 2031</span><p>Published: March 5th, 2031 at 11:08 a.m.</p>',
         "2031-03-05"),
        ('<time itemprop="dateModified" datetime="2031-03-20">20 March 2031</time>', None),
        ('<p class="date">Last updated on 20 March 2031</p>', None),
        ('<div class="meta"><span class="updated">March 20, 2031</span></div>', None),
        ('<blockquote><time datetime="2031-02-04">February 4, 2031</time></blockquote>', None),
        ('<p class="meta">A councillor, in a letter sent to all his voters on February 4, 2031</p>', None),
        ('<span class="date">February 4, 2031</span><span class="date">March 5, 2031</span>', None),
    ],
)  # fmt: skip
def test_only_the_date_of_publication_is_taken(shown, day):
    found = page(shown + BODY, outside='<div class="date">May 2, 2031</div>')
    assert (found["published"] and found["published"][:10]) == day
    assert "11:08" not in found["text"]


@pytest.mark.parametrize(
    ("head", "day"),
    [
        ('<meta name="DC.date.issued" content="2031-03-05">', "2031-03-05"),
        ('<link rel="canonical" href="https://news.example/2031/03/05/quake">', "2031-03-05"),
        ('<meta property="article:modified_time" content="2031-03-20T10:00:00Z">', None),
        ('<meta property="og:image" content="https://news.example/2031/02/04/roof.jpg">', None),
        ('<meta property="og:updated_time" content="2031-03-20T10:00:00Z">', None),
        ('<script type="application/ld+json">{"dateModified": "2031-03-20"}</script>', None),
    ],
)
def test_metadata_about_an_update_is_no_date_of_publication(head, day):
    assert page(BODY, head)["published"] == day


@pytest.mark.parametrize("name", ["article__body", "story-body", "entry-content"])
def test_body_that_advertisements_divide_is_read_whole(name):
    first, second = BODY.split("<p>Nine")
    parts = (first, f"<p>Nine{second}")
    grids = [f'<div class="grid"><div class="{name} n{n}">{part}</div></div>' for n, part in enumerate(parts)]
    other = (
        f'<article><div class="{name} teaser"><p>Elsewhere, 70 died in a flood last week.</p></div></article>'
    )
    found = page('<div class="ad"></div>'.join(grids), outside=f"<aside>{other}</aside>")
    assert found["text"].split("\n\n") == ["Quake", *PARAGRAPHS]
