"""Measures clt's evaluation against its peers, and its own costs. piglit.py does piglit's files.

It uses the first OpenCL device. `fma` needs PyOpenCL and NumPy in this Python, and `sqrt` a C compiler.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHES = ["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH", "XDG_CACHE_HOME"]
CASES_A_FILE = 100

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(command: Command) -> Cost:
    """One run with empty caches, which must succeed. The memory is the peak of its largest process."""
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=os.environ | dict.fromkeys(CACHES, cache), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def in_turn(commands: list[Command], runs: int) -> list[Cost]:
    """Each command's median time and largest peak."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds)
    ]


def compare(name: str, clt: Command, peer: Command, runs: int) -> None:
    own, other = in_turn([clt, peer], runs)
    print(f"{name}: clt {own}; peer {other}; {other.seconds / own.seconds:.2f} times its speed")


def fma(args: argparse.Namespace, _: Path) -> None:
    compare("fma", [args.clt, "run", HERE / "fma.yaml"], [sys.executable, HERE / "fma_pyopencl.py"], args.runs)


def sqrt(args: argparse.Namespace, scratch: Path) -> None:
    peer, jobs = scratch / "sqrt", str(args.jobs)
    subprocess.run(["cc", "-O2", HERE / "sqrt.c", "-o", peer, "-lOpenCL", "-lm", "-pthread"], check=True)
    compare("sqrt", [args.clt, "run", HERE / "sqrt.yaml", "-j", jobs], [peer, jobs], args.runs)


def write_cases(folder: Path, count: int, is_matrix: bool) -> Path:
    """Cases that ask nothing of the driver, in files of a hundred."""
    folder.mkdir()
    cases = "".join(f"  - name: case {n}\n    check: {n} + 1 > {n}\n" for n in range(CASES_A_FILE))
    text = f"matrix: {{N: 0..{CASES_A_FILE}}}\ncheck: N + 1 > N\n" if is_matrix else f"cases:\n{cases}"
    for number in range(count // CASES_A_FILE):
        (folder / f"{number}.yaml").write_text(text)
    return folder


def listing(args: argparse.Namespace, scratch: Path) -> None:
    for kind in ["matrix", "written"]:
        for count in [100_000, 1_000_000]:
            folder = write_cases(scratch / f"{kind}-{count}", count, kind == "matrix")
            print(f"list, {count} {kind} cases: {in_turn([[args.clt, 'list', folder]], args.runs)[0]}")


def overhead(args: argparse.Namespace, scratch: Path) -> None:
    for count in [10_000, 100_000]:
        folder = write_cases(scratch / f"run-{count}", count, is_matrix=True)
        [cost] = in_turn([[args.clt, "run", folder, "-j", "1", "--json", scratch / "results.jsonl"]], args.runs)
        print(f"run, {count} cases: {cost}; {cost.seconds / count * 1000:.3f} ms a case")


BENCHMARKS: dict[str, Callable[[argparse.Namespace, Path], None]] = {
    "fma": fma,
    "sqrt": sqrt,
    "list": listing,
    "overhead": overhead,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=BENCHMARKS, metavar="|".join(BENCHMARKS))
    parser.add_argument("--clt", type=Path, default=HERE.parent / "target/release/clt")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    args = parser.parse_args()
    for name in args.names:
        with tempfile.TemporaryDirectory() as scratch:
            BENCHMARKS[name](args, Path(scratch))


if __name__ == "__main__":
    main()
