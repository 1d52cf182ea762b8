"""Reading a desk file. Nothing here starts a desk, so the starter's feeds are never contacted."""

import re

import pytest

from extract.errors import InputError
from kg.alerts.chat import find_service
from kg.cli import main
from kg.desk.config import STARTER, Desk, read_desk
from kg.desk.logs import readable
from kg.desk.parts import parts_of

HOOK = 'webhook = "http://127.0.0.1/hook"'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "desk.toml").write_bytes(text.encode())
        return read_desk(tmp_path / "desk.toml")

    return read


def test_with_no_file_there_is_a_worker_and_a_dashboard():
    assert [part.command for part in parts_of(Desk())] == ["worker", "serve"]


def test_init_writes_a_valid_file_and_overwrites_none(kg, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert kg("run", "--init").exit_code == 0
    assert "6 feed(s) and 0 alert(s)" in kg("run", "--check").stderr
    (tmp_path / "desk.toml").write_text("mine")
    assert "exists already" in kg("run", "--init").stderr
    assert (tmp_path / "desk.toml").read_text() == "mine"


def test_the_starters_examples_are_valid_and_their_commands_parse(read, monkeypatch, tmp_path):
    (tmp_path / "my-model").mkdir()
    (tmp_path / "my-model" / "model.json").touch()
    variables = {
        "CHAT_WEBHOOK": "http://127.0.0.1/hooks/secret",
        "SMTP_USER": "kg",
        "SMTP_PASSWORD": "p@ss/#%41:?",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    desk = read(re.sub(r"^# (?=\[\[|\w+ = )", "", STARTER.read_text(), flags=re.MULTILINE))
    assert desk.feed[-1].file == str(tmp_path / "quakes.geojson")
    mail = find_service(desk.alert[-1].notify)
    assert (mail.host, mail.password) == ("smtp.example.org", variables["SMTP_PASSWORD"])
    parsed = {
        part.name: main.commands[part.command].make_context("kg", list(part.arguments)).params
        for part in parts_of(desk)
        if part.command != "watch-file"
    }
    assert parsed["worker"]["models"] == (tmp_path / "my-model",)
    assert (parsed["feeds 2"]["interval"], len(parsed["feeds 2"]["feeds"])) == (900, 5)
    assert parsed["alert deadly"]["notify"] == variables["CHAT_WEBHOOK"]
    assert (parsed["alert at home"]["within"], parsed["alert deadly"]["where"]) == (300, ("deaths>=10",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[dashboard]\n\nport = 99999", "line 3, dashboard.port: Input should be less"),
        (
            "\ufeff# Notepad\r\n[worker]\r\nconcurency = 2\r\n",
            "line 3, worker.concurency: .* mean `concurrency`",
        ),
        ('[[feeds]]\nurl = "http://a"', "line 1, feeds: .* mean `feed`"),
        ('\n[feed]\nurl = "http://a"', r"line 2, feed: .*\[\[feed\]\]"),
        ('[[feed]]\nurl = "http://a"\n[[feed]]\n\nurl = "a.xml"', "line 5, feed.url: give an http"),
        ('[[feed]]\nurl = "http://a"\n[[feed]]\ninterval = 5', "line 3, feed: give either"),
        ('[[feed]]\nurl = "http://a"\n[[feed]]\nurl = "http://a"', "line 4, feed.url: an earlier"),
        ('[[feed]]\nurl = "http://a/${KG_UNSET}"', "line 2, feed.url: .* KG_UNSET is not set"),
        ("[[feed]]\nurl = http://a", "not TOML: .*line 2"),
        ('[worker]\nmodels = "nowhere"', "line 2, worker.models: .* no model folder"),
        (f"\n[[alert]]\n{HOOK}", "line 2, alert.name: Field required"),
        (
            f'[[alert]]\nname = "a"\nwhere = [\n"a>1",\n"deaths",\n]\n{HOOK}',
            "line 5, alert.where: .* no condition",
        ),
        (f'[[alert]]\nname = "a"\nnear = "Xqz"\n{HOOK}', "line 3, alert.near: No place"),
        (
            '[[alert]]\nname = "a"\nnotify = "https://a/${KG_SECRET}"',
            "line 3, alert.notify: That is no address",
        ),
    ],
)
def test_an_error_names_its_line_and_field_but_no_secret(read, text, expected, monkeypatch):
    monkeypatch.setenv("KG_SECRET", "hunter2")
    with pytest.raises(InputError, match=expected) as error:
        read(text)
    assert "hunter2" not in str(error.value)


def test_a_log_line_of_any_kind_is_readable():
    assert readable('{"time": "t", "event": "paused", "pid": 1, "seconds": 5}') == "paused: seconds 5"
    assert readable('{"time": "t", "event": "child", "pid": 1}') == ""
    assert readable('{"time": "t", "eve') == '{"time": "t", "eve'
