//! Stored numbers as literals that mean exactly the same, also under `within`, which does not round them.

use clt_value::{Array, Format, Rounding, Scalar};

/// One for each scalar.
pub fn literals(array: &Array) -> Vec<String> {
    let leaves = array.element.leaves();
    let scalars =
        array.bytes.chunks(array.element.size()).flat_map(|element| leaves.iter().map(move |leaf| (leaf, element)));
    scalars.map(|(leaf, element)| literal(leaf.scalar, leaf.scalar.read_bits(&element[leaf.offset..]))).collect()
}

fn literal(scalar: Scalar, bits: u64) -> String {
    let Some(format) = scalar.format() else { return scalar.wrap(bits.into()).to_string() };
    let value = format.decode(bits);
    if value.is_nan() && bits != format.encode(f64::NAN) {
        return format!("as_{}({}({bits:#x}))", scalar.name(), Scalar::unsigned(scalar).name());
    }
    let text = format.print(value);
    let is_exact =
        || [Rounding::Up, Rounding::Down].into_iter().all(|mode| Format::Double.parse(&text, mode) == Some(value));
    match format {
        _ if !value.is_finite() || is_exact() => text,
        Format::Half => text + "h",
        Format::Float => text + "f",
        Format::Double => hexadecimal(value),
    }
}

fn hexadecimal(value: f64) -> String {
    let (sign, bits) = (if value < 0.0 { "-" } else { "" }, value.abs().to_bits());
    let (exponent, fraction) = ((bits >> 52) as i32, bits & ((1 << 52) - 1));
    format!("{sign}0x{}.{fraction:013x}p{}", exponent.min(1), exponent.max(1) - 1023)
}
