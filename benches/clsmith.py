#!/usr/bin/env python3
"""Compare `clt fuzz kernels` with CLsmith on the same drivers: kernels tested, and faults found.

clt runs a campaign on each driver. CLsmith then gets the CPU time that those took, and runs each of its kernels on
every driver, since it needs their votes. CLsmith reduces nothing, so clt's rate is measured without reduction too:
by emitting kernels and running each on every driver. All work is done by one job, with empty driver caches.
"""

import argparse
import itertools
import json
import re
import resource
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import BUILT, absolute, cpu_seconds, positive, program, with_empty_caches

PARTS = ["CLSmith", "cl_launcher", "CLSmith.h", "safe_math_macros.h", "cl_safe_math_macros.h"]
# Its kernels compile only with --emi. They take these further options in turn.
MODES = ["", "--vectors", "--fake_divergence --group_divergence --inter_thread_comm", "--atomics --atomic_reductions"]
SIGN = re.compile(r"assert|error|unreachable|abort", re.IGNORECASE)

Process = subprocess.CompletedProcess[str]


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: str) -> None:
        self.options, self.scratch, self.environment = options, Path(scratch), with_empty_caches(scratch)

    def run(self, command: list[object], driver: Path | None = None, limit: int | None = None) -> Process:
        """`limit` is in seconds of CPU. The clock gets longer, for a process that hangs without using any."""

        def confine() -> None:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            if limit:
                resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))

        words = [str(word) for word in command]
        environment = self.environment | ({"OCL_ICD_VENDORS": f"{driver}/"} if driver else {})
        try:
            return subprocess.run(
                words,
                cwd=self.scratch,
                env=environment,
                preexec_fn=confine,
                timeout=limit and 10 * limit,
                capture_output=True,
                errors="replace",
                check=False,
            )
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(words, -signal.SIGKILL, "", "")

    def campaigns(self) -> float:
        """Gives their CPU time."""
        start, options = cpu_seconds(), self.options
        for number, driver in enumerate(options.drivers):
            found = (options.out or self.scratch) / f"{number}-{driver.name}"
            arguments = [f"--time={options.time}s", f"--seed={options.seed}", f"--out={found}", "-j1"]
            ran = self.run([options.clt, "fuzz", "kernels", *arguments], driver)
            if ran.returncode not in (0, 1):
                sys.exit(f"clt failed on {driver}:\n{ran.stdout}{ran.stderr}")
            findings = [file.read_text() for file in sorted(found.glob("kernels-*.yaml"))]
            print(f"clt on {driver.name}: {len(findings)} reduced specs")
            for text in findings:
                symptoms, features = (re.findall(f"(?m)^# {key}: (.*)", text) for key in ["symptom", "feature"])
                print(f"  {', '.join(symptoms)}, with {', '.join(features)}")
        seconds = cpu_seconds() - start
        print(f"clt's campaigns took {seconds:.0f} s of CPU", flush=True)
        return seconds

    def clt_rate(self) -> float:
        start, options = cpu_seconds(), self.options
        arguments = [f"--emit={options.kernels}", f"--seed={options.seed + 1}", "--out=emitted"]
        self.run([options.clt, "fuzz", "kernels", *arguments])
        verdicts: Counter[str] = Counter()
        for number, driver in enumerate(options.drivers):
            results = self.scratch / f"results{number}.jsonl"
            self.run([options.clt, "run", "emitted", "-j1", f"--timeout={options.limit}s", f"--json={results}"], driver)
            records = [it for it in map(json.loads, results.read_text().splitlines()) if "file" in it]
            verdicts.update(it["file"] for it in records if it["status"] not in ("skip", "error"))
        everywhere = sum(count == len(options.drivers) for count in verdicts.values())
        return rate("clt", everywhere, cpu_seconds() - start)

    def clsmith_rate(self, seconds: float) -> float:
        start, options = cpu_seconds(), self.options
        launch = [options.clsmith / "cl_launcher", "-f", "kernel.cl", "-p", 0, "-d", 0, "-i", options.clsmith]
        kernels, unfinished, faults = 0, 0, Counter[str]()
        for seed, mode in enumerate(itertools.cycle(MODES), options.seed):
            if cpu_seconds() - start >= seconds:
                break
            generate = [options.clsmith / "CLSmith", "--emi", *mode.split(), "--seed", seed, "-o", "kernel.cl"]
            if self.run(generate, limit=options.limit).returncode != 0:
                continue
            runs = {driver: self.run(launch, driver, options.limit) for driver in options.drivers}
            kernels += 1
            # Its kernels need not end, so running out of time is no fault.
            ended = {driver: run for driver, run in runs.items() if run.returncode != -signal.SIGKILL}
            unfinished += len(runs) - len(ended)
            if any(run.returncode != 1 for run in runs.values()):
                faults.update(f"{driver.name}: {sign(run)}" for driver, run in ended.items() if run.returncode != 0)
            if len({run.stdout for run in ended.values() if run.returncode == 0}) > 1:
                faults[f"the drivers disagree on seed {seed}"] += 1
        print(f"CLsmith: {len(faults)} distinct failures, unreduced; {unfinished} runs ran out of time")
        for fault, count in faults.most_common():
            print(f"  {count} x {fault}")
        return rate("CLsmith", kernels, cpu_seconds() - start)


def sign(run: Process) -> str:
    """What tells one crash or refusal from another."""
    ending = signal.Signals(-run.returncode).name if run.returncode < 0 else f"exit {run.returncode}"
    line = next((line for line in run.stderr.splitlines() if SIGN.search(line)), "")
    return f"{ending} {re.sub('[0-9]+', 'N', line)[-100:]}".strip()


def rate(side: str, kernels: int, seconds: float) -> float:
    each_minute = 60 * kernels / seconds
    print(f"{side} ran {kernels} kernels on every driver in {seconds:.0f} s of CPU: {each_minute:.1f} a minute")
    return each_minute


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clsmith", type=absolute, help=f"a folder with a built CLsmith: {', '.join(PARTS)}")
    add("drivers", type=absolute, nargs="+", help="two or more folders, each with one .icd file")
    add("--clt", type=program, default=BUILT, help="the clt binary (default: %(default)s)")
    add("--time", type=positive, default=120, metavar="SECONDS", help="of each campaign (default: %(default)s)")
    add("--kernels", type=positive, default=50, metavar="N", help="for clt's rate (default: %(default)s)")
    add("--limit", type=positive, default=20, metavar="SECONDS", help="for one run of a kernel (default: %(default)s)")
    add("--seed", type=positive, default=1)
    add("--out", type=absolute, metavar="FOLDER", help="a new folder, to keep clt's findings in")
    options = parser.parse_args()
    for part in PARTS:
        if not (options.clsmith / part).is_file():
            parser.error(f"there is no {options.clsmith / part}")
    if options.out and options.out.exists():
        parser.error(f"{options.out} exists, and findings in it would not be counted")
    if len(options.drivers) < 2:
        parser.error("CLsmith needs two drivers, to compare their results")
    for driver in options.drivers:
        if len(list(driver.glob("*.icd"))) != 1:
            parser.error(f"{driver} must hold just one .icd file")
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, scratch)
        theirs = bench.clsmith_rate(bench.campaigns())
        ours = bench.clt_rate()
    if theirs == 0:
        sys.exit("CLsmith generated no kernel")
    print(f"clt has {ours / theirs:.1f} times CLsmith's rate")


if __name__ == "__main__":
    main()
