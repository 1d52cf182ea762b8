"""How a request ended, whether a server answered it directly or in a Batch file."""

import re
from typing import Any, Literal, Self

from pydantic import Field

from extract.documents import Record
from extract.labelling.requests import estimated_tokens

_CONTEXT_EXCEEDED = re.compile(r"context[ _](length|size|window)|too long|too many tokens", re.IGNORECASE)


class _Message(Record):
    content: str | None = None
    refusal: str | None = None


class _Choice(Record):
    message: _Message
    finish_reason: str | None = None


class _Usage(Record):
    prompt_tokens: int = Field(0, ge=0)
    completion_tokens: int = Field(0, ge=0)


class _Completion(Record):
    model: str | None = None
    choices: tuple[_Choice, ...] = Field(min_length=1)
    usage: _Usage | None = None


class Answer(Record):
    """A model's message in reply to a request, or why there is none, and the tokens that it cost."""

    id: str
    model: str
    ending: Literal["answered", "too long", "refused"]
    content: str
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @classmethod
    def of_completion(cls, id: str, body: Any, model: str | None = None, prompt_tokens: int = 0) -> Self:
        """The answer in a chat completion. Where that counts no tokens, they are estimated.

        It raises `ValidationError` if `body` is no chat completion.
        """
        completion = _Completion.model_validate(body)
        choice, usage = completion.choices[0], completion.usage or _Usage()
        content = choice.message.refusal or choice.message.content or ""
        is_refused = choice.message.refusal or choice.finish_reason == "content_filter"
        return cls(
            id=id,
            model=model or completion.model or "an unnamed model",
            ending="refused"
            if is_refused
            else "too long"
            if choice.finish_reason == "length"
            else "answered",
            content=content,
            prompt_tokens=usage.prompt_tokens or prompt_tokens,
            reply_tokens=usage.completion_tokens or estimated_tokens(content),
        )

    @classmethod
    def of_rejection(cls, id: str, model: str, message: str) -> Self:
        """The answer of a server that will not take this request, as with status 400."""
        is_too_long = _CONTEXT_EXCEEDED.search(message)
        return cls(id=id, model=model, ending="too long" if is_too_long else "refused", content=message)


def error_message(body: Any, hidden: str = "") -> str:
    """What a server says in the body of an error, on one short line, and without the `hidden` words."""
    match body:
        case {"error": inner} | {"message": inner} | {"detail": inner} if inner:
            return error_message(inner, hidden)
    said = str(body).replace(hidden, "…") if hidden else str(body)
    return " ".join(said.split())[:300]
