#!/usr/bin/env python3
"""Write the values that clt-value's references are tested against.

They come from mpmath, NumPy and Pillow, which share no code with clt. Run
`pip install mpmath numpy pillow`, then this script. Its output is committed.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import mpmath as mp
import numpy as np
from PIL import Image

FIXTURES = Path(__file__).resolve().parent.parent / "crates/clt-value/tests/fixtures"
KEPT_BITS = 128
# Each format's stored fraction bits and largest exponent.
FORMATS = {"half": (10, 15), "float": (23, 127), "double": (52, 1023)}

Function = Callable[..., Any]
Points = Sequence[Sequence[float]]


def hexadecimal(value: Any) -> str:
    """Cut to KEPT_BITS, with the last bit set if anything was lost."""
    # The last bits hold the errors of the steps that led here.
    value = mp.mpf(value, prec=mp.mp.prec - 100)
    if mp.isinf(value):
        return "inf" if value > 0 else "-inf"
    digits, exponent = int(abs(value).man), int(value.exp)
    excess = max(digits.bit_length() - KEPT_BITS, 0)
    digits = (digits >> excess) | (excess > 0)
    return f"{'-' if value < 0 else ''}{digits:#x}p{exponent + excess}"


def samples(low: float, high: float, *chosen: float) -> Points:
    drawn = [random.uniform(low, high) for _ in range(4)]
    return [[x] for x in [*drawn, *chosen]]


def tuples(size: int, low: float, high: float, *chosen: Sequence[float]) -> Points:
    drawn = [[random.uniform(low, high) for _ in range(size)] for _ in range(4)]
    return [*drawn, *chosen]


def signed(magnitude: Any, like: Any) -> Any:
    return abs(magnitude) * mp.sign(like)


def in_half_turns(angle: Function) -> Function:
    return lambda *operands: angle(*operands) / mp.pi


def trunc(x: Any) -> Any:
    return signed(mp.floor(abs(x)), x)


def smoothstep(low: Any, high: Any, x: Any) -> Any:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def transcendental() -> Iterator[tuple[str, Function, Points]]:
    tiny = (1e-300, -3e-30, 1e-20)
    near_one = (1 - 2**-53, -1 + 2**-53, 0.5)
    for name in ("sin", "cos", "tan"):
        yield name, getattr(mp, name), samples(-9, 9, *tiny, math.pi, 1e22, 1.7e308)
    turns = samples(-9, 9, *tiny, 0.25, 1e15 + 0.25, 0.5 + 2**-53)
    yield "sinpi", mp.sinpi, turns
    yield "cospi", mp.cospi, turns
    yield "tanpi", lambda x: mp.sinpi(x) / mp.cospi(x), turns
    for name in ("asin", "acos", "atan"):
        more = (1.0, -1.0, *((-7.0, 1e300) if name == "atan" else ()))
        points = samples(-1, 1, *tiny, *near_one, *more)
        yield name, getattr(mp, name), points
        yield f"{name}pi", in_half_turns(getattr(mp, name)), points
    plane = tuples(2, -5, 5, (1e-300, 1e10), (1e-300, -1), (1, -1e-300), (-2, -2))
    yield "atan2", mp.atan2, plane
    yield "atan2pi", in_half_turns(mp.atan2), plane
    for name in ("sinh", "cosh", "tanh", "exp", "expm1"):
        yield name, getattr(mp, name), samples(-9, 9, *tiny, 41, -50, 709.5, -740, 750)
    yield "asinh", mp.asinh, samples(-9, 9, *tiny, -1e300)
    yield "acosh", mp.acosh, samples(1, 9, 1, 1 + 2**-52, 1e300)
    yield "atanh", mp.atanh, samples(-1, 1, *tiny, *near_one)
    yield "exp2", lambda x: 2**x, samples(-99, 99, *tiny, 10, -1074, 1023.9)
    yield "exp10", lambda x: 10**x, samples(-99, 99, *tiny, 22, -3, -320.5)
    positive = samples(0, 9, 5e-324, 1 - 2**-53, 1, 1 + 2**-52, 8, 1000, 1.7e308)
    yield "log", mp.log, positive
    yield "log2", lambda x: mp.log(x, 2), positive
    yield "log10", mp.log10, positive
    yield "sqrt", mp.sqrt, positive
    yield "rsqrt", lambda x: 1 / mp.sqrt(x), positive
    yield "log1p", mp.log1p, samples(-1, 9, *tiny, *near_one, 1e300)
    yield "cbrt", lambda x: signed(mp.cbrt(abs(x)), x), samples(-9, 9, *tiny, -27)
    powers = tuples(2, 0, 30, (1 + 2**-52, 2.0**60), (9, 1.5), (3, 1e-300), (2, -1070))
    yield "pow", mp.power, [*powers, (-3, 5), (-0.7, -4)]
    yield "powr", mp.power, powers
    whole = [(1.1, 77), (-2.5, -7), (-1e300, 3), (1e-310, 5), (1.0000001, 2**31 - 1)]
    yield "pown", mp.power, whole[:3] + whole[4:]
    yield "rootn", lambda x, n: signed(abs(x) ** (1 / n), x), [*whole, (81, 4), (7, -1)]
    yield "hypot", mp.hypot, tuples(2, -9, 9, (1e308, 1e308), (3e-320, 4e-320), (3, 4))
    for name in ("erf", "erfc"):
        yield name, getattr(mp, name), samples(-4, 4, *tiny, 3.999, 4, -5, 9, 27, 35)
    gamma = samples(-9, 9, *tiny, 1, 1 + 2**-52, 2 - 2**-52, 23, 59.9, 171.5, -180.5)
    gamma = [*gamma, [-2.4570247382208006], [-3 + 2**-51]]
    yield "tgamma", mp.gamma, gamma
    yield "lgamma", lambda x: mp.log(abs(mp.gamma(x))), [*gamma, [1e300]]
    yield "lgamma_sign", lambda x: mp.sign(mp.gamma(x)), gamma
    yield "degrees", mp.degrees, samples(-9, 9, *tiny, 1e306)
    yield "radians", mp.radians, samples(-400, 400, *tiny, 1.7e308)


def algebraic() -> Iterator[tuple[str, Function, Points]]:
    one = samples(-9, 9, 2.5, -3.5, 0.5 - 2**-54, 2**52 - 0.5, 1e-310, -8)
    yield "floor", mp.floor, one
    yield "ceil", mp.ceil, one
    yield "trunc", trunc, one
    yield "rint", mp.nint, one
    yield "round", lambda x: signed(mp.floor(abs(x) + 0.5), x), one
    yield "fract", mp.frac, one
    yield "modf", lambda x: x - trunc(x), one
    yield "fabs", abs, one
    yield "sign", mp.sign, one
    yield "frexp", lambda x: mp.frexp(x)[0], one
    yield "frexp_exponent", lambda x: mp.frexp(x)[1], one
    yield "logb", lambda x: mp.frexp(x)[1] - 1, one
    yield "ilogb", lambda x: mp.frexp(x)[1] - 1, one
    yield "half_recip", lambda x: 1 / x, one
    yield "ldexp", lambda x, n: x * 2**n, [(1.5, 9), (1.7e308, -2097), (5e-324, 2000)]
    two = tuples(2, -9, 9, (1e300, 3e-10), (5, 2), (-7, 2), (1.7e308, -1e308), (-3, 3))
    yield "half_divide", lambda x, y: x / y, two
    yield "fmod", lambda x, y: x - y * trunc(x / y), two
    yield "remainder", lambda x, y: x - y * mp.nint(x / y), two
    yield "remquo_quotient", lambda x, y: signed(mp.nint(abs(x / y)) % 128, x / y), two
    yield "fdim", lambda x, y: max(x - y, 0), two
    yield "copysign", signed, two
    yield "maxmag", lambda *both: max(both, key=lambda x: (abs(x), x)), two
    yield "minmag", lambda *both: min(both, key=lambda x: (abs(x), x)), two
    yield "step", lambda edge, x: int(x >= edge), two
    for name in ("max", "fmax"):
        yield name, max, two
    for name in ("min", "fmin"):
        yield name, min, two
    yield "nextafter", math.nextafter, two
    cancelling = (1 + 2**-52, 1 - 2**-52, -1)
    yield "fma", lambda x, y, z: x * y + z, tuples(3, -9, 9, cancelling)
    yield "clamp", lambda *all: sorted(all)[1], [(0, 1, 2), (1.5, 1, 2), (3, 1, 2)]
    yield "mix", lambda x, y, a: x + (y - x) * a, [(1, 5, 0.25), (-2, 2, 1)]
    yield "smoothstep", smoothstep, [(1, 5, 0), (1, 5, 2), (1, 5, 9)]


def function_lines() -> Iterator[str]:
    """name, operands, result"""
    for name, function, points in [*transcendental(), *algebraic()]:
        for point in points:
            result = function(*map(mp.mpf, point))
            yield " ".join([name, *map(repr, point), hexadecimal(result)])


def geometry_lines() -> Iterator[str]:
    """name, lanes, the operands' lanes, the result's lanes"""
    for lanes, scale in [(1, 1), (2, 1e300), (3, 1e-300), (3, 1), (4, 1e100), (4, 1)]:
        first, second = ([scale * x for [x] in samples(-9, 9)][:lanes] for _ in "ab")
        p, q = mp.matrix(first), mp.matrix(second)
        results = {
            "length": (first, [mp.norm(p)]),
            "normalize": (first, list(p / mp.norm(p))),
            "distance": (first + second, [mp.norm(p - q)]),
        }
        if 1 <= scale < 1e300:
            results["dot"] = (first + second, [mp.fdot(p, q)])
        if 1 <= scale < 1e300 and lanes > 2:
            cross = [p[i] * q[j] - p[j] * q[i] for i, j in [(1, 2), (2, 0), (0, 1)]]
            results["cross"] = (first + second, [*cross, 0][:lanes])
        for name, (operands, result) in results.items():
            words = [name, str(lanes), *map(repr, operands), *map(hexadecimal, result)]
            yield " ".join(words)


def rounding_line(name: str, text: str) -> str:
    """format, literal, its ulp, and it rounded to nearest, toward zero, up and down"""
    fraction_bits, max_exponent = FORMATS[name]
    two, value = Fraction(2), Fraction(text)
    exponents = range(1 - max_exponent, max_exponent + 1)
    below = [exponent for exponent in exponents if two**exponent < abs(value)]
    ulp = two ** (max(below, default=exponents[0]) - fraction_bits)
    largest = two ** (max_exponent + 1) - two ** (max_exponent - fraction_bits)
    words = [name, text, repr(float(ulp))]
    modes: list[tuple[Function, bool]] = [
        (round, True),
        (math.trunc, False),
        (math.ceil, value > 0),
        (math.floor, value < 0),
    ]
    for to_whole, overflows in modes:
        magnitude = abs(to_whole(value / ulp) * ulp)
        if magnitude > largest:
            magnitude = math.inf if overflows else largest
        words.append(repr(float(magnitude) * (-1 if value < 0 else 1)))
    return " ".join(words)


def rounding_lines() -> Iterator[str]:
    for name, (fraction_bits, max_exponent) in FORMATS.items():
        least = mp.ldexp(1, 1 - max_exponent - fraction_bits)
        step = mp.ldexp(1, -fraction_bits)
        overflow = mp.ldexp(2 - step / 2, max_exponent)
        ties = [least / 2, least * 1.5, 1 + step / 2, 1 + step * 1.5, overflow]
        texts = ["0.1", "1", "2", "3", "1e400", "1e-400", "65520", "16777217"]
        texts += [str(2**53 + 1), str(2**62 + 2**38 + 1), str(2**64 - 1)]
        for tie in ties:
            texts += [
                mp.nstr(tie * (1 + side * 1e-25 * mp.mpf(1)), 40) for side in (-1, 0, 1)
            ]
        texts += [mp.nstr(1 + step * odd / 2, 60) for odd in (1, 3)]
        for text in texts:
            yield from (rounding_line(name, sign + text) for sign in ("", "-"))


def records(*, align: bool) -> Any:
    """Three records whose scalars count up from 0, in the order of the fields."""
    inner = np.dtype([("tag", "u1"), ("weight", ">f8")], align=align)
    fields = [("id", ">i2"), ("at", "<f4", (2, 3)), ("z", ">c8"), ("parts", inner, 2)]
    array = np.zeros(3, np.dtype(fields, align=align))
    numbers = np.arange(39).reshape(3, 13)
    array["id"] = numbers[:, 0]
    array["at"] = numbers[:, 1:7].reshape(3, 2, 3)
    array["z"] = numbers[:, 7] + 1j * numbers[:, 8]
    array["parts"]["tag"] = numbers[:, 9::2]
    array["parts"]["weight"] = numbers[:, 10::2]
    return array


def write_arrays() -> None:
    cube = np.arange(24).reshape(2, 3, 4)
    pairs = cube[..., ::2] + 1j * cube[..., 1::2]
    arrays: dict[str, tuple[Any, tuple[int, int]]] = {
        "half": (cube.astype("<f2"), (1, 0)),
        "big_endian": (cube.astype(">i4"), (2, 0)),
        "fortran": (np.asfortranarray(cube.astype("<f8")), (3, 0)),
        "complex": (pairs.astype("<c8"), (1, 0)),
        "complex_fortran": (np.asfortranarray(pairs.astype(">c16")), (1, 0)),
        "packed": (records(align=False), (1, 0)),
        "aligned": (records(align=True), (1, 0)),
    }
    for name, (array, version) in arrays.items():
        with (FIXTURES / f"{name}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, version)
    colours = Image.fromarray(cube.reshape(2, 4, 3).astype(np.uint8))
    colours.save(FIXTURES / "rgb.png")
    colours.quantize(8).save(FIXTURES / "palette.png")
    grey = cube.reshape(4, 6).astype(np.uint16) * 1000
    Image.fromarray(grey).save(FIXTURES / "grey16.png")


def main() -> None:
    # Enough to tell cos(1e-300) from 1.
    mp.mp.prec = 2400
    random.seed(1)
    FIXTURES.mkdir(exist_ok=True)
    tables = {
        "functions": function_lines,
        "geometry": geometry_lines,
        "rounding": rounding_lines,
    }
    for name, lines in tables.items():
        (FIXTURES / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines()))
    write_arrays()


if __name__ == "__main__":
    main()
