"""The record of every answer, which lets a run go on after any interruption without paying twice."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from extract.labelling.answers import Answer


class Journal:
    """A JSON Lines file that only grows. The latest answer to a request stands, but all count as spent."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._latest: dict[str, Answer] = {}
        self._seen: set[Answer] = set()
        self._articles: set[str] = set()
        self.tokens = Counter[str]()
        lines = path.read_bytes().split(b"\n") if path.exists() else [b""]
        for line in lines:
            with suppress(ValueError, ValidationError):  # a kill may have cut a line short
                self._note(Answer.model_validate(json.loads(line)))
        if lines[-1]:
            self._append("")

    def _note(self, answer: Answer) -> None:
        self._latest[answer.id] = answer
        self._seen.add(answer)
        self._articles.add(answer.id.rpartition("-")[0])
        self.tokens.update(prompt=answer.prompt_tokens, reply=answer.reply_tokens)

    def _append(self, line: str) -> None:
        with self._path.open("ab") as file:
            file.write(f"{line}\n".encode())

    def add(self, answer: Answer) -> None:
        self._append(json.dumps(answer.model_dump()))
        self._note(answer)

    def __contains__(self, answer: Answer) -> bool:
        return answer in self._seen

    def get(self, request_id: str) -> Answer | None:
        return self._latest.get(request_id)

    def knows(self, guide: str, article: str) -> bool:
        """Whether any request about an article has been answered, by their digests."""
        return f"{guide}-{article}" in self._articles
