"""An OpenAI-compatible server, reached at the address that the user gave and at no other."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import httpx2
import openai
from pydantic import ValidationError

from extract.errors import KgError
from extract.labelling.answers import Answer, error_message
from extract.labelling.requests import LONGEST_REPLY, REPLY_LIMITS, prompt_tokens
from kg.labelling.pacing import Unavailable
from kg.retry_after import retry_after_seconds

KEY_VARIABLE = "KG_LLM_API_KEY"
"""Not OPENAI_API_KEY, which many people have set, and which must not go to any server that they try."""

# The client adds headers from several OPENAI_* variables, which were meant for another server too.
_HEADERS = ("host", "accept", "accept-encoding", "connection", "content-type", "content-length", "user-agent")
_LONGEST_PAUSE = 3600
_TIMEOUT = httpx2.Timeout(900, connect=10)  # a local model on a CPU takes minutes, and queues its requests
_ABOUT_ONE_REQUEST = (400, 413, 422)
_PASSING = (408, 409, 429)


def _base_url(given: str) -> str:
    """The API's root, from that, from the server's bare address, or from the address of its chat endpoint."""
    try:
        parts = urlsplit(given.strip())
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise KgError("The language model's address must be a URL, such as http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query:
        raise KgError(
            f"The language model's address may have no password or query. Put a key in {KEY_VARIABLE}."
        )
    path = parts.path.rstrip("/")
    return urlunsplit(
        (parts.scheme, parts.netloc, path.removesuffix("/chat/completions") if path else "/v1", "", "")
    )


class Server:
    """Sends requests, from any number of threads. It repeats none: pauses are for its caller to make."""

    def __init__(self, url: str, options: Mapping[str, Any]) -> None:
        self.url, self._given = _base_url(url), options
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise KgError(f"{KEY_VARIABLE} holds a character that no key has. Copy the key again.")
        # Every local server knows `max_tokens`, and some ignore its newer name.
        limit = {} if options.keys() & REPLY_LIMITS else {"max_tokens": LONGEST_REPLY}
        self._defaults: dict[str, Any] = {"temperature": 0, **limit}
        self._has_answered = False
        http = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=self.url.startswith("https:"),  # a proxy could read plain HTTP
            event_hooks={"request": [self._keep_own_headers]},
        )
        self._client = openai.OpenAI(
            base_url=self.url, api_key="replaced", http_client=http, timeout=_TIMEOUT, max_retries=0
        )

    @property
    def options(self) -> dict[str, Any]:
        """The fields to add to a request."""
        return {**self._defaults, **self._given}

    def close(self) -> None:
        self._client.close()

    def _keep_own_headers(self, request: httpx2.Request) -> None:
        for name in set(request.headers.keys()).difference(_HEADERS):
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _said(self, body: Any) -> str:
        """What the server said, without the key, which some servers quote in an error."""
        return error_message(body, hidden=self._key)

    def ask(self, id: str, body: Mapping[str, Any]) -> Answer:
        """The answer to one request. It raises `Unavailable`, or a `KgError` if no request can succeed."""
        try:
            response = self._client.post("/chat/completions", body=body, cast_to=httpx2.Response)
        except openai.APIStatusError as error:
            return self._after_error(id, body, error)
        except openai.APIConnectionError as error:
            cause = self._said(error.__cause__ or error) or "timed out"
            if self._has_answered:
                raise Unavailable(f"{self.url} does not answer ({cause})") from None
            raise KgError(f"Cannot reach {self.url} ({cause}). Start the server, or check --llm.") from None
        try:
            answer = Answer.of_completion(id, response.json(), body["model"], prompt_tokens(body))
        except (ValueError, ValidationError):
            problem = f"{self.url} did not answer with a chat completion ({self._said(response.text)})"
            raise (
                Unavailable(problem) if self._has_answered else KgError(f"{problem}. Check --llm.")
            ) from None
        self._has_answered = True
        return answer

    def _after_error(self, id: str, body: Mapping[str, Any], error: openai.APIStatusError) -> Answer:
        self._has_answered = True
        status, said = error.status_code, self._said(error.body or error.response.reason_phrase)
        problem = f"{self.url} answered {status} ({said})"
        if status == 400 and error.param in {"temperature", "max_tokens"} & (
            body.keys() - self._given.keys()
        ):
            # OpenAI's reasoning models take no temperature, and only the newer name of the limit.
            self._defaults = _for_reasoning(self._defaults, str(error.param))
            return self.ask(id, _for_reasoning(body, str(error.param)))
        if status in _ABOUT_ONE_REQUEST:
            return Answer.of_rejection(id, body["model"], said)
        if status >= 500 or (status in _PASSING and error.code != "insufficient_quota"):
            pause = retry_after_seconds(error.response.headers.get("retry-after"), _LONGEST_PAUSE)
            raise Unavailable(problem, pause, is_busy=status in (429, 503))
        if status < 400:
            target = self._said(error.response.headers.get("location", "elsewhere"))
            raise KgError(
                f"{self.url} redirects to {target}. If the articles may go there, give that as --llm."
            )
        remedies = {401: f"Put its key in {KEY_VARIABLE}", 404: "Check --llm and --llm-model"}
        raise KgError(f"{problem}. {remedies.get(status, 'Check the account and its key')}.")


def _for_reasoning(fields: Mapping[str, Any], refused: str) -> dict[str, Any]:
    renamed = {"max_completion_tokens": LONGEST_REPLY} if refused == "max_tokens" else {}
    return {name: value for name, value in fields.items() if name != refused} | renamed
