"""The log of long-running commands: one JSON object a line, on stderr."""

import json
import logging
import os
import sys
from datetime import UTC, datetime

from kg.stream.jobs import Outcome


def log(event: str, **fields: object) -> None:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    # One write, so that the lines of several processes do not mix.
    sys.stderr.write(json.dumps({"time": now, "event": event, "pid": os.getpid(), **fields}) + "\n")


class LibraryErrors(logging.Handler):
    """Puts what Celery reports, such as a lost child, into the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        log("error", reason=record.getMessage().strip())


def log_outcome(outcome: Outcome) -> None:
    job = outcome.job
    log(
        "article",
        id=job.article.id,
        key=job.key,
        domain=job.domain,
        status=outcome.status,
        reason=outcome.reason,
        templates=len(outcome.templates),
        attempt=job.attempt,
        ms=round(outcome.seconds * 1000),
    )
