"""The protocol against a real server, which KG_TEST_LLM names. docs/teaching/labelling.md says how."""

import os

import pytest

from extract.labelling.answers import Answer
from extract.labelling.replies import EVENT_NAMES, Reply
from kg import api

URL = os.environ.get("KG_TEST_LLM")


@pytest.mark.skipif(not URL, reason="KG_TEST_LLM does not give the address of a language model's server")
def test_a_real_server_keeps_to_the_schema_and_the_limit_and_counts_tokens(domain, corpus):
    records = [{"text": "Staff at Dravon walked out in Riga."}, {"text": "A bell will ring."}]
    options = {"llm": URL, "llm_model": os.environ.get("KG_TEST_LLM_MODEL", "any")}
    summary = api.label(records, domain, corpus, llm_options={"max_tokens": 200}, **options)
    lines = (corpus / ".labelling" / "answers.jsonl").read_text().splitlines()
    answers = list(map(Answer.model_validate_json, lines))
    assert summary.labelled + summary.failed == len(answers) == 2
    assert all(one.prompt_tokens > 300 and 0 < one.reply_tokens <= 200 for one in answers)
    replies = [Reply.parse(one.content) for one in answers if one.ending == "answered"]
    assert replies and all(replies)
    assert all(
        one.type == "Strike" and one.event in EVENT_NAMES for reply in replies for one in reply.mentions
    )
