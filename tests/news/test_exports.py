"""Archives' exports, Office files and mail. All are model-written imitations."""

import io
from datetime import datetime
from email.message import EmailMessage

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.readers.news import office
from tests.support.pdfs import pdf

FIRST = (
    "Coast Herald",
    "Quake shakes Arica",
    "2031-03-04",
    "LA PAZ: A quake struck on Monday.",
    "Nine died.",
)
SECOND = ("Le Phare", "Crue à Nîmes", "2031-03-05", "IN EXTREMIS, la ville a été évacuée.", "Deux morts.")
EXPECTED = [
    (source, title, day, "\n\n".join((title, *body))) for source, title, day, *body in (FIRST, SECOND)
]

NEXIS = [
    "Download Request: 2 documents", "Time Of Request: Friday, May 2, 2031",
    "1 of 2 DOCUMENTS", FIRST[0], "March 4, 2031 Tuesday, Late Edition", FIRST[1], "BYLINE: Staff",
    "LENGTH: 9 words", *FIRST[3:], "LOAD-DATE: March 9, 2031", "Copyright 2031 Coast Herald",
    "Document 2 de 2", SECOND[0], "mercredi 5 mars 2031", SECOND[1], "RUBRIQUE: FRANCE; Pg. 3", *SECOND[3:],
    "DATE-CHARGEMENT: 9 mars 2031",
]  # fmt: skip
NEXIS_UNI = [
    "Date and Time: Friday, 2 May 2031", "Documents (2)", f"1. {FIRST[1]}", "Client/Matter: -None-",
    FIRST[1], FIRST[0], "March 4, 2031 Tuesday 9:20 AM GMT", "Copyright 2031 Herald", "Length: 9 words",
    "Body", *FIRST[3:], "Graphic", "A roof.", "Load-Date: March 9, 2031", "End of Document",
    SECOND[1], SECOND[0], "5 mars 2031 mercredi", "Highlight: Depuis le 1 mars 2031", "Body", *SECOND[3:],
    "End of Document",
]  # fmt: skip
FACTIVA = [
    "World", FIRST[1], "By Our Correspondent in Chile", "9 words", "4 March 2031", "09:20", FIRST[0], "COHE",
    "English", "(c) 2031 Coast Herald", *FIRST[3:], "Document COHE000020310304er340001a",
    SECOND[1], "1 009 mots", "5 mars 2031", SECOND[0], "PHARE", "3", "Français", "Copyright 2031",
    *SECOND[3:], "Document PHARE00020310305er350002b", "Search Summary",
]  # fmt: skip
FACTIVA_INDEXED = [
    line
    for (source, title, _, lead, rest), day in ((FIRST, "4 March 2031"), (SECOND, "5 mars 2031"))
    for line in (
        f"HD {title}", "WC 9 words", f"PD {day}", f"SN {source}", f"LP {lead}", f"TD {rest}",
        "NS gdis : Disasters", "PUB Owner", f"AN Document COHE00002031030{day[0]}er340001a",
    )
]  # fmt: skip


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def as_word(lines):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    return saved(document)


def as_text(lines):
    return "\ufeff" + "".join(f"   {line}\r\n\r\n" for line in lines)


def as_html(lines):
    return "<html><body>" + "".join(f'<p class="articleParagraph">{line}</p>' for line in lines)


def essentials(articles):
    return [(article.source, article.title, article.published, article.text) for article in articles]


@pytest.mark.parametrize(
    "lines", [NEXIS, NEXIS_UNI, FACTIVA, FACTIVA_INDEXED], ids=lambda lines: lines[-1][:9]
)
def test_export_is_split_however_it_was_saved(read, lines):
    for name, save in (("a.txt", as_text), ("a.docx", as_word), ("a.html", as_html)):
        articles = read(name, save(lines))
        assert essentials(articles) == EXPECTED
        assert articles[0].id is None or articles[0].id != articles[1].id


def test_export_as_pdf_keeps_the_lines_that_recur_on_every_page(read):
    body = [
        "A strong earthquake struck the town on Monday, and",
        "nine people died there, the ministry said.",
    ]
    pages = [
        [f"Quake {day}", FIRST[0], f"March {day}, 2031", "Body", *body, "End of Document"] for day in (4, 5)
    ]
    assert essentials(read("a.pdf", pdf(*pages))) == [
        (FIRST[0], f"Quake {day}", f"2031-03-0{day}", f"Quake {day}\n\n{' '.join(body)}") for day in (4, 5)
    ]


