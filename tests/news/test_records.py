"""Text, JSON and CSV. All texts here are model-written."""

import csv
import gzip
import io
import json
import os
import subprocess
import sys
import tracemalloc

import click
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.readers.dates import iso_date
from extract.readers.lines import MAX_RECORD_CHARACTERS
from extract.readers.news import BadRecord, Note, PassedOver, read_articles
from kg.cli.inputs import news_inputs

EXPECTED = [
    Article(id="1", title="Séisme", published="2031-03-04", text='A quake, "strong";\nnobody hurt.'),
    Article(id="2", published="2031-03-25", text="Calm."),
]
CLEAN = (
    'id,title,published,text\n1,Séisme,2031-03-04,"A quake, ""strong"";\nnobody hurt."\n2,,2031-03-25,Calm.\n'
)
RECORDS = [article.model_dump(exclude_none=True) for article in EXPECTED]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("bom.CSV", "\ufeff" + CLEAN),
        ("title.csv", "Story, March\nexported today\n\n" + CLEAN + ",,,\n\n"),
        ("names.csv", CLEAN.replace("id,title,published,text", " ID ,Headline,Date,BODY")),
        (
            "french.csv",
            'sep=;\r\nid;titre;date;texte\r\n1;Séisme;04/03/2031;"A quake, ""strong"";\nnobody hurt."\r\n'
            ";;;\r\n2;N/A;25/03/2031;Calm.\r\n",
        ),
        ("american.csv", CLEAN.replace("2031-03-04", "3/4/31").replace("2031-03-25", "3/25/31")),
        ("tabs.tsv", CLEAN.replace(",", "\t").replace("quake\t", "quake,")),
        ("no-suffix", CLEAN),
        ("clean.jsonl", LINES),
        ("windows.jsonl", "\ufeff\r\n" + LINES.replace("\n", "\r\n\r\n")),
        ("lines.json", LINES),
        ("array.json", json.dumps(RECORDS)),
        ("array.jsonl", json.dumps(RECORDS, indent=2)),
        ("objects.json", "\n".join(json.dumps(record, indent=1) for record in RECORDS)),
        ("api.json", json.dumps({"status": "ok", "articles": RECORDS}, indent=1)),
        ("numbers.jsonl", LINES.replace('"id": "1"', '"Id": 1').replace('"text"', '"content"')),
        ("floats.jsonl", LINES.replace('"id": "1"', '"id": 1.0, "lang": "unknown"')),
        ("no-suffix", LINES),
        ("spreadsheet.txt", "Export of March\n\n" + CLEAN),
        ("nested.json", json.dumps({"response": {"pages": [1], "results": RECORDS}})),
        ("packed.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
        ("packed.CSV.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("dots.csv", CLEAN.replace("2031-03-04", "03.04.2031").replace("2031-03-25", "03.25.2031")),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, content):
    assert read(name, content) == EXPECTED


def test_a_text_file_is_kept_as_decoded(read):
    [article] = read("a.txt", "\ufeff  Title\r\n\r\nBody, text.\r\n")
    assert article.text == "  Title\r\n\r\nBody, text.\r\n"


def test_text_that_only_looks_like_a_table_or_json_stays_text(read):
    for text in ("Story, photos and video\nA quake hit.", "[Update] A quake hit.", "{sic} A quake hit."):
        assert [article.text for article in read("a.txt", text)] == [text]


def test_columns_source_and_language_can_be_given(read):
    options = {"columns": {"text": "Récit", "id": "N°"}, "source": "desk", "lang": "fr-FR"}
    assert read("a.csv", "n°,récit\n7,Un séisme\n", **options) == [
        Article(id="7", source="desk", lang="fr", text="Un séisme")
    ]


def test_a_field_inside_an_object_is_named_by_its_path(read):
    content = json.dumps({"id": 7, "content": {"rendered": "A quake."}})
    assert "--column text=content.rendered" in read("a.json", content)[0].problem
    assert read("a.json", content, columns={"text": "content.rendered"}) == [Article(id="7", text="A quake.")]


def test_an_article_without_text_is_not_replaced_by_its_comments(read):
    [bad] = read("a.jsonl", '{"text": null, "comments": [{"text": "First!"}]}')
    assert bad.problem == "it has no text."


def test_a_column_that_no_record_has_is_reported(read):
    content = '{"text": "a"}\n{"text": "b", "when": "2031-03-04"}'
    assert [a.published for a in read("a.jsonl", content, columns={"published": "when"})] == [
        None,
        "2031-03-04",
    ]
    assert (
        "no record has a field 'wehn'" in read("a.jsonl", content, columns={"published": "wehn"})[2].problem
    )


def test_records_that_share_a_line_are_told_apart_by_number(read):
    bad = read("a.json", json.dumps([{"text": "a"}, {"text": "b"}, {"text": ""}]))[2]
    assert str(bad).endswith("a.json, line 1, record 3: it has no text.")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.rtf", r"{\rtf1 A quake.}", "Save it as .docx"),
        ("a.xlsx", b"PK\x03\x04\xff", "not a whole .xlsx file"),
        ("a.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)[:30], "not a whole gzip file"),
    ],
    ids=["rtf", "xlsx", "gzip"],
)
def test_a_format_that_is_not_read_is_named(read, name, content, problem):
    [bad] = read(name, content)
    assert problem in bad.problem


@pytest.mark.parametrize(
    "pieces", [LINES.splitlines(True), ["id,text\n1,a\n", "2,b\n"]], ids=["jsonl", "csv"]
)
def test_an_open_pipe_gives_each_record_as_it_comes(pieces):
    out, into = os.pipe()
    with os.fdopen(out, "rb"), os.fdopen(into, "wb", buffering=0) as writer:
        articles = (one for one in read_articles([f"/dev/fd/{out}"]) if not isinstance(one, Note))
        for number, piece in enumerate(pieces, 1):
            writer.write(piece.encode())
            assert next(articles).id == str(number)
        articles.close()


def test_a_table_without_a_text_column_names_the_option(read):
    [bad] = read("a.csv", "a,b\n1,2\n")
    assert "--column text=NAME" in bad.problem


@pytest.mark.parametrize(
    ("name", "content", "line", "problem"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": "x\n{"text": "b"}', 2, "not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": " "}\n{"text": "b"}', 3, "no text"),
        ("a.jsonl", '{"text": "a"}\n{"text": ["x"]}\n{"text": "b"}', 2, "must be text"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "caf\xe9"}\n{"text": "b"}', 2, "--encoding"),
        ("a.jsonl", '{"text": "a"}\n{"text": "\\ud83d"}\n{"text": "b"}', 2, "not text"),
        ("a.jsonl", '{"text": "a"}\n' + "[" * 100_000 + '\n{"text": "b"}', 2, "deeper than the limit of 64"),
        ("a.jsonl", '{"text": "a"}\n{"text": "x", "date": "yesterday"}\n{"text": "b"}', 2, "not a full date"),
        ("a.json", '[{"text": "a"},\n\n{"text":\n "x" "y"},\n{"text": "b"}]', 4, "not valid JSON"),
        ("a.json", '[{"text": "a"},\n7,\n{"text": "b"}]', 2, "not an object"),
        ("a.json", '[{"text": "a"},\n{"text": "b"},\n{"text": "c', 3, "cut short"),
        ("a.csv", 'id,text\n1,a\n2,"x\n3,b\n', 3, "quote is left open"),
        ("a.csv", "id,text\n1,a\n2,x, y\n3,b\n", 3, "3 cells"),
        ("a.csv", "id,text\n1,a\n1.23457E+17,x\n3,b\n", 3, "rounded the id"),
        ("a.csv", "text,date\na\nx,03/04/2031\nb\n", 3, "--date-order"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_record_is_reported_with_its_line_and_the_others_go_on(read, name, content, line, problem):
    found = read(name, content)
    [bad] = [record for record in found if isinstance(record, BadRecord)]
    assert (bad.line, problem in bad.problem) == (line, True), bad
    assert [record.text for record in found if record is not bad] == ["a", "b"]


def test_input_past_a_limit_is_refused(read):
    assert "limit of 1,000,000" in read("a.txt", "a" * (MAX_CHARACTERS + 1))[0].problem
    bad, good = read("a.jsonl", '{"text": "' + "a" * MAX_RECORD_CHARACTERS + '"}\n{"text": "b"}')
    assert "limit of 10,000,000" in bad.problem
    assert good.text == "b"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_and_can_be_given(read, encoding):
    assert "--encoding" in read("a.csv", CLEAN.encode(encoding))[0].problem
    assert read("a.csv", CLEAN.encode(encoding), encoding=encoding) == EXPECTED


def test_unquoted_tsv_keeps_its_quotation_marks(read):
    found = read("a.tsv", 'id\ttext\n1\t"Run," she said.\n2\t"Open\n3\tb\n')
    assert [article.text for article in found] == ['"Run," she said.', '"Open', "b"]


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1).filter(
    str.strip
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(texts | st.text('"\\[]{},; \ta\r\n').filter(str.strip), min_size=1), st.sampled_from(",;\t"))
def test_any_text_survives_json_and_csv(read, monkeypatch, written, delimiter):
    monkeypatch.setattr("extract.readers.json_records._CHUNK", 7)
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows(
        [("id", "title", "text"), *((1, "", t) for t in written)]
    )
    array = json.dumps([{"text": text} for text in written], ensure_ascii=False)
    for name, content in (("a.json", array), ("a.csv", table.getvalue())):
        assert [article.text for article in read(name, content)] == written


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.csv"])
def test_a_big_file_streams(tmp_path, name):
    text = "word " * 2000
    record = json.dumps({"text": text})
    parts = {"a.json": f"[{','.join([record] * 800)}]", "a.jsonl": f"{record}\n" * 800}
    (tmp_path / name).write_text(parts.get(name, "text\n" + f"{text}\n" * 800))
    tracemalloc.start()
    count = sum(isinstance(article, Article) for article in read_articles([tmp_path / name]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 800
    assert peak < (tmp_path / name).stat().st_size / 4


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2031-03-04T23:30:00-05:00", "2031-03-04T23:30:00-05:00"),
        ("2031-03-04 10:00Z", "2031-03-04T10:00:00+00:00"),
        ("20310304", "2031-03-04"),
        ("2031/3/4", "2031-03-04"),
        ("04.03.2031", "2031-03-04"),
        ("3/25/2031 4:05 PM", "2031-03-25T16:05:00"),
        ("Tue, 4 Mar 2031 23:30:00 EST", "2031-03-04T23:30:00-05:00"),
        ("March 4th, 2031", "2031-03-04"),
        ("04-Mar-31", "2031-03-04"),
        ("mardi 4 mars 2031 à 14h28", "2031-03-04T14:28:00"),
        ("4 de marzo de 2031", "2031-03-04"),
        ("47911", "2031-03-04"),
        ("47911,5", "2031-03-04T12:00:00"),
        ("20310304233000", "2031-03-04T23:30:00"),
        ("Tue Mar 04 23:30:00 +0100 2031", "2031-03-04T23:30:00+01:00"),
        ("2031-03-04T10:00:00+01:00[Europe/Paris]", "2031-03-04T10:00:00+01:00"),
        ("1930348800000", "2031-03-04T00:00:00+00:00"),
    ],
)
def test_a_date_keeps_its_day_and_zone(written, iso):
    assert iso_date(written) == iso


@pytest.mark.parametrize(
    "written", ["today", "March 2031", "4 March", "2031", "2031-W10", "2031-13-04", "31/02/2031"]
)
def test_a_date_is_never_guessed(written):
    with pytest.raises(InputError, match="not a full date"):
        iso_date(written)


def test_a_folder_is_read_in_order_without_hidden_files_or_page_assets(tmp_path):
    for name in (
        "b.txt",
        "a.txt",
        "more/c.txt",
        ".hidden.txt",
        "a_files/frame.txt",
        "b_fichiers/frame.txt",
        "photo.jpg",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    *articles, others = read_articles([tmp_path])
    assert [article.text for article in articles] == ["a.txt", "b.txt", "more/c.txt"]
    assert others == PassedOver((tmp_path / "photo.jpg",))


@click.command()
@news_inputs
def echo(inputs):
    for article in inputs:
        click.echo(article.text)


def test_a_command_reads_standard_input_and_fails_at_the_end():
    result = CliRunner().invoke(echo, ["-", "missing.txt"], input='{"text": "a"}\n{}\n{"text": "b"}\n')
    assert (result.stdout, result.exit_code) == ("a\nb\n", 1)
    assert "standard input, line 2: it has no text" in result.stderr
    assert "missing.txt: No such file" in result.stderr


def test_plain_inputs_import_no_heavy_parser(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINES)
    program = (
        "import sys, extract.readers.news as n; list(n.read_articles(sys.argv[1:])); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).split()
    assert not {"trafilatura", "feedparser", "pypdf", "lxml", "dateparser"} & set(modules)
