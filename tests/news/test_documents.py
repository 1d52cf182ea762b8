"""Pages, PDFs, feeds and agency XML. All samples here are model-written."""

import quopri

import pytest

from extract.documents import Article
from extract.readers.news import Summary
from tests.support.pdfs import pdf

FIRST = (
    "A strong earthquake shook the coastal town of Lorca on Monday, and the café roofs fell, officials said."
)
SECOND = (
    "Rescue teams worked through the night, and the mayor asked residents to stay away from the old centre."
)
PAGE = f"""<!DOCTYPE html><html><head><meta charset="{{charset}}"><title>Quake shakes Lorca</title>
<link rel="canonical" href="https://news.example/lorca">
<script type="application/ld+json">{{{{"datePublished": "2031-03-04T23:30:00-05:00"}}}}</script></head>
<body><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article><h1>Quake shakes Lorca</h1>
<p>Published 4 March 2031 at 23:30</p><p>{FIRST}</p><p>{SECOND}</p></article>
<footer>Copyright 2019. Subscribe now.</footer></body></html>"""
RSS = """<?xml version="1.0"?>{doctype}<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel><link>https://news.example/</link>
<item><title>Quake &amp; fire</title><guid isPermaLink="false">7</guid><link>https://news.example/7</link>
<pubDate>Tue, 04 Mar 2031 23:30:00 -0500</pubDate><description>Short.</description>
<content:encoded><![CDATA[<p>One <b>two</b>.</p><script>x()</script><p>Three.</p>]]></content:encoded></item>
<item><title>Calm</title><link>javascript:x()</link><description>{summary}</description></item></channel></rss>"""
G2 = """<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><itemSet>
<newsItem guid="urn:photo"><itemMeta><itemClass qcode="ninat:picture"/></itemMeta></newsItem>
<newsItem guid="urn:7" xml:lang="en-GB"><itemMeta><itemClass qcode="ninat:text"/><provider literal="wire"/>
<versionCreated>2031-03-05T08:00:00+01:00</versionCreated><firstCreated>2031-03-04T10:00:00+01:00</firstCreated>
<pubStatus qcode="stat:{status}"/></itemMeta><contentMeta><headline>Quake</headline></contentMeta>
<contentSet>{content}</contentSet></newsItem></itemSet></newsMessage>"""
NITF = "<nitf><body><body.head><hl1>Quake</hl1></body.head><body.content>{}</body.content></body></nitf>"


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_page_gives_its_body_title_and_date_without_boilerplate(read, charset):
    assert read("saved.html", PAGE.format(charset=charset).encode(charset)) == [
        Article(
            id="https://news.example/lorca",
            url="https://news.example/lorca",
            title="Quake shakes Lorca",
            published="2031-03-04T23:30:00-05:00",
            text=f"Quake shakes Lorca\n\n{FIRST}\n\n{SECOND}",
        )
    ]


def test_a_page_saved_as_a_single_file_reads_the_same(read):
    page = PAGE.format(charset="utf-8")
    single = (
        b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    )
    assert read("a.mhtml", single + quopri.encodestring(page.encode()) + b"\r\n--b--") == read("a.html", page)


def test_links_to_other_stories_are_left_out_and_linked_sentences_stay(read):
    links = (
        "<p>More: <a href='/x'>Quake in Nepal kills 200</a></p><p>So <a href='/y'>nine people died</a>.</p>"
    )
    [article] = read("a.html", PAGE.format(charset="utf-8").replace("</article>", f"{links}</article>"))
    assert article.text.endswith(f"{SECOND}\n\nSo nine people died.")


def test_a_page_gives_its_date_in_the_form_that_has_a_zone(read):
    bare = '<meta property="article:published_time" content="2031-03-04T23:30:00"></head>'
    [article] = read("a.html", PAGE.format(charset="utf-8").replace("</head>", bare))
    assert article.published == "2031-03-04T23:30:00-05:00"


def test_a_page_that_states_no_date_gets_none(read):
    [article] = read(
        "a.html", f"<html><body><p>{FIRST}</p><p>{SECOND}</p><footer>© 2019</footer></body></html>"
    )
    assert article.published is None


def test_a_feed_gives_an_article_for_each_entry_and_marks_summaries(read):
    full, short = read("feed.xml", "\n" + RSS.format(doctype="", summary="Only&nbsp;this & that."))
    assert full == Article(
        id="7",
        source="https://news.example/",
        title="Quake & fire",
        published="2031-03-04T23:30:00-05:00",
        url="https://news.example/7",
        text="Quake & fire\n\nOne two.\n\nThree.",
    )
    assert (type(short), short.text, short.url) == (Summary, "Calm\n\nOnly this & that.", None)