def test_europresse_export_is_split(read):
    articles = "".join(
        f'<article><header><span class="DocPublicationName">{source}, no. 120</span>'
        f'<span class="DocHeader">Monde, {day} 9 mots, p. 3</span>'
        f'<p class="titreArticleVisu">{title}</p></header>'
        f'<section><div class="docOcurrContainer"><p>{lead}</p><p>{rest}</p></div></section>'
        f"<footer><p>Numéro de document : news·20310309·XX·{day[-11]}</p> 2031-05-02</footer></article>"
        for (source, title, _, lead, rest), day in (
            (FIRST, "mardi 4 mars 2031"),
            (SECOND, "mercredi 5 mars 2031"),
        )
    )
    found = read("a.html", f"<html><body>{articles}</body></html>")
    assert (essentials(found), found[1].id) == (EXPECTED, "news·20310309·XX·5")


def test_export_that_is_cut_short_says_so(read):
    article, bad = read("a.txt", as_text(NEXIS_UNI[:-2]))
    assert (article.title, "cut short" in bad.problem) == (FIRST[1], True)


def test_export_may_be_longer_than_one_article(read):
    long = [line + " More." * (MAX_CHARACTERS // 10) * (line in (FIRST[4], SECOND[4])) for line in NEXIS]
    assert [article.source for article in read("a.txt", as_text(long))] == [FIRST[0], SECOND[0]]


def test_text_that_only_speaks_of_documents_stays_whole(read):
    text = "Only 1 of 2 DOCUMENTS survived.\n\nEnd of Document\n"
    assert [article.text for article in read("a.txt", text)] == [text]


def test_word_document_is_read_with_its_tables_and_tracked_changes(read):
    document = docx.Document()
    paragraph = document.add_paragraph("The toll is ")
    for change in (
        "<w:del {}><w:r><w:delText>5</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>9</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Injured", "40"), strict=True):
        cell.text = text
    [article] = read("a.docx", saved(document))
    assert (article.text, article.published) == ("The toll is 9\n\nInjured 40", None)


def test_workbook_gives_the_rows_of_each_visible_sheet(read):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on this file"])
    sheets = {
        "March": [
            ["Summary"],
            [],
            ["ID", "Date", "Story"],
            [1, datetime(2031, 3, 4), "One._x000D_\nTwo."],
            [],
        ],
        "April": [
            ["id", "text", "date"],
            [2, "Calm.", datetime(2031, 4, 1, 9, 30)],
            [12345678901234500, "x"],
        ],
        "Drafts": [["id", "text"], [3, "Hidden."]],
    }
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    sheet.sheet_state = "hidden"
    *articles, bad = read("a.xlsx", saved(workbook))
    assert articles == [
        Article(id="1", published="2031-03-04", text="One.\r\nTwo."),
        Article(id="2", published="2031-04-01T09:30:00", text="Calm."),
    ]
    assert (bad.line, "has rounded the id" in bad.problem) == (3, True)


def test_office_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(office, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        office.checked_package(as_word(["A"]), ".docx")


def message(subject, date, body, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = "wire@news.example", subject, date
    mail.set_content(body, **options)
    return mail


@pytest.mark.parametrize(
    ("name", "body", "options"),
    [
        ("a.eml", "Un séisme,\nlundi.\n\n-- \nDesk, Lyon\n", {"cte": "quoted-printable"}),
        ("a.txt", "> Un séisme, lundi.\n", {"cte": "base64", "charset": "latin-1"}),
        ("a.eml", "<html><head><title>x</title></head><p>Un s&eacute;isme, lundi.</p>", {"subtype": "html"}),
    ],
)
def test_mail_is_decoded_and_dated(read, name, body, options):
    [article] = read(name, message("Pérou", "Wed, 05 Mar 2031 09:00:00 +0100", body, **options).as_bytes())
    assert (article.published, article.text) == ("2031-03-05T09:00:00+01:00", "Pérou\n\nUn séisme, lundi.")


def test_attached_message_keeps_its_own_date(read):
    mail = message("Fwd: Quake", "Thu, 20 Mar 2031 09:00:00 +0000", "")
    mail.add_attachment(message("Quake", "Wed, 05 Mar 2031 09:00:00 +0000", "Nine died."))
    [article] = read("a.eml", mail.as_bytes())
    assert (article.published[:10], article.text) == ("2031-03-05", "Quake\n\nNine died.")


@pytest.mark.parametrize("name", ["crawl.warc", "crawl.txt"])
def test_web_archive_is_refused(read, name):
    [bad] = read(name, "WARC/1.0\r\nWARC-Type: response\r\n\r\n<html></html>")
    assert "does not read .warc" in bad.problem


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_mail_is_the_same_with_any_line_end(read, line_end):
    body = "Un séisme a frappé le Pérou lundi à 18h47, faisant neuf morts et 1 200 blessés à Aréquipa."
    data = message("Pérou", "Wed, 05 Mar 2031 09:00:00 +0100", body, cte="quoted-printable").as_bytes()
    assert read("a.eml", data.replace(b"\n", line_end))[0].text == f"Pérou\n\n{body}"
