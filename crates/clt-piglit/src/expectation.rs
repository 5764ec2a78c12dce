//! What an output must hold, or must not.

use clt_syntax::ast::{self, Expected, Expr, ExprKind, RealSuffix, Unit};
use clt_value::{Format, Scalar};

use crate::argument::{Contents, scalar_of};
use crate::expression::At;
use crate::words::Words;
use crate::{Result, literal};

#[derive(Clone, Copy)]
pub enum Tolerance {
    None,
    Whole(u64),
    Absolute(f64),
    Ulp(u64),
    /// So many ulp that no digit is left. piglit's files mean "any value" by it.
    Unbounded,
}

impl Tolerance {
    /// Reads what follows `tolerance`.
    pub fn read(words: &mut Words, scalar: Scalar) -> Result<Self> {
        let Some(format) = scalar.format() else {
            let amount = words.take("a whole number that is not negative", literal::unsigned)?;
            return Ok(if amount == 0 { Self::None } else { Self::Whole(amount) });
        };
        let (steps, span) = (literal::unsigned(words.current), words.span());
        let is_sound = |amount: &f64| amount.is_finite() && amount.is_sign_positive();
        let amount = words.take("a finite number that is not negative", |word| literal::real(word).filter(is_sound))?;
        match (words.accept("ulp"), steps) {
            _ if amount == 0.0 => Ok(Self::None),
            (false, _) => Ok(Self::Absolute(amount)),
            (true, Some(steps)) if steps as f64 >= 2.0 / format.epsilon() => Ok(Self::Unbounded),
            (true, Some(steps)) => Ok(Self::Ulp(steps)),
            (true, None) => {
                Err(clt_syntax::Diagnostic::error(span, "a tolerance in ulp is a whole number").help("round it"))
            }
        }
    }
}

/// `None` if any data will do.
pub fn expected(output: &Contents) -> Option<Expected> {
    let at = At(output.span);
    let within = match (output.tolerance, scalar_of(&output.element).format()) {
        (Tolerance::Unbounded, _) => return None,
        (Tolerance::Whole(amount), _) => Some((at.whole(amount.into()), Unit::Abs)),
        (Tolerance::Absolute(amount), _) => {
            Some((at.expr(ExprKind::Real(format!("{amount:?}").into(), RealSuffix::None)), Unit::Abs))
        }
        (Tolerance::Ulp(steps), Some(format)) => Some((ulps(output, format, steps.into()), Unit::Ulp)),
        // This leaves the sign of zero unjudged, as piglit does.
        (_, Some(_)) => Some((at.whole(0), Unit::Ulp)),
        (_, None) => None,
    };
    let within = within.map(|(amount, unit)| ast::Tolerance { amount, unit }).into_iter().collect();
    Some(Expected { within, ..Expected::exactly(output.data.clone(), output.data.span) })
}

/// At a power of two, OpenCL's ulp is the gap below it, and piglit's is the gap above, which is twice as wide.
fn ulps(output: &Contents, format: Format, steps: u128) -> Expr {
    let (at, scalar) = (At(output.span), format.scalar());
    let amount = |bytes| {
        let value = format.decode(scalar.read_bits(bytes)).abs();
        let is_power = value > format.min_normal() && value.is_finite() && value.to_bits().trailing_zeros() >= 52;
        steps << u8::from(is_power)
    };
    let amounts: Vec<_> = output.listed.bytes.chunks(scalar.size()).map(amount).collect();
    match amounts.iter().all(|amount| *amount == amounts[0]) {
        true => at.whole(amounts[0]),
        false => at.call("cycle", amounts.into_iter().map(|amount| at.whole(amount))),
    }
}

/// The condition that the memory `name` differs somewhere from the constant array `unwanted`.
pub fn differs(output: &Contents, name: &str, unwanted: &str) -> Result<Expr> {
    let indices = &["m", "n"][2 - output.dimensions.len()..];
    let subscripts: String = indices.iter().map(|index| format!("[{index}]")).collect();
    let (actual, value) = (format!("result({name}){subscripts}"), format!("{unwanted}{subscripts}"));
    let mut same = format!("{actual} == {value}");
    if scalar_of(&output.element).is_real() {
        same += &format!(" || {actual} != {actual} && {value} != {value}");
    }
    let distance = format!("max({actual} - {value}, {value} - {actual})");
    let gap = format!("fabs(nextafter({value}, copysign(inf, {value})) - {value})");
    match output.tolerance {
        Tolerance::None => {}
        Tolerance::Whole(amount) => same += &format!(" || {distance} <= {amount}"),
        Tolerance::Absolute(amount) => same += &format!(" || {distance} <= {amount:?}"),
        Tolerance::Ulp(steps) => same += &format!(" || {distance} <= {steps} * {gap}"),
        Tolerance::Unbounded => same = "true".into(),
    }
    if output.element.lanes() > 1 && !matches!(output.tolerance, Tolerance::Unbounded) {
        same = format!("all({same})");
    }
    let ranges = indices.iter().zip(&output.dimensions).rev();
    let everywhere = ranges.fold(same, |inner, (index, length)| format!("all({inner} for {index} in 0..{length})"));
    At(output.data.span).parse(&format!("not {everywhere}"))
}
