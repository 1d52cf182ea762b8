"""`kg extract` on two cores against one (Linux). Run it on a machine that is doing nothing else.

python -m benchmarks.stream.cores NEWS...
"""

import hashlib
import os
import resource
import subprocess
import time
from pathlib import Path

import click

from tests.support.workers import KG


def _extract(inputs: tuple[Path, ...], cores: list[int]) -> tuple[float, str]:
    """The seconds that it takes with its default options, and a hash of what it prints."""
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores)), str(KG)]
    started, used = time.perf_counter(), sum(os.times()[2:4])
    printed = subprocess.check_output([*pinned, "extract", *inputs, "--format", "jsonl"])
    seconds, used = time.perf_counter() - started, sum(os.times()[2:4]) - used
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(
        f"{len(cores)} core(s): {len(printed.splitlines()):,} articles in {seconds:.1f} s, "
        f"with {used:.1f} s of CPU and at most {megabytes:.0f} MB a process"
    )
    return seconds, hashlib.sha256(printed).hexdigest()


@click.command()
@click.argument("inputs", metavar="NEWS...", nargs=-1, required=True, type=click.Path(path_type=Path))
def main(inputs: tuple[Path, ...]) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        raise click.ClickException("This needs two cores.")
    (one, expected), (two, printed) = _extract(inputs, cores[:1]), _extract(inputs, cores)
    if printed != expected:
        raise click.ClickException("The two outputs differ.")
    print(f"Two cores are {one / two:.2f} times as fast, with the same output.")


if __name__ == "__main__":
    main()
