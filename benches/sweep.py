#!/usr/bin/env python3
"""Times the exhaustive sweep of a float function beside the Khronos CTS's `test_bruteforce`, on the first device.

Both check the scalar function on all 2^32 floats, with empty caches and their own choice of threads.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import BUILT, ROOT, positive, program, with_empty_caches

SPEC = ROOT / "specs/kernel/math/exhaustive-functions.yaml"


def seconds(command: list[str | Path], sign_of_success: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        run = subprocess.run(command, env=with_empty_caches(scratch), capture_output=True, text=True, check=False)
        elapsed = time.perf_counter() - start
    # Either stops early at a wrong result, so only a pass is a whole sweep.
    if run.returncode != 0 or sign_of_success not in run.stdout:
        sys.exit(f"{command[0]} did not pass:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
    return elapsed


def flags_for_floats_only(bruteforce: Path) -> list[str]:
    """`-d` and `-g` toggle doubles and halves, so each is given only if the device has the type."""
    told = subprocess.run([bruteforce, "-1", "-w", "-r", "fabs"], capture_output=True, text=True, check=False).stdout
    toggles = [flag for flag, name in [("-d", "double"), ("-g", "half")] if f"Testing {name} precision? YES" in told]
    return ["-1", "-r", *toggles]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bruteforce", type=program, help="the path of test_bruteforce, from a CTS that you have built")
    parser.add_argument("functions", nargs="*", default=["exp", "sin"], help=f"rows of {SPEC.name}")
    parser.add_argument("--clt", type=program, default=BUILT)
    parser.add_argument("--runs", type=positive, default=3, help="the median is reported")
    options = parser.parse_args()
    floats_only = flags_for_floats_only(options.bruteforce)
    for function in options.functions:
        own = [options.clt, "run", SPEC, "--all", "--filter", f"*[F={function},*"]
        peer = [options.bruteforce, *floats_only, function]
        rounds = [(seconds(own, "256 passed"), seconds(peer, "PASSED")) for _ in range(options.runs)]
        own_time, peer_time = map(statistics.median, zip(*rounds))
        print(f"{function}: clt {own_time:.1f} s; CTS {peer_time:.1f} s; {peer_time / own_time:.1f} times its speed")


if __name__ == "__main__":
    main()
