import pytest
from rich.cells import cell_len

from kg.cli.output import print_rows

ROW = {
    "id": "50f961fc49dc43ab",
    "date": "2031-03-04",
    "event": "Magnitude 6.1 earthquake in 能登半島, Japan",
    "sources": 12,
    "values": "location: Lorca; Murcia, magnitude: 6.1, deaths: at least 12, injured: hundreds",
}


@pytest.mark.parametrize("width", [40, 60, 80, 120, 300])
def test_a_table_fits_the_terminal_and_breaks_no_word(width, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(width))
    print_rows(list(ROW), [ROW, ROW], "table")
    printed = capsys.readouterr().out
    assert max(map(cell_len, printed.splitlines())) <= width
    assert {word for cell in ROW.values() for word in str(cell).split()} <= set(printed.split())
    assert (printed.split()[:5] == list(ROW)) == (width >= 80)


def test_help_puts_every_command_under_its_job(kg):
    printed = kg("--help").stdout
    assert printed.index("Get started:") < printed.index("  demo ") < printed.index("Read the events:")
    assert "Other commands" not in printed
