//! The files under `fixtures/` come from `scripts/reference_fixtures.py`.

mod estimates;
mod files;
mod formats;
mod generators;
mod images;
mod integers;
mod judge;
mod layout;
mod oracle;
mod reals;
mod special_cases;

use clt_value::{Format, RealFunction, Rounding, Wide};

const FORMATS: [Format; 3] = [Format::Half, Format::Float, Format::Double];
const MODES: [Rounding; 4] = [Rounding::Nearest, Rounding::Zero, Rounding::Up, Rounding::Down];

fn wide(text: &str) -> Wide {
    Wide::parse(text).unwrap_or_else(|| panic!("{text} is not a number"))
}

fn number(text: &str) -> f64 {
    text.parse().unwrap_or_else(|_| wide(text).to_f64())
}

fn is_identical(left: f64, right: f64) -> bool {
    left.to_bits() == right.to_bits() || (left.is_nan() && right.is_nan())
}

/// A built-in's result in double and wide.
fn call(name: &str, operands: &[f64], format: Format) -> (f64, Wide) {
    let function = RealFunction::find(name).unwrap_or_else(|| panic!("no {name}"));
    let mut out = [0.0];
    function.apply(&operands.chunks(1).collect::<Vec<_>>(), format, &mut out);
    (out[0], function.apply_wide(&operands.iter().map(|&operand| operand.into()).collect::<Vec<_>>(), format))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(40)].join("\n"));
}
