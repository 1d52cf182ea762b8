import json
import shutil
import struct

import google_crc32c
import psutil
import pytest

from kg.graph import connect
from kg.services.disk import check_room_to_write
from kg.services.errors import DatabaseFailed, DiskFull
from kg.services.neo4j import LocalNeo4j
from kg.services.transaction_log import HEADER_BYTES, LOG_FORMAT, cut_torn_end
from kg.services.valkey import LocalValkey
from kg.settings import load_settings

MB = 1_000_000


@pytest.fixture
def disk(monkeypatch):
    """Call it to make every disk report that much room, since mounting a small one needs root."""
    usage = shutil.disk_usage("/")
    return lambda free, total=1000 * MB: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: usage._replace(total=total, free=free)
    )


def test_a_nearly_full_disk_stops_writes_but_not_reads_until_space_is_freed(
    graph, broker, disk, kg, tmp_path
):
    news = tmp_path / "news.txt"
    news.write_text("A magnitude 5.1 earthquake struck Lorca, Spain.")
    count = ("query", "MATCH (a:KGArticle) RETURN count(a) AS n", "--format", "jsonl")
    disk(free=300_000)
    refused = kg("ingest", news)
    assert refused.exit_code == 1
    assert "is nearly full: 0.3 MB are free" in refused.stderr
    assert json.loads(kg(*count).stdout) == {"n": 0}
    status = kg("status", "--check", "--format", "jsonl")
    assert (status.exit_code, "nearly full" in status.stdout) == (1, True)
    disk(free=900 * MB)
    assert (kg("ingest", news).exit_code, kg("status", "--check").exit_code) == (0, 0)
    assert json.loads(kg(*count).stdout) == {"n": 1}


@pytest.mark.parametrize(
    ("total", "pending", "needed"), [(50, 0, 12), (1000, 0, 50), (1000, 30, 80), (4_000_000, 0, 250)]
)
def test_the_reserve_follows_the_disks_size_and_what_is_still_to_be_written(disk, total, pending, needed):
    disk(needed * MB, total * MB)
    check_room_to_write("home", pending * MB)
    disk(needed * MB - 1, total * MB)
    with pytest.raises(DiskFull, match=f"needs {needed} MB"):
        check_room_to_write("home", pending * MB)


def test_no_server_is_started_on_a_full_disk(new_home, disk, kg):
    disk(free=300_000)
    result = kg("up")
    assert (result.exit_code, "nearly full" in result.stderr, "kg up" in result.stderr) == (1, True, False)
    assert LocalValkey(new_home).process() is None


def test_a_server_that_hangs_on_a_full_disk_can_still_be_stopped(new_home, disk, kg, monkeypatch):
    monkeypatch.setattr("kg.services.server.FULL_DISK_STOP_SECONDS", 0.1)
    valkey = LocalValkey(new_home)
    valkey.start()
    valkey.process().suspend()
    disk(free=0)
    assert "Stopped Valkey." in kg("down").stderr
    assert valkey.process() is None


def transaction(number):
    """As in Neo4j's log: a start entry, commands, and a commit entry that ends with the checksum."""
    body = (
        struct.pack("<BBQQ", 20, 1, 1_900_000_000_000 + number, number - 1) + b"\x14\x03 text \x14\x05" * 40
    )
    body += struct.pack("<BBQQ", 20, 5, number, 1_900_000_000_000 + number)
    return body + struct.pack("<I", google_crc32c.value(body))


WHOLE = bytes([LOG_FORMAT]).ljust(HEADER_BYTES, b"\0") + transaction(2) + transaction(3)
NEXT, LAST = transaction(4), transaction(5)


@pytest.fixture
def log(tmp_path):
    file = tmp_path / "transactions" / "neo4j" / "neostore.transaction.db.10"
    file.parent.mkdir(parents=True)
    file.with_suffix(".9").write_bytes(WHOLE)
    return file


@pytest.mark.parametrize(
    "tail",
    [NEXT[:100], NEXT[:100] + NEXT, NEXT[:100] + NEXT + LAST, NEXT[:300] + NEXT[200:], bytes(4096), b"\xff"],
    ids=["cut short", "written again", "two written again", "part written again", "zeros", "one byte"],
)
def test_a_torn_end_is_cut_off_and_kept_aside(log, tail):
    log.write_bytes(WHOLE + tail)
    assert cut_torn_end(log.parent).read_bytes() == tail
    assert log.read_bytes() == WHOLE


@pytest.mark.parametrize(
    "content",
    [WHOLE, WHOLE + NEXT.replace(b"text", b"next", 1) + LAST, b"\x0a" + WHOLE[1:] + NEXT[:100]],
    ids=["whole", "damaged before acknowledged transactions", "another layout"],
)
def test_any_other_log_is_left_alone(log, content):
    log.write_bytes(content)
    assert cut_torn_end(log.parent) is None
    assert log.read_bytes() == content


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Only Linux can limit another process.")
@pytest.mark.resets_neo4j
def test_after_a_torn_write_status_says_so_and_up_recovers_all_that_was_acknowledged(graph, broker, kg):
    """A limit on the size of Neo4j's files tears a write just as a full disk does."""
    server = LocalNeo4j(load_settings())
    log = max(server.files.logs.glob("neostore.transaction.db.*"), key=lambda file: int(file.suffix[1:]))
    process, acknowledged = server.process(), []
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 100_000, limits[1]))
    try:
        with pytest.raises(DatabaseFailed, match="Run `kg up`"):
            for number in range(1000):
                graph.write("CREATE (:Note {number: $number, text: $text})", number=number, text="né " * 5000)
                acknowledged.append(number)
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)

    status = kg("status", "--check", "--format", "jsonl")
    assert (status.exit_code, "its database is down" in status.stdout) == (1, True)
    up = kg("up")
    assert (up.exit_code, "last write was torn" in up.stderr) == (0, True), up.stderr
    assert kg("status", "--check").exit_code == 0
    with connect() as graph:
        kept = graph.read("MATCH (n:Note) RETURN n.number AS number ORDER BY number")
    assert [row["number"] for row in kept] == acknowledged != []
