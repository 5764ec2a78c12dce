#!/usr/bin/env python3
"""Count the test layer's faults that generated specs catch.

It takes the results of `clt run FOLDER --json RESULTS` on emitted specs, and runs on the first device, which must be
that of the results. Each fault is planted under only a few of the specs that passed: those that have most of the rarer
words of its description. So the count is a lower bound.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from common import BUILT, ROOT, absolute, positive, program

LAYER = ROOT / "tests/layer"
# Only a call that must be refused shows these.
NEEDS_AN_INVALID_CALL = re.compile(
    r"-code$|-accepted$|-unchecked$|null-kernel|short-room|stray-user-data|set-twice|properties-ignored|host-read-only"
)
WORD = re.compile(r"\w+")
FUNCTION = re.compile(r"\bcl[A-Z]\w+")
# What a spec says where a fault's description has the word.
SYNONYMS = {
    "build": "clBuildProgram pfn_notify",
    "compile": "clCompileProgram pfn_notify",
    "link": "clLinkProgram pfn_notify",
    "failing": "CL_BUILD_ERROR",
    "wait": "event_wait_list gate clFlush",
    "callback": "clSetEventCallback",
    "destructor": "clSetMemObjectDestructorCallback clReleaseMemObject",
    "marker": "gate CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
    "row": "image_row_pitch",
    "argument": "clEnqueueNDRangeKernel",
}


def results_in(file: Path) -> list[dict[str, Any]]:
    return [record for record in map(json.loads, file.read_text().splitlines()) if record.get("file")]


def with_pairs(words: list[str]) -> list[str]:
    """The words, and each of them with each function among them."""
    functions = dict.fromkeys(filter(FUNCTION.match, words))
    return words + [f"{function} {word.rstrip('0123456789')}" for function in functions for word in words]


def words_of(spec: str) -> Counter[str]:
    return Counter(word for step in spec.split("\n  - ") for word in with_pairs(WORD.findall(step)))


class Corpus:
    def __init__(self, results: Path) -> None:
        passed = sorted((it["seconds"], it["file"]) for it in results_in(results) if it["status"] == "pass")
        self.words = {file: words_of(Path(file).read_text()) for _, file in passed}
        self.specs_with = Counter(word for words in self.words.values() for word in words)

    def likeliest(self, fault: str, description: str) -> list[str]:
        """The quickest come first among equals."""
        words = WORD.findall(description)
        # A spec asks for CL_MEM_MAP_COUNT as `map_count`.
        words += [word.split("_", 2)[-1].lower() for word in words if word.startswith("CL_")]
        words = with_pairs(words + [synonym for word in words for synonym in SYNONYMS.get(word, "").split()])
        weights = {word: math.log(len(self.words) / self.specs_with[word]) for word in words if self.specs_with[word]}
        is_of_built_in = fault.startswith("compiler.") and "-cl-" not in description
        files = [file for file, own in self.words.items() if own[words[0]] or not is_of_built_in]

        def score(file: str) -> float:
            own = self.words[file]
            counts = [(own[word], weight * (1 + 2 * (word == words[0]))) for word, weight in weights.items()]
            return sum(weight * (3 + math.log(count)) for count, weight in counts if count)

        return sorted(files, key=score, reverse=True)


def catcher(options: argparse.Namespace, fault: str, files: list[str], scratch: Path) -> str | None:
    """The first spec that fails with the fault, and passes without it."""
    results = scratch / "results.jsonl"
    results.unlink(missing_ok=True)
    run = [options.clt, "run", "-j1", "--no-known", "--timeout=10s"]
    layered = os.environ | {"OPENCL_LAYERS": str(scratch / "libclt_faults.so")}
    # It has the macros that the faults in built-ins rely on, and changes nothing.
    control = layered | {"CLT_FAULT": "control.prefix"}
    planted = layered | {"CLT_FAULT": fault}
    subprocess.run([*run, "--fail-fast", f"--json={results}", *files], env=planted, capture_output=True, check=False)
    for result in results_in(results) if results.exists() else []:
        # A fault's own macro may just not compile, which says nothing about the fault.
        is_moot = "CL_BUILD_PROGRAM_FAILURE" in result.get("message", "") and fault.startswith("compiler.")
        if result["status"] not in ("fail", "crash", "timeout") or is_moot:
            continue
        if subprocess.run([*run, result["file"]], env=control, capture_output=True, check=False).returncode == 0:
            return f"{result['file']}: {result['message']}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("results", type=absolute, help="read from the folder that `clt run` ran in")
    add("--clt", type=program, default=BUILT, help="the clt binary (default: %(default)s)")
    add("--specs", type=positive, default=16, metavar="N", help="for each fault (default: %(default)s)")
    add("--faults", type=re.compile, default="", metavar="REGEX", help="only those whose names match")
    add("--missed", type=absolute, metavar="FILE", help="only those that this earlier output lists as missed")
    options = parser.parse_args()
    try:
        corpus = Corpus(options.results)
        earlier = options.missed.read_text().splitlines() if options.missed else None
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read the input: {error}")

    tried, caught = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        listed = subprocess.check_output(["make", "-s", "-C", LAYER, f"OUT={scratch}", "all", "list"], text=True)
        for fault, description in (line.split("\t") for line in listed.splitlines()):
            group = fault.split(".")[0]
            is_visible = group not in ("runner", "control") and not NEEDS_AN_INVALID_CALL.search(fault)
            is_chosen = options.faults.search(fault) and (earlier is None or f"{fault}\tmissed" in earlier)
            if not (is_visible and is_chosen):
                continue
            files = corpus.likeliest(fault, description)[: options.specs]
            spec = catcher(options, fault, files, Path(scratch)) if files else None
            print(f"{fault}\t{spec or 'missed'}", flush=True)
            tried[group] += 1
            caught[group] += spec is not None
    groups = ", ".join(f"{caught[group]} of {tried[group]} {group}" for group in tried)
    print(f"caught {caught.total()} of {tried.total()}: {groups}")


if __name__ == "__main__":
    main()
