//! A sweep takes a short cut unless its errors are measured. Both ways must count the same wrong results.

use clt_value::{Format, RealFunction};

use crate::support::World;

const LENGTH: u32 = 4096;

/// Where a result changes its kind: zeros, subnormals, 1, overflow, underflow, infinities and NaNs.
const PLACES: [f32; 9] = [0.0, f32::MIN_POSITIVE, 0.000_000_06, 0.001, 1.0, 12.0, 88.722_84, 103.972_08, f32::INFINITY];

fn differing(world: &World, entry: &str) -> u64 {
    let [quick, measured] = [false, true].map(|measuring| {
        let comparison = world.compare_with(world.evaluator().measuring(measuring), entry).unwrap();
        comparison.mismatch.map_or(0, |mismatch| mismatch.differing)
    });
    assert_eq!(quick, measured, "{entry}");
    quick
}

/// Holds `y`, the rounded results from the float with these bits on, after `spoil` has changed their bits.
fn swept(name: &str, first: u32, spoil: impl FnOnce(&mut [u32])) -> World {
    let operands = Vec::from_iter((0..LENGTH).map(|nth| f64::from(f32::from_bits(first.wrapping_add(nth)))));
    let mut results = operands.clone();
    RealFunction::find(name).unwrap().apply(&[&operands], Format::Float, &mut results);
    let mut bits = Vec::from_iter(results.into_iter().map(|result| (result as f32).to_bits()));
    spoil(&mut bits);
    let mut world = World::with(&[&format!("y: float[{LENGTH}] = 0")]);
    world.array("y").as_mut().unwrap().bytes = Vec::from_iter(bits.into_iter().flat_map(u32::to_le_bytes)).into();
    world
}

fn expectation(name: &str, first: u32, within: &str) -> String {
    format!("y: {name}(as_float(uint({first} + i))) {within}")
}

#[test]
fn one_wrong_result_is_found_wherever_it_is() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["exp", "log", "sin", "rsqrt", "acos", "erfc", "cbrt", "floor"] {
        for place in PLACES.into_iter().flat_map(|place| [place, -place]) {
            let first = place.to_bits().wrapping_sub(random.choice([0, 1000, 2048]).unwrap());
            let entry = expectation(name, first, if name == "floor" { "" } else { "within 3 ulp" });
            assert_eq!(differing(&swept(name, first, |_| {}), &entry), 0, "{entry}");
            let row = random.choice([0, 1, 511, 512, 2047, 2048, 3000, 4095]).unwrap();
            let spoilt = swept(name, first, |bits| bits[row] = 7.25f32.to_bits());
            assert_eq!(differing(&spoilt, &entry), 1, "{entry}, row {row}");
        }
    }
}

#[test]
fn one_result_for_all_must_suit_both_ends() {
    // Over these operands `exp` rises by 8 ulp in each chunk.
    let first = 0x3B80_0000;
    for row in [0, 1024, 2047] {
        let world = swept("exp", first, |bits| {
            let held = bits[row];
            bits[..2048].fill(held);
        });
        assert_ne!(differing(&world, &expectation("exp", first, "within 3 ulp")), 0);
        assert_eq!(differing(&world, &expectation("exp", first, "within 20 ulp")), 0);
    }
}

#[test]
fn a_function_that_turns_back_is_not_judged_by_its_ends() {
    // The sine of a whole multiple of π is 0 at both ends, and these operands are halves.
    let (first, entry) = (0x4A80_0000, "y[0..4095]: sinpi(as_float(0x4A800000 + i)) within 4 ulp");
    assert_eq!(differing(&swept("sinpi", first, |bits| bits.fill(0)), entry), 2047);
}

#[test]
fn operands_that_are_not_neighbours_are_not_taken_for_them() {
    let world = swept("exp", 0x4000_0000, |_| {});
    assert_eq!(differing(&world, "y[100..3000]: exp(as_float(0x40000000 + i)) within 1 ulp"), 0);
    for bits in ["0x40000000 + 2 * i", "0x40000000 - i", "0x40000000 + uchar(i)", "0x40000010 + i"] {
        assert_ne!(differing(&world, &format!("y: exp(as_float({bits})) within 1 ulp")), 0);
    }
}

#[test]
fn each_monotonic_function_is_so() {
    let functions = RealFunction::names().map(|name| (name, RealFunction::find(name).unwrap()));
    for (name, function) in functions.filter(|(_, function)| function.is_monotonic()) {
        for sign in [1.0, -1.0] {
            let operands = Vec::from_iter((1..0x7F80).map(|top| sign * f64::from(f32::from_bits(top << 16))));
            let mut results = operands.clone();
            function.apply(&[&operands], Format::Float, &mut results);
            assert!(results.chunk_by(|a, b| a.is_nan() == b.is_nan()).count() <= 2, "{name}");
            results.retain(|result| !result.is_nan());
            assert!(results.is_sorted() || results.iter().rev().is_sorted(), "{name}");
        }
    }
}
