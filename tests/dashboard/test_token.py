"""Only those who have the token can read."""

import os
import re
import stat
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from extract.errors import KgError
from kg.dashboard.access import load_token, write_opener
from tests.dashboard.news import TOKEN
from tests.support.workers import KG, until


@pytest.fixture
def guarded(graph, served):
    with served(graph, TOKEN) as client:
        yield client


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_every_page_and_endpoint_needs_the_token(guarded):
    schema = guarded.get("/api/openapi.json", headers={"Authorization": f"token {TOKEN}"}).json()
    pages = ["/", "/articles", "/articles/a", "/events/a", "/queue", "/networks", "/matrices/direct"]
    pages += ["/search", "/related", "/corrections"]
    for path in (*schema["paths"], *pages, "/api/openapi.json"):
        assert guarded.get(path).status_code == 401, path
    assert "Authorization" in guarded.get("/api/queue").json()["error"]
    assert guarded.get("/static/base.css").status_code == 200


@pytest.mark.parametrize("wrong", ["", "0123", f"{TOKEN}0", "é"])
def test_a_wrong_token_is_refused_and_earns_no_cookie(guarded, wrong):
    assert guarded.get("/", params={"token": wrong}).status_code == 401
    header = f"Bearer {wrong}".strip().encode()
    assert guarded.get("/", headers={"Authorization": header}).status_code == 401
    assert not guarded.cookies


def test_the_token_in_an_address_earns_a_cookie_and_is_in_no_link(guarded):
    answer = guarded.get("/", params={"token": TOKEN, "type": "Flood"})
    assert (answer.status_code, TOKEN in answer.text + str(answer.headers.raw)) == (200, False)
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert guarded.get("/api/events").status_code == 200


def test_the_cookie_lets_no_other_site_send_a_form(guarded):
    guarded.get("/", params={"token": TOKEN})
    for site, status in ("cross-site", 401), ("same-site", 401), ("same-origin", 405):
        assert guarded.post("/queue", headers={"Sec-Fetch-Site": site}).status_code == status


def test_a_browser_gets_in_by_the_opener_or_the_form(guarded, page, own_home):
    base = str(guarded.base_url)
    page.goto(write_opener(f"{base}?token={TOKEN}", 1).as_uri())
    page.wait_for_url(base)
    page.click("text=Queue")
    assert page.inner_text("#queued") == "0"
    page.context.clear_cookies()
    page.reload()
    page.fill("[name=token]", TOKEN)
    page.click("button")
    assert page.inner_text("#queued") == "0"


def test_the_token_is_private_lasts_and_is_never_empty(own_home):
    token, file = load_token(), own_home / "dashboard" / "token"
    assert (len(token), load_token(), stat.S_IMODE(file.stat().st_mode)) == (48, token, 0o600)
    file.write_text("\ufeffmine\r\n")
    assert load_token() == "mine"
    file.write_text("\n")
    with pytest.raises(KgError, match="is empty"):
        load_token()


@pytest.mark.parametrize("options", [[], ["--no-token"]])
def test_open_lets_the_browser_in_with_no_token_in_its_arguments(graph, tmp_path, options):
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(
            f'#!/bin/sh\necho "$1" > {tmp_path}/new && mv {tmp_path}/new {tmp_path}/opened\n'
        )
        (tmp_path / name).chmod(0o755)
    command = [KG, "serve", "--port", "0", "--open", *options]
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as serving:
        try:
            until((tmp_path / "opened").exists, 60)
            address = (tmp_path / "opened").read_text().strip()
            assert "token=" not in address
            if not options:
                opener = Path(urlsplit(address).path)
                assert stat.S_IMODE(opener.stat().st_mode) == 0o600
                address = re.search('href="(.*?)"', opener.read_text())[1]
            assert httpx.get(address, trust_env=False, timeout=60).status_code == 200
        finally:
            serving.terminate()
