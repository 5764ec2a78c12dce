//! Numbers and strings as words.

use clt_value::{Format, Rounding};

use crate::Mistake;
use crate::tokens::Token;

#[derive(Clone, Copy)]
pub(crate) enum Number {
    /// Of 1 to 64 bits.
    Integer {
        bits: u32,
        signed: bool,
    },
    Real(Format),
}

impl Number {
    pub(crate) const WORD: Self = Self::Integer { bits: 32, signed: false };

    /// The low word comes first.
    pub(crate) fn words(self, token: &Token) -> Result<Vec<u32>, Mistake> {
        let (value, bits) = match self {
            Self::Integer { bits, signed } => (integer(token, bits, signed)?, bits),
            Self::Real(format) => (real(token, format)?, format.scalar().bits()),
        };
        Ok([value as u32, (value >> 32) as u32][..bits.div_ceil(32) as usize].into())
    }
}

/// Whether it is negative, and the rest.
fn without_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn hexadecimal(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// A signed one is extended with its sign.
fn integer(token: &Token, bits: u32, signed: bool) -> Result<u64, Mistake> {
    let (text, range) = (token.text, &token.range);
    let (negative, unsigned) = without_sign(text);
    let (digits, radix) =
        hexadecimal(unsigned).map_or((unsigned, if unsigned.starts_with('0') { 8 } else { 10 }), |it| (it, 16));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(Mistake::new(range, format!("`{text}` is not an integer"), "write one, such as `12` or `0xC`"));
    }
    let (count, magnitude) = (1_i128 << bits, i128::from_str_radix(digits, radix).unwrap_or(i128::MAX));
    let value = if negative { -magnitude } else { magnitude };
    let lowest = if signed { -count / 2 } else { 0 };
    if (lowest..lowest + count).contains(&value) {
        Ok(value as u64)
    } else if radix == 16 && (0..count).contains(&value) {
        Ok((value - count) as u64)
    } else if (-count / 2..0).contains(&value) {
        Err(Mistake::new(
            range,
            "an unsigned literal cannot be negative",
            format!("write its bits, `{:#X}`", value + count),
        ))
    } else {
        let remedy = format!("give a value from {lowest} to {}", lowest + count - 1);
        Err(Mistake::new(range, format!("`{text}` does not fit in {bits} bits"), remedy))
    }
}

/// Rounds as `spirv-as` does, so that a text means the same to both.
fn real(token: &Token, format: Format) -> Result<u64, Mistake> {
    let (negative, text) = without_sign(token.text);
    let (sign, infinity) = (u64::from(negative) << (format.scalar().bits() - 1), format.encode(f64::INFINITY));
    let beyond = format.max_exponent() + 1;
    // The exponent after the largest stands for infinity, and with a fraction for NaN.
    if hexadecimal(text).is_some()
        && let Some((significand, exponent)) = text.split_once(['p', 'P'])
        && exponent.parse() == Ok(beyond)
        && let Some(value) =
            format.parse(&format!("{significand}p0"), Rounding::Zero).filter(|it| (1.0..2.0).contains(it))
    {
        return Ok(sign | infinity | format.encode(value));
    }
    let parse = |format: Format, mode| {
        format.parse(text, mode).filter(|_| text.starts_with(|first: char| first.is_ascii_digit() || first == '.'))
    };
    let value = match (hexadecimal(text), format) {
        (Some(_), _) => parse(format, Rounding::Zero),
        (None, Format::Half) => parse(Format::Float, Rounding::Nearest).map(|it| format.round(it, Rounding::Zero)),
        (None, _) => parse(format, Rounding::Nearest),
    };
    match value.filter(|_| parse(format, Rounding::Nearest).is_some_and(f64::is_finite)) {
        Some(value) => Ok(sign | format.encode(value)),
        None => Err(Mistake::new(
            &token.range,
            format!("`{}` is not a finite {}", token.text, format.scalar().name()),
            format!("write one, such as `1.5`; infinity is `0x1p+{beyond}`, and NaN is `0x1.8p+{beyond}`"),
        )),
    }
}

pub(crate) fn string_words(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}