def test_a_caption_in_place_of_content_does_not_hide_the_summary(read):
    entry, _ = read("feed.xml", RSS.format(doctype="", summary="A.").replace("Short.", FIRST))
    assert (type(entry), entry.text) == (Summary, f"Quake & fire\n\n{FIRST}")


def test_a_bad_entry_is_reported_with_its_line(read):
    _, bad = read("feed.xml", "\ufeff\n\n" + RSS.format(doctype="", summary="").replace("Calm", ""))
    assert (bad.line, bad.problem) == (8, "it has no text.")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig"])
def test_xml_that_was_saved_again_as_utf8_keeps_its_accents(read, encoding):
    document = '<?xml version="1.0" encoding="ISO-8859-1"?>' + NITF.format("<p>Un séisme.</p>")
    assert read("a.xml", document.encode(encoding))[0].text == "Quake\n\nUn séisme."


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("ISO-8859-1", "latin-1"), ("ISO-8859-1", "utf-8"), ("UTF-16", "utf-16"), ("UTF-8", "cp1252")],
)
def test_a_feed_keeps_its_accents_in_any_encoding(read, declared, encoding):
    feed = f'<?xml version="1.0" encoding="{declared}"?><rss><item><title>Un séisme</title></item></rss>'
    assert [article.text for article in read("a.xml", feed.encode(encoding))] == ["Un séisme"]


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" {}><entry {}><title>{}</title></entry></feed>'
CHANNEL = '<rss xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>{}<item>{}<title>{}</title></item></channel></rss>'
SPANISH = "Un fuerte terremoto sacude el sur de Perú y deja nueve muertos"


@pytest.mark.parametrize(
    ("feed", "lang"),
    [
        (CHANNEL.format("<language>fr-FR</language>", "", "Lorca: M5.1"), "fr"),
        (CHANNEL.format("<dc:language>fr</dc:language>", "", "Lorca: M5.1"), "fr"),
        (CHANNEL.format("<language>en</language>", "<dc:language>es</dc:language>", "Lorca: M5.1"), "es"),
        (ATOM.format('xml:lang="fr"', "", "Lorca: M5.1"), "fr"),
        (ATOM.format('xml:lang="en"', 'xml:lang="es"', "Lorca: M5.1"), "es"),
        (CHANNEL.format("<language>es</language>", "", SPANISH), "es"),
        (CHANNEL.format("<language>en-US</language>", "", SPANISH), None),
    ],
    ids=range(7),
)
def test_a_feeds_language_counts_unless_the_text_contradicts_it(read, feed, lang):
    assert read("a.xml", feed)[0].lang == lang


def test_the_users_language_beats_the_feeds(read):
    assert read("a.xml", ATOM.format('xml:lang="en"', "", "Lorca: M5.1"), lang="es")[0].lang == "es"


def test_an_entry_whose_content_is_other_xml_gives_its_summary(read):
    alert = '<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2"><description>x</description></alert>'
    entry = f'<summary>{FIRST}</summary><content type="text/xml">{alert}</content></entry>'
    [article] = read("a.atom", ATOM.format("", "", "Quake").replace("</entry>", entry))
    assert article.text == f"Quake\n\n{FIRST}"


def test_atom_keeps_both_dates_and_plain_text_as_it_is(read):
    [article] = read(
        "feed.atom",
        """<feed xmlns="http://www.w3.org/2005/Atom">
        <link rel="self" href="https://me:secret@news.example/a?key=secret"/>
        <entry><id>tag:7</id><title>M &lt;5</title><published>2031-03-04T10:00:00+09:00</published>
        <updated>2031-03-05T10:00:00+09:00</updated>
        <content type="text">a &lt;b&gt; c</content></entry></feed>""",
    )
    assert (article.published, article.updated) == ("2031-03-04T10:00:00+09:00", "2031-03-05T10:00:00+09:00")
    assert article.text == "M <5\n\na <b> c"
    assert "secret" not in article.source


def test_a_feed_that_is_cut_short_says_so(read):
    whole = RSS.format(doctype="", summary="Only this.")
    article, bad = read("feed.xml", whole[: whole.index("this.")])
    assert (article.id, "cut short" in bad.problem) == ("7", True)


@pytest.mark.parametrize(
    "content",
    [
        f"<inlineXML>{NITF.format('<p>One <em>two</em>.</p><!-- note --><p>Three.</p>')}</inlineXML>",
        '<inlineXML><html xmlns="http://www.w3.org/1999/xhtml"><body><p>One\n two.</p>'
        "<p>Three.</p></body></html></inlineXML>",
        "<inlineData>One two.\n\nThree.</inlineData>",
    ],
)
def test_newsml_g2_gives_its_text_items(read, content):
    assert read("item.xml", G2.format(status="usable", content=content)) == [
        Article(
            id="urn:7",
            source="wire",
            lang="en",
            title="Quake",
            published="2031-03-04T10:00:00+01:00",
            updated="2031-03-05T08:00:00+01:00",
            text="Quake\n\nOne two.\n\nThree.",
        )
    ]


