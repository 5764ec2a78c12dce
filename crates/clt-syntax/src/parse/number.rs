//! Numeric literals.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, recognize, value};

use super::grammar::{Grammar, Parsed, is_word_character, refuse};
use crate::Diagnostic;
use crate::ast::{ExprKind, IntegerSuffix, RealSuffix};

fn radix(input: &str) -> Parsed<'_, u32> {
    let (rest, radix) = opt(alt((value(16, tag_no_case("0x")), value(2, tag_no_case("0b"))))).parse(input)?;
    Ok((rest, radix.unwrap_or(10)))
}

/// Underscores may group them, as they do in TOML's numbers.
fn digits(input: &str, radix: u32) -> Parsed<'_, &str> {
    if input.starts_with('_') {
        return Ok((input, ""));
    }
    take_while(|digit: char| digit.is_digit(radix) || digit == '_')(input)
}

impl<'a> Grammar<'a> {
    /// `input` starts with a digit, or with a point and a digit.
    pub fn number(&self, input: &'a str) -> Parsed<'a, ExprKind> {
        if let Some(plain) = plain_integer(input) {
            return Ok(plain);
        }
        let (rest, radix) = radix(input)?;
        let (rest, whole) = digits(rest, radix)?;
        let (rest, fraction) = opt((char('.'), not(char('.')), |rest| digits(rest, radix))).parse(rest)?;
        let marks = if radix == 16 { "pP" } else { "eE" };
        let (rest, exponent) = opt(recognize((one_of(marks), opt(one_of("+-")), digit1))).parse(rest)?;
        let mut number = input[..input.len() - rest.len()].replace('_', "");
        let (rest, suffix) = take_while(is_word_character)(rest)?;

        let written = &input[..input.len() - rest.len()];
        let invalid = |help: &str| {
            refuse(Diagnostic::error(self.span(input, rest), format!("`{written}` is not a number")).help(help))
        };
        let suffix = suffix.to_ascii_lowercase();
        if ["ulp", "abs", "rel"].contains(&&*suffix) {
            return invalid(&format!("write `{number} {suffix}`"));
        }
        if whole.is_empty() && fraction.is_none_or(|(.., digits)| digits.is_empty()) {
            return invalid("it has no digits");
        }
        if fraction.is_some() || exponent.is_some() {
            let suffix = match &*suffix {
                _ if radix == 2 => return invalid("a real is decimal or hexadecimal"),
                _ if radix == 16 && exponent.is_none() => {
                    return invalid("a hexadecimal real has an exponent: `0x1.8p0`");
                }
                "" => RealSuffix::None,
                "f" => RealSuffix::Float,
                "h" => RealSuffix::Half,
                _ => return invalid("a real may end in `f` or `h`"),
            };
            if number.starts_with('.') {
                number.insert(0, '0');
            }
            if number.ends_with('.') {
                number.push('0');
            }
            return Ok((rest, ExprKind::Real(number.into(), suffix)));
        }

        let suffix = match &*suffix {
            "" => IntegerSuffix::None,
            "u" => IntegerSuffix::Unsigned,
            "l" | "ll" => IntegerSuffix::Long,
            "ul" | "lu" | "ull" | "llu" => IntegerSuffix::UnsignedLong,
            "f" | "h" if radix == 10 => return invalid(&format!("write `{number}.0{suffix}`")),
            _ => return invalid("an integer may end in `u`, `l` or `ul`"),
        };
        let whole = whole.replace('_', "");
        let Ok(integer) = u128::from_str_radix(&whole, radix) else {
            let mistake = Diagnostic::error(self.span(input, rest), "this integer needs more than 128 bits");
            return refuse(mistake.help("write it as a real, such as `1e40`"));
        };
        if radix == 10 && whole.len() > 1 && whole.starts_with('0') {
            let help = match u128::from_str_radix(&whole, 8) {
                Ok(octal) if octal != integer => format!("write `{integer}`, or `{octal}` if octal was meant"),
                _ => format!("write `{integer}`"),
            };
            let title = format!("`{written}` starts with a zero, which C reads as octal");
            return refuse(Diagnostic::error(self.span(input, rest), title).help(help));
        }
        Ok((rest, ExprKind::Integer(integer, suffix)))
    }
}

/// The entries of most long lists, read without allocating.
fn plain_integer(input: &str) -> Option<(&str, ExprKind)> {
    let parsed: Parsed<&str> = take_while1(|next| is_word_character(next) || next == '.')(input);
    let (rest, digits) = parsed.ok().filter(|(_, digits)| *digits == "0" || !digits.starts_with('0'))?;
    Some((rest, ExprKind::Integer(digits.parse().ok()?, IntegerSuffix::None)))
}
