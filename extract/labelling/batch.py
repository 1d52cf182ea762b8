"""OpenAI's Batch format: a JSON Lines file of requests, and the file of answers that comes back."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from extract.errors import InputError, first_problem
from extract.labelling.answers import Answer, error_message
from extract.readers.corpora.notices import Notices
from extract.readers.decoding import check_decoded, text_stream
from extract.readers.json_records import json_values
from extract.readers.lines import MAX_RECORD_CHARACTERS

MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000
_REQUEST = re.compile(rb'\{"custom_id": "[\w-]+", "method": "POST"')


def request_line(id: str, body: Mapping[str, Any]) -> bytes:
    """A request as a line of a Batch file."""
    line = {"custom_id": id, "method": "POST", "url": "/v1/chat/completions", "body": body}
    return (json.dumps(line, ensure_ascii=False) + "\n").encode(errors="replace")


def holds_only_requests(path: Path) -> bool:
    """Whether a file is empty or one that we wrote, so that nothing is lost by writing it again."""
    with path.open("rb") as file:
        return bool(_REQUEST.match(start := file.read(200)) or not start)


def _answer(line: Any, where: str, notices: Notices) -> Answer | None:
    match line:
        case {"custom_id": str(id), "response": {"status_code": 200, "body": body}}:
            return Answer.of_completion(id, body)
        case {"custom_id": str(id), "response": {"status_code": 400, "body": dict(body)}}:
            return Answer.of_rejection(id, "", error_message(body))
        case {"custom_id": str(), "response": _} | {"custom_id": str(), "error": _}:
            response = line.get("response")
            error = line.get("error") or (response.get("body") if isinstance(response, dict) else response)
            notices.add("Requests that failed, to be sent again", f"{where}: {error_message(error)}")
            return None
        case {"custom_id": _, "body": _}:
            raise InputError("it is a request. Give the file of answers that came back.")
        case InputError():
            raise line
    raise InputError("it is no line of a Batch output file, which has `custom_id` and `response`.")


def read_answers(path: Path, notices: Notices) -> Iterator[Answer]:
    """The answers in a Batch output file. A bad line costs only itself, but some line must be good."""
    faults, lines = [], 0
    with path.open("rb") as file, text_stream(file, "utf-8") as text:
        for line, value, _ in json_values(text, MAX_RECORD_CHARACTERS):
            where, lines = f"{path}, line {line}", lines + 1
            try:
                check_decoded(json.dumps(value, ensure_ascii=False, default=str))
                if answer := _answer(value, where, notices):
                    yield answer
            except ValidationError as error:
                faults.append(f"{where}: it holds no chat completion ({first_problem(error)}).")
            except InputError as error:
                faults.append(f"{where}: {error}")
    if len(faults) == lines:
        raise InputError(faults[0] if faults else f"{path} is empty. Give a Batch output file.")
    if faults:
        notices.add("Lines that could not be read", faults[0].removesuffix("."), len(faults))
