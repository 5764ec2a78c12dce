//! The ranges that an export compares with accept just what the judge does.

use clt_eval::{Bounds, Flush, Target};
use clt_syntax::parse;
use clt_value::Scalar;

use crate::support::{World, expr, text};

fn rank(scalar: Scalar, bytes: &[u8]) -> i128 {
    let (bits, sign) = (scalar.read_bits(bytes), 1 << (scalar.bits() - 1));
    match scalar.format() {
        Some(format) if format.decode(bits).is_nan() => i128::MAX,
        Some(_) if bits & sign != 0 => !i128::from(bits & !sign),
        None if scalar.is_signed_integer() => (bits ^ sign).into(),
        _ => bits.into(),
    }
}

/// Tries the ends of each range, their neighbours and the zeros as the value of `y`, and counts those that pass.
fn agrees(memory: &[&str], expectation: &str, flush: Flush) -> usize {
    let mut world = World::with(memory);
    world.flush = flush;
    let (array, object) =
        (world.array("y").clone().unwrap(), world.evaluator().place(&expr("y")).unwrap().unwrap().object);
    let (scalar, shape) = (array.element.scalar().unwrap(), clt_eval::Host::shape(&world, object).unwrap());
    let target = Target { name: "y", shape: &shape, window: None, key: 0, picture: false };
    let expected = parse::expected(&text(expectation)).unwrap();
    let layers = world.evaluator().allowed(&expected, &target, flush).unwrap().unwrap().alternatives.remove(0);
    let mut passing = 0;
    for index in 0..array.len() {
        let at = index * scalar.size();
        let ends = layers.iter().flat_map(|layer| [&layer.low, &layer.high].map(|end| scalar.read_bits(&end[at..])));
        let near = ends.flat_map(|bits| [bits.wrapping_sub(1), bits, bits.wrapping_add(1)]);
        for bits in near.chain([0, 1 << (scalar.bits() - 1)]) {
            let mut bytes = array.bytes.to_vec();
            scalar.write_bits(bits, &mut bytes[at..]);
            let value = rank(scalar, &bytes[at..]);
            let holds =
                |layer: &Bounds| (rank(scalar, &layer.low[at..])..=rank(scalar, &layer.high[at..])).contains(&value);
            world.array("y").as_mut().unwrap().bytes = bytes.into();
            let passes = world.mismatch(&format!("y[{index}]: {expectation}")).is_none();
            assert_eq!(layers.iter().any(holds), passes, "{expectation}: {bits:#x} at {index}");
            passing += usize::from(passes);
        }
    }
    passing
}

#[test]
fn reals_at_the_edges_of_their_tolerances() {
    let expectations =
        ["x[i] * 3", "sqrt(x[i]) within 2.5 ulp", "x[i] / 7 within 1e-3 rel or 1e-40 abs", "one_of(x[i], -1)"];
    let (mut strict, mut lenient) = (0, 0);
    for (ty, expectation) in ["half", "float", "double"].into_iter().flat_map(|ty| expectations.map(|it| (ty, it))) {
        let x = format!("x: {ty}[9] = 0, -0.0, 1, 0.1, {ty}.max, {ty}.min_normal, -3 * {ty}.min_subnormal, -inf, nan");
        let memory = [x.as_str(), &format!("y: {ty}[9]")];
        strict += agrees(&memory, expectation, Flush::default());
        lenient += agrees(&memory, expectation, Flush { half: true, float: true, double: true });
    }
    assert!(lenient > strict && strict > 0);
}

#[test]
fn a_reference_that_cancellation_spoils() {
    let memory = ["x: float[2] = 1e-20, 3e-19", "y: float[2]"];
    assert!(agrees(&memory, "(1 + x[i]) - 1 within 2 ulp", Flush::default()) > 0);
    for (ty, expectation) in [("double", "exp(x[i]) - 1 within 3 ulp"), ("float", "log(exp(800 + x[i]))")] {
        assert!(agrees(&[memory[0], &format!("y: {ty}[2]")], expectation, Flush::default()) > 0);
    }
}

#[test]
fn integers_at_the_ends_of_their_types() {
    for ty in ["char", "ulong"] {
        let memory = [&format!("x: {ty}[3] = {ty}.min, 100, {ty}.max"), &format!("y: {ty}[3]")].map(String::clone);
        for expectation in ["x[i]", "x[i] within 3 abs", "x[i] * 0.505 within 0.02 rel", "if(i == 1, _, one_of(1, 5))"]
        {
            assert!(agrees(&memory.each_ref().map(String::as_str), expectation, Flush::default()) > 0);
        }
    }
}
