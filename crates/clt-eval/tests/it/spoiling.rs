//! An expectation that passes must fail once any one scalar that it covers is spoiled.

use std::sync::Arc;

use clt_value::{Array, POISON, Scalar};
use fastrand::Rng;

use crate::support::World;

const LENGTH: usize = 24;

const REALS: [&str; 9] = [
    "a[i]",
    "sqrt(a[i])",
    "a[i] * b[i] + a[i] / 3",
    "exp(a[i]) - 1",
    "log(1 + exp(a[i] * b[i]))",
    "mix(a[i], b[i], 0.25)",
    "if(a[i] * 0.7 > b[i], a[i], b[i] * 3)",
    "sum(a[n] * b[i] for n in 0..5) / 7",
    "fmax(sin(a[i] * b[i]) + 2, floor(b[i] * 1.1))",
];
const INTEGERS: [&str; 4] = ["a[i]", "a[i] * b[i] + 20", "max(a[i], b[i]) << 2", "sum(a[n] for n in 0..5) + b[i]"];

/// A formula's data, and an expectation that it meets. No tolerance reaches a sixteenth of a value.
fn case(rng: &mut Rng) -> (Vec<String>, String) {
    let scalar = rng.choice(["char", "ushort", "int", "ulong", "half", "float", "double"]).unwrap();
    let is_real = matches!(scalar, "half" | "float" | "double");
    let ty = format!("{scalar}{}", rng.choice(["", "", "2", "3", "8"]).unwrap());
    let formula = *rng.choice(if is_real { &REALS[..] } else { &INTEGERS[..] }).unwrap();
    let endings: &[&str] = match scalar {
        "double" if formula != "a[i]" => &["within 64 ulp", "within 1e-3 abs", "within 1e-9 rel or 1 ulp"],
        _ if is_real => &["", "unordered", "within 2 ulp", "within 0.01 abs", "within 1e-3 rel or 1 ulp"],
        _ => &["", "unordered", "within 0.01 rel", "within 0.5 abs"],
    };
    let ending = rng.choice(endings).unwrap();
    let is_struct = rng.u8(..4) == 0;
    let wrapped = |value: &str| if is_struct { format!("Pair(i + 1, {value})") } else { value.to_owned() };
    let expected = match rng.u8(..4) {
        0 if *ending != "unordered" => format!("one_of({}, {})", wrapped("120"), wrapped(formula)),
        _ => wrapped(formula),
    };
    let memory = vec![
        format!("Pair: struct {{ char first; {ty} second; }}"),
        format!("a: {ty}[{LENGTH}] = random(1, 4)"),
        format!("b: {ty}[{LENGTH}] = random(1, 4)"),
        format!("y: {}[{LENGTH}] = {}", if is_struct { "Pair" } else { &ty }, wrapped(formula)),
    ];
    (memory, format!("{expected} {ending}"))
}

fn spoil(rng: &mut Rng, scalar: Scalar, bytes: &mut [u8], is_exact: bool) {
    let bits = scalar.read_bits(bytes);
    let spoiled = match (scalar.format(), rng.u8(..3)) {
        (_, 0) => scalar.read_bits(&[POISON; 8]),
        (_, 1) if is_exact => bits ^ 1,
        (Some(format), _) => {
            let factor = rng.choice([1.0625, 0.9375, -1.0, 0.0, f64::INFINITY, f64::NAN]).unwrap();
            format.encode(format.decode(bits) * factor)
        }
        (None, _) => rng.choice([bits + 1, bits - 1, bits ^ 1 << (scalar.bits() - 1)]).unwrap(),
    };
    scalar.write_bits(spoiled, bytes);
}

#[test]
fn one_spoiled_scalar_is_always_a_mismatch() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..300 {
        let (memory, expectation) = case(&mut rng);
        let mut world = World::with(&memory.iter().map(String::as_str).collect::<Vec<_>>());
        let window = if rng.bool() { 0..LENGTH } else { rng.usize(..8)..rng.usize(9..LENGTH) };
        let entry = format!("y[{window:?}]: {expectation}");
        assert!(world.mismatch(&entry).is_none(), "{memory:?} {entry}");
        let original: Array = world.array("y").clone().unwrap();
        for _ in 0..3 {
            let (mut spoiled, leaf) = (original.clone(), rng.choice(original.element.leaves()).unwrap());
            let at = rng.usize(window.clone()) * original.element.size() + leaf.offset;
            spoil(&mut rng, leaf.scalar, &mut Arc::make_mut(&mut spoiled.bytes)[at..], !entry.contains("within"));
            *world.array("y") = Some(spoiled);
            assert_eq!(world.mismatch(&entry).map(|found| found.differing), Some(1), "{memory:?} {entry} at {at}");
        }
    }
}
