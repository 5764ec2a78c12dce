"""What the benchmarks share."""

import argparse
import os
import resource
import shutil
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT = str(ROOT / "target/release/clt")
CACHES = ["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH", "NEO_CACHE_DIR", "XDG_CACHE_HOME"]


def with_empty_caches(scratch: str) -> dict[str, str]:
    return os.environ | {cache: tempfile.mkdtemp(dir=scratch) for cache in CACHES}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def absolute(text: str) -> Path:
    return Path(text).absolute()


def program(text: str) -> Path:
    if found := shutil.which(text):
        return absolute(found)
    raise argparse.ArgumentTypeError(f"there is no program {text}; `make build` makes one")
