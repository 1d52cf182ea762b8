import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_every_dependency_has_a_pin_that_it_allows():
    """After a change to the dependencies, run `./run pin`."""
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    wanted = map(Requirement, chain(PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()))
    for requirement in (one for one in wanted if one.name != PROJECT["name"]):
        versions = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(requirement.name)]
        assert versions and all(version in requirement.specifier for version in versions), requirement


def test_an_install_without_the_pins_takes_no_untried_major_version():
    """Only libraries whose versions are dates have no upper bound."""
    wanted = map(Requirement, PROJECT["dependencies"])
    assert [one.name for one in wanted if "99999" in one.specifier] == ["regex", "tzdata"]


def test_importing_kg_first_leaves_the_users_driver_able_to_send_pandas_objects(graph):
    script = (
        "import kg.graph, pandas; "
        "print(kg.graph.connect().read('RETURN $series AS series', series=pandas.Series([1, 2])))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[{'series': [1, 2]}]\n"


def test_help_loads_no_library_but_click():
    script = (
        "import sys; before = set(sys.modules); import kg.cli; "
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - {"cypher", "extract"} == {"click", "kg"}
