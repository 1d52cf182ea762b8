import json

from kg.desk.files import poll_file
from kg.feeds.state import feed_statuses


def test_a_file_is_submitted_when_it_has_changed_and_its_errors_show_in_queue_and_status(graph, kg, tmp_path):
    path, answers = tmp_path / "quakes.geojson", [None, "It is cut short.", None]

    def poll():
        poll_file(graph, path, lambda: answers.pop(0), print)
        [feed] = feed_statuses(graph)
        return feed.is_failing, feed.last_error, len(answers)

    assert poll() == (True, "No such file or directory.", 3)
    path.write_text("first")
    assert poll() == poll() == (False, "No such file or directory.", 2)
    path.write_text("the second")
    assert poll() == (True, "It is cut short.", 1)
    for command in ("queue", "status"):
        assert all(words in kg(command).stdout for words in ("failing", "last success", "It is cut short."))
    [feed] = json.loads(kg("queue", "--format", "jsonl").stdout)["feeds"]
    row = json.loads(kg("status", "--format", "jsonl").stdout.splitlines()[-1])
    assert (row["address"], row["state"], row["last_success"]) == (
        path.as_uri(),
        "failing",
        feed["last_success"],
    )
    assert kg("status", "--check").exit_code == 0
    assert poll() == (False, "It is cut short.", 0)
