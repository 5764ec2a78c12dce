//! An estimate in double holds the wide value within its error.

use clt_value::{Estimate, Format, Operand, Precision, RealFunction, Total, Wide};
use fastrand::Rng;

fn formula<R: Precision>(rng: &mut Rng, functions: &[&RealFunction], depth: u32) -> Estimate<R> {
    if depth == 0 {
        let scale = rng.choice([1.0, 1.0, 1.0, 1e-9, 30.0, 800.0, 1e17, 1e200, 1e-200]).unwrap();
        let value = if rng.bool() { rng.f64() * 2.0 - 1.0 } else { rng.i8(-3..=3).into() };
        return Estimate::exact((value * scale).into());
    }
    let (kind, function) = (rng.u8(..9), rng.choice(functions).unwrap());
    let mut operand = || formula::<R>(rng, functions, depth - 1);
    match kind {
        0 => operand() + operand(),
        1 => operand() - operand(),
        2 => operand() * operand(),
        3 => operand() / operand(),
        4 => {
            let mut total = Total::default();
            (0..3).for_each(|_| total.add(operand()));
            total.estimate()
        }
        _ => {
            let operands: Vec<_> = function.operands.iter().map(|_| operand()).collect();
            Estimate::of_function(function, &operands, Format::Double)
        }
    }
}

#[test]
fn the_error_of_a_random_formula_is_within_its_bound() {
    let names = RealFunction::names().filter(|name| !name.contains('_') && !matches!(*name, "nextafter" | "signbit"));
    let is_total = |function: &&RealFunction| {
        !function.can_be_undefined() && function.operands.iter().all(|operand| *operand == Operand::Real)
    };
    let functions: Vec<_> = names.filter_map(RealFunction::find).filter(is_total).collect();
    let mut compared = 0;
    for seed in 0..800 {
        let double = formula::<f64>(&mut Rng::with_seed(seed), &functions, 3);
        if double.is_unknown() {
            continue;
        }
        let wide = formula::<Wide>(&mut Rng::with_seed(seed), &functions, 3);
        let ([low, high], [wide_low, wide_high]) = (double.ends().map(Wide::from), wide.ends());
        let agrees = wide.is_unknown()
            || (low <= wide_high && wide_low <= high)
            || (double.value.is_nan() && wide.value.is_nan());
        assert!(agrees, "seed {seed}: {double:?} and {wide:?}, or {:e}", wide.value.to_f64());
        compared += usize::from(!wide.is_unknown() && !double.is_exact());
    }
    assert!(compared > 200, "{compared}");
}
