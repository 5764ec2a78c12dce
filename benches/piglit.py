#!/usr/bin/env python3
"""Time piglit's cl-program-tester and clt on the same files, with the same jobs.

Each side starts in piglit's root, with empty driver caches. cl-program-tester
runs on every device that it sees, so the loader must show just one: point
OCL_ICD_VENDORS at a folder with one .icd file.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from common import BUILT, absolute, cpu_seconds, positive, program, with_empty_caches

TESTER = "bin/cl-program-tester"
FOLDERS = ["generated_tests/cl", "tests/cl"]
# A file's verdict is the last of these that any of its cases has.
ORDER = ["skip", "pass", "warn", "error", "flaky", "fail", "timeout", "crash"]
RESULT = re.compile(rb'^PIGLIT: \{"result": "(\w+)"', re.MULTILINE)

Verdicts = dict[str, str]
Side = Callable[[argparse.Namespace, list[str], dict[str, str], Path], Verdicts]


@dataclass
class Measurement:
    seconds: float
    cpu_seconds: float
    verdicts: Verdicts

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in Counter(self.verdicts.values()).most_common())
        return f"{self.seconds:8.1f} s {self.cpu_seconds:8.1f} s of CPU   {counts}"


def run_piglit(options: argparse.Namespace, files: list[str], environment: dict[str, str], _: Path) -> Verdicts:
    def verdict(file: str) -> str:
        command = [options.root / TESTER, file]
        try:
            ran = subprocess.run(command, env=environment, capture_output=True, timeout=options.timeout, check=False)
        except subprocess.TimeoutExpired:
            return "timeout"
        results = RESULT.findall(ran.stdout)
        return results[-1].decode() if results and ran.returncode >= 0 else "crash"

    with ThreadPoolExecutor(options.jobs) as pool:
        return dict(zip(files, pool.map(verdict, files)))


def run_clt(options: argparse.Namespace, files: list[str], environment: dict[str, str], scratch: Path) -> Verdicts:
    results = options.json or scratch / "results.jsonl"
    results.unlink(missing_ok=True)
    command = [options.clt, "run", f"-j{options.jobs}", f"--timeout={options.timeout}s", f"--json={results}", *files]
    ran = subprocess.run(command, env=environment, capture_output=True, check=False)
    verdicts: Verdicts = {}
    for record in map(json.loads, results.read_bytes().splitlines() if results.exists() else []):
        if record["type"] == "result":
            verdicts[record["file"]] = max(verdicts.get(record["file"], "skip"), record["status"], key=ORDER.index)
    if verdicts.keys() != set(files) or ran.returncode not in range(4):
        sys.exit(f"clt did not run every file:\n{ran.stderr.decode(errors='replace')[-4000:]}")
    return verdicts


def measure(side: Side, options: argparse.Namespace, files: list[str]) -> Measurement:
    with tempfile.TemporaryDirectory() as scratch:
        environment = with_empty_caches(scratch)
        start, cpu_start = time.perf_counter(), cpu_seconds()
        verdicts = side(options, files, environment, Path(scratch))
        return Measurement(time.perf_counter() - start, cpu_seconds() - cpu_start, verdicts)


def only_device(clt: Path) -> str:
    """Also reads the driver from disk, which the first side would otherwise pay for."""
    listed = subprocess.run([clt, "devices"], stdout=subprocess.PIPE, text=True, check=False)
    devices = re.findall(r"^ *\d+ +(.*)", listed.stdout, re.MULTILINE)
    if len(devices) != 1:
        sys.exit(f"the loader shows {len(devices)} devices; point OCL_ICD_VENDORS at a folder with one .icd file")
    return re.sub("  +", ", ", devices[0].strip())


def parse_options() -> argparse.Namespace:
    installed = next(Path("/usr/lib").glob("*/piglit"), Path("/usr/lib/piglit"))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--clt", type=program, default=BUILT, help="the clt binary (default: %(default)s)")
    add("--root", type=absolute, default=installed, help="piglit's root (default: %(default)s)")
    add("-j", "--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="default: %(default)s")
    add("--every", type=positive, default=1, metavar="N", help="take only each Nth file")
    add("--timeout", type=positive, default=60, metavar="SECONDS", help="for piglit's file, and for clt's case")
    add("--tsv", type=absolute, metavar="FILE", help="write both sides' verdicts on each file")
    add("--json", type=absolute, metavar="FILE", help="keep clt's results")
    options = parser.parse_args()
    if not (options.root / TESTER).is_file():
        parser.error(f"there is no {options.root / TESTER}; install piglit, or give --root")
    for output in filter(None, [options.tsv, options.json]):
        if not output.parent.is_dir():
            parser.error(f"there is no folder {output.parent}")
    return options


def main() -> None:
    options = parse_options()
    device = only_device(options.clt)
    os.chdir(options.root)
    paths = (path for folder in FOLDERS for path in Path(folder).rglob("*"))
    files = sorted(str(path) for path in paths if path.suffix in (".cl", ".program_test"))[:: options.every]
    if not files:
        sys.exit(f"{options.root} has no tests under {' or '.join(FOLDERS)}")

    print(f"{len(files)} files, -j {options.jobs}, on {device}", flush=True)
    theirs = measure(run_piglit, options, files)
    print(f"piglit {theirs}", flush=True)
    ours = measure(run_clt, options, files)
    print(f"clt    {ours}")
    print(f"clt has {theirs.seconds / ours.seconds:.2f} times piglit's speed")

    rows = [(file, theirs.verdicts[file], ours.verdicts[file]) for file in files]
    for file, their, our in rows:
        # piglit warns of a malformed file, which is clt's `error`.
        if their != our and (their, our) != ("warn", "error"):
            print(f"{file}: piglit {their}, clt {our}")
    if options.tsv:
        options.tsv.write_text("".join("\t".join(row) + "\n" for row in [("file", "piglit", "clt"), *rows]))


if __name__ == "__main__":
    main()