def test_a_withdrawn_item_is_not_read(read):
    [bad] = read("item.xml", G2.format(status="canceled", content="<inlineData>Wrong.</inlineData>"))
    assert (bad.line, "withdrawn" in bad.problem) == (3, True)


def test_newsml_1_and_bare_nitf_are_read(read):
    [nitf] = read("a.xml", '<!DOCTYPE nitf SYSTEM "nitf.dtd">' + NITF.format("<p>Un s&eacute;isme.</p>"))
    [old] = read(
        "b.xml",
        "<NewsML><NewsItem><ProviderId>wire</ProviderId><DateId>20310304</DateId><NewsItemId>7</NewsItemId>"
        "<FirstCreated>20310304T100000Z</FirstCreated><HeadLine>Quake</HeadLine>"
        "<DataContent><p>Un séisme.</p></DataContent></NewsItem></NewsML>",
    )
    assert nitf.text == old.text == "Quake\n\nUn séisme."
    assert (old.source, old.id, old.published) == ("wire", "20310304:7", "2031-03-04T10:00:00+00:00")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("comment", ["", "<!-- <a> -->"])
def test_xml_entities_are_never_expanded(read, tmp_path, encoding, comment):
    (tmp_path / "private.txt").write_text("private")
    for value in ('"expanded"', f'SYSTEM "{(tmp_path / "private.txt").as_uri()}"'):
        doctype = f"{comment}<!DOCTYPE x [\n<!ENTITY e {value}>\n]>"
        for document in (RSS.format(doctype=doctype, summary="&e;"), doctype + NITF.format("<p>&e;</p>")):
            [bad] = read("a.xml", document.encode(encoding))
            assert "declares XML entities" in bad.problem


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.xml", NITF.format("<p>" * 5000), "deeper than the limit of 250"),
        ("a.html", "<html><body>" + "<div>" * 5000 + FIRST, "deeper than the limit of 250"),
        ("a.html", "<html><body>" + "<p>a</p>" * 100_001, "limit of 100,000 elements"),
        ("a.html", "<p " + 'a="1" ' * 5001 + f">{FIRST}", "limit of 5,000 attributes"),
        ("a.xml", "<rss>" + "<a/>" * 1_000_000, "limit of 1,000,000 tags"),
        ("a.html", " a" * 10_000_001, "limit of 20,000,000 bytes"),
        ("a.html", "<html><body><div id='app'></div></body></html>", "no article text"),
        ("a.xml", NITF.format("<p>a"), "not well-formed"),
        ("a.xml", "<shop/>", "not RSS, Atom, NewsML or NITF"),
        ("a.xml", "words", "not XML"),
        ("a.pdf", "%PDF-1.4 and no more", "not a readable PDF"),
    ],
    ids=lambda value: value[:20],
)
def test_a_document_that_cannot_be_read_says_why(read, name, content, problem):
    [bad] = read(name, content)
    assert problem in bad.problem


def test_a_pdf_gives_its_paragraphs(read):
    [article] = read(
        "a.pdf", pdf(["Quake", "A strong earthquake shook the town of", "Lorca on Monday.", "Calm."])
    )
    assert article.text == "Quake\n\nA strong earthquake shook the town of Lorca on Monday.\n\nCalm."
    assert article.published is None


@pytest.mark.parametrize(
    "pages",
    [
        [
            [
                "Nine died when the roofs",
                "fell on 2031-03-04.",
                "3/9/31, 4:53 AM Quake",
                "https://a.example/7 1/1",
            ]
        ],
        [
            [
                "Quake https://a.example/7",
                "Nine died when the roofs",
                "fell on 2031-03-04.",
                "1 of 1 3/9/31, 4:53",
            ]
        ],
        [["The Daily", "Nine died when the roofs", "Page 1"], ["The Daily", "fell on 2031-03-04.", "Page 2"]],
    ],
)
def test_a_pdf_loses_its_running_heads_and_the_time_of_printing(read, pages):
    assert read("a.pdf", pdf(*pages))[0].text == "Nine died when the roofs fell on 2031-03-04."


def test_lines_that_differ_only_in_their_figures_are_no_running_heads(read):
    [article] = read("a.pdf", pdf(["Magnitude 5.1", "Lorca."], ["Magnitude 4.2", "Brest."]))
    assert article.text.split() == ["Magnitude", "5.1", "Lorca.", "Magnitude", "4.2", "Brest."]


def test_a_scanned_pdf_asks_for_ocr(read):
    assert "no text layer" in read("a.pdf", pdf([]))[0].problem
