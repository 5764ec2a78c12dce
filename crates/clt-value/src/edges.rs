//! Each type's special values. Stored specs depend on them and on their order: they must never change.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::LazyLock;

use crate::{Format, Rounding, Scalar};

/// The bits of at most 64 different values.
pub fn edges(scalar: Scalar) -> &'static [u64] {
    static TABLES: LazyLock<[Vec<u64>; Scalar::ALL.len()]> = LazyLock::new(|| {
        Scalar::ALL.map(|scalar| {
            let mut values = scalar.format().map_or_else(|| integer_edges(scalar.bits()), real_edges);
            let mut seen = HashSet::new();
            values.retain(|&bits| seen.insert(bits));
            values
        })
    });
    &TABLES[scalar as usize]
}

fn integer_edges(width: u32) -> Vec<u64> {
    let around = |value: u64| [value - 1, value, value + 1];
    let mut values = vec![0, 1, 2, 3, 7, 10];
    values.extend([1, 2, 3, 10].map(u64::wrapping_neg));
    // Shift counts, the type's own limits, and the seam of its two halves.
    values.extend([width.into(), 1 << (width - 1), 1 << (width / 2)].into_iter().flat_map(around));
    values.extend([(1 << (width - 1)) - 2, 1 << (width - 2), 3 << (width - 2)]);
    values.extend([0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA, 0x0123_4567_89AB_CDEF]);
    // The limits of narrower types, which saturation meets.
    for narrower in [8, 16, 32].into_iter().filter(|&narrower| narrower < width) {
        let half: u64 = 1 << (narrower - 1);
        values.extend([half - 1, half, 2 * half - 1, 2 * half, half.wrapping_neg(), !half]);
    }
    // The first integers that half, float and double cannot hold, as ties that go each way.
    for digits in [11, 24, 53].into_iter().filter(|&digits| digits < width) {
        values.extend([(1 << digits) + 1, (1 << digits) + 3, !(1 << digits)]);
    }
    // Just past a tie between floats, which is lost on the way through a double.
    if width == 64 {
        values.push((1 << 62) + (1 << 38) + 1);
    }
    values.into_iter().map(|bits| bits & (u64::MAX >> (64 - width))).collect()
}

fn real_edges(format: Format) -> Vec<u64> {
    let below = |value: f64| format.round(value.next_down(), Rounding::Down);
    let above = |value: f64| format.round(value.next_up(), Rounding::Up);
    let first_without_fraction = 1.0 / format.epsilon();
    let integer_limits = match format {
        Format::Half => [128.0, 256.0, 32768.0],
        _ => [31, 32, 63].map(|bits| (1u64 << bits) as f64),
    };
    let with_both_signs = [
        0.0,
        1.0,
        f64::INFINITY,
        format.max(),
        format.min_normal(),
        below(format.min_normal()),
        format.min_subnormal(),
        below(0.5),
        0.5,
        below(1.0),
        above(1.0),
        1.5,
        2.0,
        2.5,
        3.0,
        100.0,
        FRAC_PI_2,
        PI,
        below(first_without_fraction),
        first_without_fraction + 1.0,
        integer_limits[0],
        integer_limits[2],
    ];
    let others = [
        0.1,
        0.25,
        0.75,
        10.0,
        127.5,
        255.5,
        format.epsilon() / 2.0,
        2.0 * first_without_fraction,
        format.min_normal().sqrt() / 2.0,
        2.0 * format.max().sqrt(),
        below(integer_limits[0]),
        -above(integer_limits[0]),
        integer_limits[1],
        below(integer_limits[1]),
        below(integer_limits[2]),
        below(2.0 * integer_limits[2]),
        2.0 * integer_limits[2],
    ];
    let values = with_both_signs.into_iter().flat_map(|value| [value, -value]).chain(others);
    let quiet_nan = f64::from_bits(0x7FF8 << 48);
    let nans = [format.encode(quiet_nan), format.encode(-quiet_nan), format.encode(f64::INFINITY) + 1];
    values.map(|value| format.encode(value)).chain(nans).collect()
}
