"""The requests that ask a language model for an article's labels."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from extract.documents import Article
from extract.domains.schema import Domain
from extract.labelling.guide import write_guide
from extract.labelling.passages import Passage, passages
from extract.labelling.replies import reply_schema
from extract.text.tokens import tokenise

LONGEST_REPLY = 8000
"""In tokens. A model that repeats itself is stopped here."""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Request:
    """A question about one passage. Its id changes with the guide and the passage, and with nothing else."""

    id: str
    passage: Passage


@dataclass(frozen=True)
class Task:
    """What a language model is asked to do with every article: label it for a domain."""

    domain: Domain

    @cached_property
    def guide(self) -> str:
        return write_guide(self.domain)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return reply_schema(self.domain)

    @cached_property
    def digest(self) -> str:
        """Equal for two domains that ask the same, whatever their link rules, patterns or titles."""
        return _digest(self.guide + json.dumps(self.schema))[:8]

    def requests(self, article: Article) -> list[Request]:
        """A request for each part of an article's text."""
        parts = passages(tokenise(article.text, article.lang or ""), article.published)
        return [Request(f"{self.digest}-{_digest(part.message())[:24]}", part) for part in parts]

    def body(self, request: Request, model: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """The body of a chat completion. `options` add fields or replace them, and None takes one away."""
        fields = {
            "model": model,
            "messages": [
                {"role": "system", "content": self.guide},
                {"role": "user", "content": request.passage.message()},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "labels", "strict": True, "schema": self.schema},
            },
            "max_completion_tokens": LONGEST_REPLY,
            **options,
        }
        return {name: value for name, value in fields.items() if value is not None}
