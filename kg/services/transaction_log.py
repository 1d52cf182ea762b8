"""Repairing a Neo4j transaction log whose last write was torn.

When a write fails halfway, as on a full disk, Neo4j writes the same bytes again as it stops. The log then
ends in a fragment followed by a copy, which Neo4j cannot read. Its own setting for damaged logs does not
help, since reading the fragment can exhaust its memory. No client was told that those transactions had
committed, so cutting them off loses nothing.

The layout is that of Neo4j 5.26: a header, then transactions. Each ends with a commit entry of a version
byte, the byte 5, the transaction's id and time, and the CRC-32C of all the transaction's bytes before it.
"""

import re
import struct
import time
from pathlib import Path

import google_crc32c

LOG_FORMAT = 9
HEADER_BYTES = 128
_COMMIT = struct.Struct("<2xQ8xI")
_CHECKSUM_BYTES = 4
# A transaction's first bytes hold its time and the id before its own, so they do not recur by chance.
_OPENING_BYTES = 18


def _end_of_transaction(log: bytes, start: int) -> int | None:
    """Where the transaction at `start` ends. None if no commit entry after it has the right checksum."""
    commit = re.compile(re.escape(log[start : start + 1]) + rb"(?=\x05.{5}\0{3}.{6}\0{2}.{4})", re.DOTALL)
    checksum, read = 0, start
    for entry in commit.finditer(log, start):
        end = entry.start() + _COMMIT.size
        checksum = google_crc32c.extend(checksum, log[read : end - _CHECKSUM_BYTES])
        read = end - _CHECKSUM_BYTES
        if checksum == _COMMIT.unpack_from(log, entry.start())[1]:
            return end
    return None


def _is_torn_write(tail: bytes) -> bool:
    """False for damage in the middle of a log, where the transactions that follow were acknowledged."""
    if tail.find(tail[:_OPENING_BYTES], 1) > 0:
        return True
    # A start entry has the byte 1 after the version, and it follows the last transaction's commit entry.
    version = re.escape(tail[:1])
    return not re.search(version + rb"\x05.{5}\0{3}.{6}\0{2}.{4}" + version + rb"\x01", tail, re.DOTALL)


def cut_torn_end(folder: Path) -> Path | None:
    """Cut the newest log in `folder` after its last whole transaction. Neo4j must be stopped.

    Returns the file that keeps what was cut off, or None if the log is whole or damaged in another way.
    """
    files = sorted(folder.glob("neostore.transaction.db.*"), key=lambda file: int(file.suffix[1:]))
    log = files[-1].read_bytes() if files else b""
    if len(log) <= HEADER_BYTES or log[0] != LOG_FORMAT:
        return None
    whole = HEADER_BYTES
    while whole < len(log) and (end := _end_of_transaction(log, whole)):
        whole = end
    if whole == len(log) or not _is_torn_write(log[whole:]):
        return None
    kept = folder.parent.parent / f"torn-log-{time.strftime('%Y%m%d-%H%M%S')}"
    kept.write_bytes(log[whole:])
    with files[-1].open("r+b") as file:
        file.truncate(whole)
    return kept
