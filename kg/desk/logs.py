"""The log lines of workers and watches, in words."""

import json
import re
from collections.abc import Mapping
from typing import Any

# What the commands say to someone who has started them by hand.
_NOISE = re.compile(r"Ctrl-C stops.*|No worker is running.*|worker: Warm shutdown.*")


def _words(record: Mapping[str, Any]) -> str:
    match record:
        case {"event": "child" | "stopped"} | {"event": "poll", "status": _}:
            return ""
        case {"event": "ready", "models": models, "concurrency": children}:
            return f"Ready, with {children} process(es) for {', '.join(models)}."
        case {"event": "article", "status": "done", "templates": count}:
            return f"Read {record['id'] or record['key']}: {count} report(s) of events."
        case {"event": "article", "status": status, "reason": reason}:
            return f"{record['id'] or record['key']} is {status}: {reason}"
        case {"event": "entry", "arrival": arrival, "reason": reason}:
            return f"Took {record['id']} ({arrival}){f', without its page: {reason}' if reason else '.'}"
        case {"event": "records", "feed": feed, "counts": counts}:
            fates = ", ".join(f"{count:,} {fate}" for fate, count in counts.items())
            return f"Records of {feed}: {fates}." if counts.keys() - {"already stored"} else ""
        case {"event": "waiting" | "error", "reason": reason}:
            return str(reason)
        case {"event": "poll", "feed": feed, "reason": reason}:
            return f"Could not read {feed}: {reason}"
    details = (f"{name} {value}" for name, value in record.items() if name not in ("time", "event", "pid"))
    return f"{record['event']}: {', '.join(details)}".removesuffix(": ")


def readable(line: str) -> str:
    """A line that a part has printed, for people. It is empty if it would tell them nothing."""
    line = line.strip()
    if line.startswith('{"time"'):
        try:
            line = _words(json.loads(line))
        except json.JSONDecodeError:  # a killed part may leave half a line
            return line
    return " ".join(_NOISE.sub("", line).split())
