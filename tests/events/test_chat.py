"""Alerts as each service receives them, on servers that the tests start."""

import email
import email.policy
import json
import re
import socket
import ssl
import subprocess
from dataclasses import replace

import pytest
from aiosmtpd.controller import Controller
from apprise import NotifyBase
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from extract.errors import KgError
from kg.alerts.chat import Chat, find_service
from kg.alerts.following import Alert
from kg.events.markup import escaped, inert, one_line, safe_address
from kg.services.downloads.conda import VALKEY, fetch_program
from kg.settings import load_settings
from tests.events.reports import article, fused, quake
from tests.support.receivers import serving

HEADLINE = (
    "@everyone <!channel> <@12> <at>Al</at> &commat;all\r\nBcc: x *a* _b_ `c` [d](https://e.example) :fire:"
)
REPORT = {"id": "1", "source": "AT&T wire", "title": HEADLINE, "url": "https://news.example/@all/a_b?c=1)"}
ADDRESS = "https://news.example/%40all/a_b?c=1%29"


@pytest.fixture
def alert():
    event = fused((article(1), quake(deaths=12)))
    return Alert(event.id, replace(event, title="@here ~Quake~ in Lorca"), [REPORT])


@pytest.fixture(autouse=True)
def no_throttling(monkeypatch):
    monkeypatch.setattr(NotifyBase, "throttle", lambda *_, **__: None)


@pytest.fixture(params=["slack", "discord", "mattermost", "teams"])
def service(request, monkeypatch, tmp_path):
    """A local server, the address that leads to it, and the way to the text in what it receives."""
    tls = None
    if request.param == "teams":
        openssl = fetch_program(VALKEY, load_settings()).with_name("openssl")
        options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
        options += " -addext subjectAltName=IP:127.0.0.1 -out certificate -keyout key"
        subprocess.run([openssl, *options.split()], cwd=tmp_path, check=True, capture_output=True)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate"))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with serving(tls) as site:
        # These two have fixed hosts.
        monkeypatch.setattr(NotifySlack, "webhook_url", site.url)
        monkeypatch.setattr(NotifyDiscord, "notify_url", site.url)
        yield (
            site,
            *{
                "slack": (
                    "https://hooks.slack.com/services/T1/B2/secret",
                    lambda post: "{title}\n{text}".format(**post["attachments"][0]),
                ),
                "discord": ("https://discord.com/api/webhooks/1/secret", lambda post: post["content"]),
                "mattermost": (f"{site.url}/hooks/secret", lambda post: post["text"]),
                "teams": (
                    f"workflows://127.0.0.1:{site.server_port}/flow/secret",
                    lambda post: "\n".join(
                        part["text"] for part in post["attachments"][0]["content"]["body"]
                    ),
                ),
            }[request.param],
        )


def test_a_headline_arrives_with_no_mention_and_no_markup(service, alert):
    site, url, text_of = service
    Chat(url, pytest.fail, pytest.fail).send(alert)
    [(path, post)] = site.posts
    text = text_of(post)
    assert "secret" in path
    assert all(part in text for part in ("Quake∼ in Lorca", "deaths: 12", "＠everyone", ADDRESS))
    words = re.sub(rf"\[(Source.*)\]\({re.escape(ADDRESS)}\)", r"\1", text).replace(ADDRESS, "")
    assert not re.search(r"[@<>*_~`\[\]\\]|://|&commat;|:fire:|^Bcc", words, re.MULTILINE), words
    assert not re.search("mention|github", json.dumps(post))


def test_trouble_is_waited_out_and_a_refusal_or_a_redirect_is_an_error_without_the_secret(service, alert):
    site, url, _ = service
    site.statuses, site.files["/login"], pauses, notes = [503, 408, 500, 200, 404, 302], "ok", [], []
    chat = Chat(url, pauses.append, notes.append)
    chat.send(alert)
    assert (len(site.posts), pauses) == (4, [1, 2, 4])
    for status in (404, 302):
        with pytest.raises(KgError, match=f"HTTP {status}") as refusal:
            chat.send(alert)
        assert "secret" not in f"{notes} {refusal.value}"


def test_the_longest_alert_fits_discords_limit(service, alert):
    site, url, text_of = service
    report = REPORT | {"title": "🌊" * 5000, "url": "https://news.example/" + "a" * 370}
    Chat(url, pytest.fail, pytest.fail).send(
        Alert("k", replace(alert.event, title="🌊" * 999), [report] * 20)
    )
    assert len(text_of(site.posts[0][1]).encode("utf-16-le")) <= 2 * 2000


def test_mail_is_plain_text_and_a_mailbox_that_fails_repeats_nothing_for_the_others(alert):
    mails, busy = [], ["450 Busy"] * 2

    class Mailboxes:
        async def handle_DATA(self, _server, _session, envelope):
            if envelope.rcpt_tos == ["b@desk.example"] and busy:
                return busy.pop()
            mails.append(
                (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
            )
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server, pauses = Controller(Mailboxes(), "127.0.0.1", port), []
    url = f"mailto://127.0.0.1:{port}?from=kg@desk.example&to=a@desk.example,b@desk.example"
    server.start()
    try:
        titled = replace(alert, event=replace(alert.event, title="Séisme\r\nBcc: c@desk.example"))
        Chat(url, pauses.append, print).send(titled)
    finally:
        server.stop()
    assert ([to for to, _ in mails], pauses) == ([["a@desk.example"], ["b@desk.example"]], [1, 2])
    mail = mails[0][1]
    assert (mail["Subject"], mail["Bcc"]) == ("Event: Séisme Bcc: c@desk.example", None)
    assert mail.get_content_type() == "text/plain"
    assert f"{' '.join(HEADLINE.split())} {ADDRESS}" in mail.get_content()


def test_an_unknown_address_is_refused_without_repeating_it(capfd):
    with pytest.raises(KgError, match="no address of a chat service") as refusal:
        find_service("https://hooks.example/secret")
    assert "secret" not in f"{refusal.value} {capfd.readouterr()}"


@given(st.lists(st.sampled_from([*"@<>[]()*_~`|\\#&;:!\n a1", "amp;", "://", "http", "\u200b"])).map("".join))
def test_no_text_is_markup_to_a_markdown_parser(text):
    parser = MarkdownIt("commonmark").enable("strikethrough")
    for clean in (inert, escaped):
        [line] = parser.parseInline(f"x {clean(one_line(text))}")
        assert {token.type for token in line.children} == {"text"}
        assert "@" not in line.children[0].content


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://user:secret@news.example/", "//a", "", None])
def test_only_a_web_address_with_no_login_is_linked(url):
    assert safe_address(url) is None
