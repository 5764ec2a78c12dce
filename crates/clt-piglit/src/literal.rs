//! piglit's numbers.

use clt_value::{Format, Rounding, Scalar};

/// Decimal, hexadecimal, or octal after a leading zero.
fn magnitude(word: &str) -> Option<u64> {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', ..] => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

pub fn unsigned(word: &str) -> Option<u64> {
    magnitude(word.strip_prefix('+').unwrap_or(word))
}

pub fn count(word: &str) -> Option<usize> {
    unsigned(word)?.try_into().ok()
}

pub fn real(word: &str) -> Option<f64> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !matches!(digits.as_bytes(), [b'0', b'x' | b'X', ..]) {
        return word.parse().ok();
    }
    let value = Format::Double.parse(digits, Rounding::Nearest)?;
    Some(if word.starts_with('-') { -value } else { value })
}

/// The stored bits. An integer may have more than fit, and wraps when they are dropped.
pub fn bits(word: &str, scalar: Scalar) -> Option<u64> {
    let Some(format) = scalar.format() else {
        return word.strip_prefix('-').map_or_else(|| unsigned(word), |rest| magnitude(rest).map(u64::wrapping_neg));
    };
    let value = real(word)?;
    // piglit truncates a normal half, and its files expect that. What it makes of others has no meaning.
    let is_truncated = format == Format::Half && (format.min_normal()..65536.0).contains(&value.abs());
    Some(format.encode(if is_truncated { format.round(value, Rounding::Zero) } else { value }))
}
