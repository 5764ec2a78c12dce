//! Wide reals from literals and from the names of constants.

use dashu_int::UBig;

use super::Wide;
use super::elementary::{LN_2, LN_10, PI, wide};
use crate::limits::WIDE_EXPONENT;

/// More digits than any double, or any midpoint between two, has. Later ones count only as zero or not.
const SIGNIFICANT_DIGITS: usize = 1200;

impl Wide {
    /// Reads a decimal or hexadecimal literal without its suffix, `inf` or `nan`, each with an optional sign.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let (negative, text) = split_sign(&text);
        let magnitude = match (text, text.strip_prefix("0x")) {
            ("inf", _) => wide(f64::INFINITY),
            ("nan", _) => wide(f64::NAN),
            (_, Some(text)) => {
                let (digits, places, exponent) = read(text, 16, 'p')?;
                Self::exact(false, digits, 4 * places + exponent).rounded()
            }
            (_, None) => {
                let (digits, places, exponent) = read(text, 10, 'e')?;
                let exponent = (places + exponent).clamp(-WIDE_EXPONENT, WIDE_EXPONENT);
                let power = UBig::from(10u8).pow(exponent.unsigned_abs());
                match exponent {
                    0.. => Self::exact(false, digits * power, 0).rounded(),
                    _ => Self::exact(false, digits, 0) / Self::exact(false, power, 0),
                }
            }
        };
        Some(magnitude.with_sign(negative))
    }

    /// The true value behind one of OpenCL C's `M_` macros.
    pub fn constant(name: &str) -> Option<Self> {
        Some(match name {
            "M_E" => super::elementary::exp(&wide(1.0)),
            "M_LOG2E" => &wide(1.0) / &LN_2,
            "M_LOG10E" => &wide(1.0) / &LN_10,
            "M_LN2" => LN_2.clone(),
            "M_LN10" => LN_10.clone(),
            "M_PI" => PI.clone(),
            "M_PI_2" => PI.clone().scaled(-1),
            "M_PI_4" => PI.clone().scaled(-2),
            "M_1_PI" => &wide(1.0) / &PI,
            "M_2_PI" => &wide(2.0) / &PI,
            "M_2_SQRTPI" => wide(2.0) / PI.sqrt(),
            "M_SQRT2" => wide(2.0).sqrt(),
            "M_SQRT1_2" => wide(0.5).sqrt(),
            _ => return None,
        })
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn is_number(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|digit| digit.is_digit(radix))
}

/// The digits as a whole number, the places to shift them left, and the exponent after `marker`.
fn read(text: &str, radix: u32, marker: char) -> Option<(UBig, isize, isize)> {
    let (mantissa, exponent) = text.split_once(marker).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (exponent_is_negative, exponent) = split_sign(exponent);
    let digits = [whole, fraction].concat();
    if !is_number(&digits, radix) || !is_number(exponent, 10) {
        return None;
    }
    let largest = isize::MAX / 4;
    let exponent = exponent.parse().unwrap_or(largest).min(largest);
    let digits = digits.trim_start_matches('0');
    let (kept, dropped) = digits.split_at(digits.len().min(SIGNIFICANT_DIGITS));
    let last = u8::from(dropped.bytes().any(|digit| digit != b'0'));
    let digits = UBig::from_str_radix(&format!("{kept}{last}"), radix).ok()?;
    let places = dropped.len() as isize - fraction.len() as isize - 1;
    Some((digits, places, if exponent_is_negative { -exponent } else { exponent }))
}
