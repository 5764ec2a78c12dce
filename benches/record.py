#!/usr/bin/env python3
"""Times an application with and without `clt record`, in turn: benches/record.py [--runs N] -- COMMAND..."""

import argparse
import statistics
import subprocess
import tempfile
import time

from common import BUILT, cpu_seconds


def timed(command: list[str]) -> tuple[float, float]:
    """The seconds on the clock, and those of the processors."""
    start, used = time.perf_counter(), cpu_seconds()
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start, cpu_seconds() - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clt", default=BUILT)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()

    # Fills the driver's caches, so that compiling hides no cost.
    timed(options.command)
    alone, recorded = [], []
    for _ in range(options.runs):
        alone.append(timed(options.command))
        with tempfile.TemporaryDirectory() as folder:
            recorded.append(timed([options.clt, "record", "--out", folder, "--", *options.command]))
    for column, name in enumerate(["clock", "processor"]):
        before, after = (statistics.median(times[column] for times in side) for side in (alone, recorded))
        print(f"{name}: {before:.2f} s alone, {after:.2f} s recorded, {after / before:.2f} times")


if __name__ == "__main__":
    main()
