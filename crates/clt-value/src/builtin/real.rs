//! The table of math, common and relational built-ins.

use multiversion::multiversion;

use super::formulas::{self, Real, truth};
use super::{double, rough};
use crate::Behaviour::{Fraction, Gamma, Grows, Mix, Pieces, Sawtooth, Smoothstep, Steps, Wave};
use crate::wide::{elementary, special};
use crate::{Behaviour, Format, Rounding, Wide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Real,
    /// Passed as a whole `f64` or [`Wide`].
    Integer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Real,
    /// A whole number that fits an `int`.
    Int,
    /// 0 or 1.
    Truth,
}

type Check = fn(&[f64]) -> Option<&'static str>;

#[derive(Debug)]
pub struct RealFunction {
    names: &'static [&'static str],
    pub operands: &'static [Operand],
    pub result: Returns,
    /// Whether the result depends on the format of the operands.
    pub needs_format: bool,
    pub behaviour: Behaviour,
    column: fn(&[&[f64]], Format, &mut [f64]),
    wide: fn(&[Wide], Format) -> Wide,
    undefined: Option<Check>,
}

impl RealFunction {
    pub fn find(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.names.contains(&name))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().flat_map(|function| function.names).copied()
    }

    /// Computes a column from one column per operand, each as long as `out`.
    pub fn apply(&self, operands: &[&[f64]], format: Format, out: &mut [f64]) {
        assert!(operands.len() == self.operands.len() && operands.iter().all(|column| column.len() == out.len()));
        (self.column)(operands, format, out);
    }

    /// For neighbouring floats. It is far sooner than [`Self::apply`], and precise enough for the judge of a float, if
    /// that has a tolerance and takes the reference as inexact.
    pub fn rough(&self) -> Option<rough::Rough> {
        rough::find(self.names[0])
    }

    /// Whether, over the reals of one sign, it never turns back, and is NaN for no more than one stretch of them.
    pub fn is_monotonic(&self) -> bool {
        MONOTONIC.contains(&self.names[0])
    }

    pub fn apply_wide(&self, operands: &[Wide], format: Format) -> Wide {
        assert_eq!(operands.len(), self.operands.len());
        (self.wide)(operands, format)
    }

    pub fn can_be_undefined(&self) -> bool {
        self.undefined.is_some()
    }

    /// Why OpenCL C gives one element's operands no one result, if so.
    pub fn undefined(&self, operands: &[f64]) -> Option<&'static str> {
        self.undefined.and_then(|check| check(operands))
    }

    const fn taking(self, operands: &'static [Operand]) -> Self {
        Self { operands, ..self }
    }

    const fn returning(self, result: Returns) -> Self {
        Self { result, behaviour: Behaviour::Steps, ..self }
    }

    const fn like(self, behaviour: Behaviour) -> Self {
        Self { behaviour, ..self }
    }

    const fn except(self, check: Check) -> Self {
        Self { undefined: Some(check), ..self }
    }
}

/// Processors that have them get a copy with vector, fused and rounding instructions.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn map<F: Fn(f64, f64, f64) -> f64>(operands: &[&[f64]], out: &mut [f64], function: F) {
    let column = |index: usize| operands[index.min(operands.len() - 1)];
    for (((out, &x), &y), &z) in out.iter_mut().zip(column(0)).zip(column(1)).zip(column(2)) {
        *out = function(x, y, z);
    }
}

/// A row from its names, its operands, the expression for doubles and, if it differs, the one for wide reals.
macro_rules! row {
    ($($name:literal)+, |$($operand:ident),+ $(; $format:ident)?| $both:expr) => {
        row!($($name)+, |$($operand),+ $(; $format)?| $both, $both)
    };
    ($($name:literal)+, |$($operand:ident),+ $(; $format:ident)?| $double:expr, $wide:expr) => {
        RealFunction {
            names: &[$($name),+],
            operands: &[Operand::Real; [$(stringify!($operand)),+].len()],
            result: Returns::Real,
            needs_format: !concat!($(stringify!($format))?).is_empty(),
            behaviour: Behaviour::Smooth,
            column: |operands, _format, out| {
                $(let $format = _format;)?
                map(operands, out, |x, y, z| {
                    let [$($operand,)+ ..] = [x, y, z];
                    $double
                })
            },
            wide: |operands, _format| {
                $(let $format = _format;)?
                let [$($operand),+] = std::array::from_fn(|index| operands[index].clone());
                $wide
            },
            undefined: None,
        }
    };
}

