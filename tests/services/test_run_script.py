"""What `./run` asks uv to install. A stand-in for uv writes that down, and downloads nothing."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = """
echo "$*" | sed 's/.*--editable //' >>installs
case $* in *--torch-backend*) exit "$CPU_BUILD_STATUS" ;; esac
"""


@pytest.fixture
def run(tmp_path):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    programs = tmp_path / ".venv" / "bin"
    programs.mkdir(parents=True)
    for name, script in {"uv": UV, "python": "", "kg": "", "nvidia-smi": 'exit "$GPU_STATUS"'}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    def installs(command, *, has_gpu=False, has_cpu_build=True):
        environment = {
            "PATH": f"{programs}:/usr/bin:/bin",
            "GPU_STATUS": str(int(not has_gpu)),
            "CPU_BUILD_STATUS": str(int(not has_cpu_build)),
        }
        (tmp_path / "installs").write_text("")
        subprocess.run([tmp_path / "run", *command.split()], env=environment, check=True)
        return (tmp_path / "installs").read_text().splitlines()

    return installs


def test_only_the_commands_that_train_add_the_extra_and_only_once(run):
    assert run("kg events --place train") == ["."]
    assert run("kg train --help") == []
    assert run("kg train corpus -o model", has_gpu=True) == [".[train]"]
    assert run("demo") == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux does PyTorch bring CUDA.")
@pytest.mark.parametrize(("has_cpu_build", "then"), [(True, []), (False, [".[train]"])])
def test_without_a_gpu_the_cpu_build_is_tried_first(run, has_cpu_build, then):
    assert run("demo", has_cpu_build=has_cpu_build) == [".[train] --torch-backend cpu", *then]
