"""Calls one function of a reference file. Standard input is the file that exchange.rs lays out."""

import sys

# With -c the working folder leads the path, where a user's random.py would replace the one that NumPy imports.
sys.path[:] = [folder for folder in sys.path if folder]

import importlib.util
import inspect
import json
import mmap
import os
import struct
import traceback
from typing import Any, NoReturn

FILE, FUNCTION = sys.argv[1:]
PATH = os.path.abspath(FILE)
MEMORY = mmap.mmap(0, 0)
WORD = struct.calcsize("N")
CALL = json.loads(MEMORY[struct.unpack("N", MEMORY[-WORD:])[0] : -WORD])


def report(outcome: str, detail: object = "") -> None:
    room = CALL["report_bytes"]
    MEMORY[:room] = f"{outcome} {detail}".encode(errors="replace")[:room].ljust(room, b"\0")


def finish(outcome: str, detail: object = "") -> NoReturn:
    report(outcome, detail)
    os._exit(0)


def dtype_of(described: Any) -> Any:
    if isinstance(described, str):
        return numpy.dtype(described)
    names, elements, shapes, offsets = zip(*described["fields"])
    formats = [(dtype_of(element), tuple(shape)) for element, shape in zip(elements, shapes)]
    return numpy.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": described["size"]})


def shared_array(argument: Any) -> Any:
    array = numpy.ndarray(argument["shape"], dtype_of(argument["dtype"]), MEMORY, argument["offset"])
    return array[..., :3] if argument["padded"] else array


def value_of(argument: Any) -> Any:
    kind = argument["kind"]
    if "value" in argument:
        return {"integer": int, "real": float}.get(kind, lambda value: value)(argument["value"])
    array = shared_array(argument)
    if kind == "value" and array.ndim == 0:
        return array[()] if array.dtype.names else array.item()
    # What is written through `reshape` or `ravel` of an array with gaps would be lost.
    return array.copy() if argument["padded"] else array


def load_function() -> Any:
    sys.path.insert(0, os.path.dirname(PATH))
    name = os.path.splitext(os.path.basename(PATH))[0]
    spec: Any = importlib.util.spec_from_file_location(name, PATH)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return getattr(module, FUNCTION, None)


def call() -> NoReturn:
    # An array that is passed twice is one object.
    by_offset: dict[int, Any] = {}
    values = [
        by_offset.setdefault(argument["offset"], value_of(argument)) if argument["kind"] == "writable" else value_of(argument)
        for argument in CALL["arguments"]
    ]
    function = load_function()
    if not callable(function):
        finish("function")
    if inspect.isfunction(function):
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            signature.bind(*values)
        except TypeError as error:
            finish("arguments", f"it takes {signature}: {error}")
    result = function(*values)
    written = [(argument, value) for argument, value in zip(CALL["arguments"], values) if argument["kind"] == "writable"]
    if result is not None and not any(result is value for _, value in written):
        finish("returned", type(result).__name__)
    for argument, value in written:
        if argument["padded"]:
            array = shared_array(argument)
            array[...] = value.reshape(array.shape)
    finish("done")


def fail(error: Exception) -> NoReturn:
    if isinstance(error, SyntaxError) and error.filename == PATH:
        finish("syntax", f"{FILE}:{error.lineno}: {error.msg}")
    frames = traceback.extract_tb(error.__traceback__)
    own = [number for number, frame in enumerate(frames) if frame.filename == PATH]
    place = f"{FILE}:{frames[own[-1]].lineno}" if own else FILE
    report("exception", f"{place}: {type(error).__name__}: {error}")
    if own:
        traceback.print_list(frames[own[0] :])
    os._exit(0)


os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
try:
    import numpy
except ImportError as missing:
    finish("numpy", missing)
report("started")
try:
    call()
except Exception as raised:  # noqa: BLE001
    fail(raised)