/// A function whose results for zeros, infinities and NaN are exact in a double.
macro_rules! unary {
    ($($name:literal)+, $module:ident::$function:ident) => {
        row!($($name)+, |x| double::$function(x), if x.is_regular() {
            $module::$function(&x)
        } else {
            double::$function(x.stand_in()).into()
        })
    };
}

macro_rules! relation {
    ($name:literal, |$($operand:ident),+ $(; $format:ident)?| $holds:expr) => {
        row!($name, |$($operand),+ $(; $format)?| truth($holds)).returning(Returns::Truth)
    };
}

const MONOTONIC: &[&str] = &[
    "asin", "acos", "atan", "asinpi", "acospi", "atanpi", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "exp",
    "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "sqrt", "rsqrt", "erf", "erfc",
];

const WITH_INTEGER: &[Operand] = &[Operand::Real, Operand::Integer];

static FUNCTIONS: &[RealFunction] = &[
    // Trigonometry
    unary!("sin" "sincos" "half_sin" "native_sin", elementary::sin).like(Wave),
    unary!("cos" "half_cos" "native_cos", elementary::cos).like(Wave),
    unary!("tan" "half_tan" "native_tan", elementary::tan).like(Wave),
    unary!("sinpi", elementary::sinpi).like(Wave),
    unary!("cospi", elementary::cospi).like(Wave),
    unary!("tanpi", elementary::tanpi).like(Wave),
    unary!("asin", elementary::asin),
    row!("acos", |x| double::acos(x), elementary::acos(&x)),
    row!("atan", |x| double::atan(x), elementary::atan(&x)),
    row!("atan2", |y, x| double::atan2(y, x), elementary::atan2(&y, &x)),
    unary!("asinpi", elementary::asinpi),
    unary!("acospi", elementary::acospi),
    unary!("atanpi", elementary::atanpi),
    row!("atan2pi", |y, x| double::atan2pi(y, x), elementary::atan2pi(&y, &x)),
    unary!("sinh", elementary::sinh).like(Grows),
    unary!("cosh", elementary::cosh).like(Grows),
    unary!("tanh", elementary::tanh),
    unary!("asinh", elementary::asinh),
    unary!("acosh", elementary::acosh),
    unary!("atanh", elementary::atanh),
    // Powers and logarithms
    unary!("exp" "half_exp" "native_exp", elementary::exp).like(Grows),
    unary!("exp2" "half_exp2" "native_exp2", elementary::exp2).like(Grows),
    unary!("exp10" "half_exp10" "native_exp10", elementary::exp10).like(Grows),
    unary!("expm1", elementary::expm1).like(Grows),
    unary!("log" "half_log" "native_log", elementary::log),
    unary!("log2" "half_log2" "native_log2", elementary::log2),
    unary!("log10" "half_log10" "native_log10", elementary::log10),
    unary!("log1p", elementary::log1p),
    row!("pow", |x, y| x.power(&y)).like(Grows),
    row!("pown", |x, n| x.power(&n)).like(Grows).taking(WITH_INTEGER),
    row!("powr" "half_powr" "native_powr", |x, y| formulas::powr(x, y)).like(Grows),
    row!("rootn", |x, n| formulas::rootn(x, n)).taking(WITH_INTEGER),
    row!("sqrt" "half_sqrt" "native_sqrt", |x| x.sqrt()),
    row!("rsqrt" "half_rsqrt" "native_rsqrt", |x| double::rsqrt(x), Wide::from(1.0) / x.sqrt()),
    unary!("cbrt", elementary::cbrt),
    row!("hypot", |x, y| double::hypot(double::quiet(x), double::quiet(y)), elementary::hypot(&x, &y)),
    // Error and gamma functions
    unary!("erf", special::erf),
    unary!("erfc", special::erfc).like(Grows),
    unary!("tgamma", special::tgamma).like(Gamma),
    unary!("lgamma" "lgamma_r", special::lgamma).like(Gamma),
    row!("lgamma_sign", |x| formulas::lgamma_sign(x)).returning(Returns::Int).like(Sawtooth).except(|operands| {
        (operands[0].is_nan() || operands[0] == f64::NEG_INFINITY)
            .then_some("the gamma function has no sign at NaN or -inf")
    }),
    // Arithmetic
    row!("fma" "mad", |x, y, z| x.mul_add(y, z), x.mul_add(&y, &z)),
    row!("half_divide" "native_divide", |x, y| x / y),
    row!("half_recip" "native_recip", |x| 1.0 / x, Wide::from(1.0) / x),
    row!("fmod", |x, y| x % y).like(Sawtooth),
    row!("remainder" "remquo", |x, y| formulas::remainder(x, y)).like(Sawtooth),
    row!("remquo_quotient", |x, y| formulas::remquo_quotient(x, y)).returning(Returns::Int).like(Sawtooth),
    row!("fdim", |x, y| formulas::fdim(x, y)),
    row!("fmax", |x, y| formulas::fmax(x, y)).like(Pieces),
    row!("fmin", |x, y| formulas::fmin(x, y)).like(Pieces),
    row!("maxmag", |x, y| formulas::maxmag(x, y)).like(Pieces),
    row!("minmag", |x, y| formulas::minmag(x, y)).like(Pieces),
    // Whole and fractional parts
    row!("floor" "fract_floor", |x| x.whole(Rounding::Down)).like(Steps),
    row!("ceil", |x| x.whole(Rounding::Up)).like(Steps),
    row!("trunc" "modf_whole", |x| x.whole(Rounding::Zero)).like(Steps),
    row!("rint", |x| x.whole(Rounding::Nearest)).like(Steps),
    row!("round", |x| formulas::round(x)).like(Steps),
    row!("fract", |x; format| formulas::fract(x, format)).like(Fraction),
    row!("modf", |x| formulas::modf(x)).like(Sawtooth),
    // Signs, exponents and neighbours
    row!("fabs", |x| x.abs()).like(Pieces),
    row!("copysign", |x, y| formulas::copysign(x, &y)).like(Pieces),
    row!("frexp", |x| formulas::frexp(x)).like(Pieces),
    row!("frexp_exponent", |x| formulas::frexp_exponent(x)).returning(Returns::Int),
    row!("ldexp", |x, n| x.scale(n.nearest_double() as i32)).like(Grows).taking(WITH_INTEGER),
    row!("logb", |x| formulas::logb(x)).like(Steps),
    row!("ilogb", |x| formulas::ilogb(x)).returning(Returns::Int).except(|operands| {
        (operands[0] == 0.0 || operands[0].is_nan()).then_some("each driver chooses its own ilogb of zero and of NaN")
    }),
    row!("nextafter", |x, y; format| format.next_after(x, y), format.next_after(x.to_f64(), y.to_f64()).into())
        .like(Steps),
    row!("nan", |_code| f64::NAN, f64::NAN.into()).like(Steps).taking(&[Operand::Integer]),
    // Common functions
    // OpenCL C leaves these two undefined for a NaN. Skipping one would let `max(a, b) < limit` hold for it.
    row!("max", |x, y| if x < y || y.is_nan() { y } else { x }).like(Pieces),
    row!("min", |x, y| if y < x || y.is_nan() { y } else { x }).like(Pieces),
    row!("clamp", |x, low, high| formulas::clamp(x, low, high))
        .like(Pieces)
        .except(|operands| (operands[1] > operands[2]).then_some(super::REVERSED_BOUNDS)),
    row!("degrees", |x| double::degrees(x), elementary::degrees(&x)),
    row!("radians", |x| double::radians(x), elementary::radians(&x)),
    row!("mix", |x, y, share| formulas::mix(x, y, share)).like(Mix),
    row!("step", |edge, x| if x < edge { truth(false) } else { truth(true) }).like(Steps),
    row!("smoothstep", |low, high, x| formulas::smoothstep(low, high, x)).like(Smoothstep).except(|operands| {
        (operands[0] >= operands[1] || operands.iter().any(|operand| operand.is_nan()))
            .then_some("smoothstep is undefined for a NaN, and unless its first edge is below its second")
    }),
    row!("sign", |x| formulas::sign(x)).like(Steps),
    // Relations
    relation!("isequal", |x, y| x == y),
    relation!("isnotequal", |x, y| x != y),
    relation!("isgreater", |x, y| x > y),
    relation!("isgreaterequal", |x, y| x >= y),
    relation!("isless", |x, y| x < y),
    relation!("islessequal", |x, y| x <= y),
    relation!("islessgreater", |x, y| x.partial_cmp(&y).is_some_and(|order| order.is_ne())),
    relation!("isordered", |x, y| x.partial_cmp(&y).is_some()),
    relation!("isunordered", |x, y| x.partial_cmp(&y).is_none()),
    relation!("isfinite", |x| x.is_finite()),
    relation!("isinf", |x| x.is_infinite()),
    relation!("isnan", |x| x.is_nan()),
    relation!("isnormal", |x; format| formulas::is_normal(x, format)),
    relation!("signbit", |x| x.is_sign_negative()),
];
