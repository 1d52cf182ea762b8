"""The requests that ask a language model for an article's labels."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from extract.documents import Article
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.labelling.guide import write_guide
from extract.labelling.passages import Passage, passages
from extract.labelling.replies import Mention, reply_schema
from extract.text.tokens import tokenise

LONGEST_REPLY = 4000
"""In tokens. A model that repeats itself is stopped here."""
REPLY_LIMITS = ("max_tokens", "max_completion_tokens")
"""The older and the newer name of that limit."""
# English has over four bytes a token, and scripts with fewer characters a token have more bytes a character.
_BYTES_PER_TOKEN = 2.5


def text_digest(text: str) -> str:
    """The key by which an article is known, whatever its id and its file."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def estimated_tokens(text: str) -> int:
    """A high estimate of the tokens in a text, since no tokenizer is at hand."""
    return round(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN)


def prompt_tokens(body: Mapping[str, Any]) -> int:
    """A high estimate of the tokens that a request's messages and schema take."""
    return estimated_tokens(
        json.dumps([body.get("messages"), body.get("response_format")], ensure_ascii=False)
    )


def most_tokens(body: Mapping[str, Any]) -> int:
    """What a request costs if its reply runs to the limit."""
    return prompt_tokens(body) + int(
        next((body[name] for name in REPLY_LIMITS if name in body), LONGEST_REPLY)
    )


@dataclass(frozen=True, slots=True)
class Request:
    """A question about one passage. Its id joins the digests of the guide, the article and the passage."""

    guide: str
    article: str
    passage: Passage

    @property
    def id(self) -> str:
        return f"{self.guide}-{self.article}-{text_digest(self.passage.message())[:8]}"

    def halves(self) -> list["Request"]:
        """The requests to send in its place, if it was too long."""
        return [Request(self.guide, self.article, half) for half in self.passage.halves()]


def article_of(request_id: str) -> str:
    """The digest of the article that a request's id names."""
    return request_id.partition("-")[2].partition("-")[0]


@dataclass(frozen=True)
class Task:
    """What a language model is asked to do with every article: label it for a domain."""

    domain: Domain

    def __post_init__(self) -> None:
        name, events = self.domain.name, self.domain.events
        if not events:
            raise InputError(f"The domain {name} has no event type. Add [events.NAME], with a description.")
        if bare := ", ".join(kind for kind, event in events.items() if not event.description.strip()):
            raise InputError(f"The domain {name} does not say what {bare} is. Give each a `description`.")
        if taken := ", ".join(sorted(self.domain.attributes.keys() & Mention.model_fields.keys())):
            raise InputError(f"The domain {name} cannot call an attribute {taken}. Choose another name.")

    @cached_property
    def guide(self) -> str:
        return write_guide(self.domain)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return reply_schema(self.domain)

    @cached_property
    def digest(self) -> str:
        """Equal for two domains that ask the same, whatever their link rules, patterns or titles."""
        return text_digest(self.guide + json.dumps(self.schema))[:8]

    @cached_property
    def looks_for(self) -> frozenset[str]:
        """The types of event, trigger and entity, and the attributes, that the model is asked about."""
        domain = self.domain
        entity_types = (entity_type for _, entity_type in domain.slots_accepting)
        return frozenset((*domain.events, *domain.event_of_trigger, *entity_types, *domain.attributes))

    def requests(self, article: Article) -> list[Request]:
        """A request for each part of an article's text."""
        key, text = text_digest(article.text), tokenise(article.text, article.lang or "")
        return [Request(self.digest, key, part) for part in passages(text, article.published)]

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
            **options,
        }
        return {name: value for name, value in fields.items() if value is not None}
