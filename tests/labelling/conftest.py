import json

import pytest

from tests.labelling.servers import DOMAIN, serving


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("kg.labelling.pacing.FIRST_PAUSE", 0)


@pytest.fixture
def llm(monkeypatch):
    monkeypatch.delenv("KG_LLM_API_KEY", raising=False)
    with serving() as server:
        yield server


@pytest.fixture
def domain(tmp_path):
    (path := tmp_path / "strikes.toml").write_text(DOMAIN)
    return path


@pytest.fixture
def news(tmp_path):
    """Six reports of strikes, and two articles on something else."""
    firms = ("Norvane", "Calderis", "Veltrana", "Quarnby", "Halcyra", "Dravon")
    texts = [*(f"Talks failed. Staff at {firm} walked out." for firm in firms), "It rained.", "It snowed."]
    lines = (json.dumps({"id": f"n{number}", "text": text}) + "\n" for number, text in enumerate(texts))
    (path := tmp_path / "news.jsonl").write_text("".join(lines))
    return path


@pytest.fixture
def corpus(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def offline(kg, news, domain, corpus):
    """`kg label` on the news, with no server."""
    return lambda *options: kg("label", news, "--domain", domain, "-o", corpus, *options)


@pytest.fixture
def label(offline, llm):
    """`kg label` on the news, with the stand-in server."""
    return lambda *options: offline("--llm", llm.url, "--llm-model", "small", *options)
