//! OpenCL C's named constants, and the properties of types.

use std::collections::HashMap;
use std::sync::LazyLock;

use clt_syntax::ast::Ident;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Format, Rounding, Scalar, Type, Wide};

use super::Term;
use crate::node::{Atom, Node};
use crate::run::Ran;
use crate::{Number, Value};

const MATHEMATICAL: [&str; 13] = [
    "M_E",
    "M_LOG2E",
    "M_LOG10E",
    "M_LN2",
    "M_LN10",
    "M_PI",
    "M_PI_2",
    "M_PI_4",
    "M_1_PI",
    "M_2_PI",
    "M_2_SQRTPI",
    "M_SQRT2",
    "M_SQRT1_2",
];

const REAL_INTEGERS: [&str; 7] = ["DIG", "MANT_DIG", "MAX_10_EXP", "MAX_EXP", "MIN_10_EXP", "MIN_EXP", "RADIX"];

type Table = HashMap<String, (Atom, Option<Scalar>)>;

static CONSTANTS: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::new();
    let mut add = |name: &str, atom, scalar| _ = table.insert(name.to_owned(), (atom, scalar));
    add("true", Atom::Bool(true), None);
    add("false", Atom::Bool(false), None);
    add("nan", Atom::Real(f64::NAN), None);
    add("inf", Atom::Real(f64::INFINITY), None);
    add("NAN", Atom::Real(f64::NAN), Some(Scalar::Float));
    add("INFINITY", Atom::Real(f64::INFINITY), Some(Scalar::Float));
    add("HUGE_VALF", Atom::Real(f64::INFINITY), Some(Scalar::Float));
    add("HUGE_VAL", Atom::Real(f64::INFINITY), Some(Scalar::Double));
    add("MAXFLOAT", Atom::Real(Format::Float.max()), Some(Scalar::Float));
    add("CHAR_BIT", Atom::Integer(8.into()), Some(Scalar::Int));
    let integers = [
        ("CHAR", Scalar::Char),
        ("SCHAR", Scalar::Char),
        ("UCHAR", Scalar::UChar),
        ("SHRT", Scalar::Short),
        ("USHRT", Scalar::UShort),
        ("INT", Scalar::Int),
        ("UINT", Scalar::UInt),
        ("LONG", Scalar::Long),
        ("ULONG", Scalar::ULong),
        ("SIZE", Scalar::SIZE_T),
    ];
    for (prefix, scalar) in integers {
        let (lowest, highest) = extremes(scalar);
        add(&format!("{prefix}_MAX"), highest, Some(scalar));
        if scalar.is_signed_integer() {
            add(&format!("{prefix}_MIN"), lowest, Some(scalar));
        }
    }
    let reals = [
        ("HALF", "_H", Format::Half, [3, 11, 4, 16, -4, -13, 2]),
        ("FLT", "_F", Format::Float, [6, 24, 38, 128, -37, -125, 2]),
        ("DBL", "", Format::Double, [15, 53, 308, 1024, -307, -1021, 2]),
    ];
    for (prefix, suffix, format, integers) in reals {
        let limits = [
            ("MAX", format.max()),
            ("MIN", format.min_normal()),
            ("TRUE_MIN", format.min_subnormal()),
            ("EPSILON", format.epsilon()),
        ];
        for (name, value) in limits {
            add(&format!("{prefix}_{name}"), Atom::Real(value), Some(format.scalar()));
        }
        for (name, value) in REAL_INTEGERS.iter().zip(integers) {
            add(&format!("{prefix}_{name}"), Atom::Integer(value.into()), Some(Scalar::Int));
        }
        for (name, wide) in MATHEMATICAL.iter().filter_map(|name| Some((name, Wide::constant(name)?))) {
            let scalar = Some(format.scalar()).filter(|_| format != Format::Double);
            add(&format!("{name}{suffix}"), Atom::Real(format.round_wide(&wide, Rounding::Nearest)), scalar);
        }
    }
    // The host's headers have these under the same names, after `CL_`. The API table holds only integers.
    let is_in_host_headers = |name: &str, atom: &Atom| {
        let is_standard = name.starts_with(char::is_uppercase) && !name.ends_with("_H") && !name.contains("TRUE");
        is_standard && (matches!(atom, Atom::Real(_)) || name.starts_with("HALF"))
    };
    let hosts = table.iter().filter(|(name, (atom, _))| is_in_host_headers(name, atom));
    table.extend(hosts.map(|(name, value)| (format!("CL_{name}"), *value)).collect::<Vec<_>>());
    table
});

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CONSTANTS.keys().map(String::as_str)
}

pub(super) fn find(name: &str, span: Span) -> Option<Number> {
    CONSTANTS.get(name).map(|&(atom, scalar)| Number { lanes: vec![Node::constant(atom, span)], scalar })
}

fn extremes(scalar: Scalar) -> (Atom, Atom) {
    match (scalar.format(), scalar.integer_range().unwrap_or_default()) {
        (Some(format), _) => (Atom::Real(-format.max()), Atom::Real(format.max())),
        (None, (lowest, highest)) => (Atom::Integer(lowest.into()), Atom::Integer(highest.into())),
    }
}

/// `T.name`. Of a vector, all but `lanes` speak of one lane.
pub(super) fn property(ty: &Type, name: &Ident, span: Span) -> Ran<Term> {
    let Some(scalar) = ty.scalar() else {
        let mistake = Diagnostic::error(name.span, format!("the type `{ty}` has no `{}`", name.name));
        return Err(mistake.help(format!("fields belong to values; the size is `sizeof({ty})`")).into());
    };
    let typed = |atom| Number::typed(Node::constant(atom, span), scalar).into();
    let of_lanes = |scalar| Term::Value(Value::Type(Type::vector(scalar, ty.lanes()).unwrap_or(Type::Scalar(scalar))));
    Ok(match (&*name.name, scalar.format()) {
        ("bits", _) => Node::whole(scalar.bits(), span).into(),
        ("lanes", _) => Node::count(ty.lanes(), span).into(),
        ("min", _) => typed(extremes(scalar).0),
        ("max", _) => typed(extremes(scalar).1),
        ("scalar", _) => Term::Value(Value::Type(Type::Scalar(scalar))),
        ("signed", _) => of_lanes(scalar.signed()),
        ("unsigned", _) => of_lanes(scalar.unsigned()),
        ("epsilon", Some(format)) => typed(Atom::Real(format.epsilon())),
        ("min_normal", Some(format)) => typed(Atom::Real(format.min_normal())),
        ("min_subnormal", Some(format)) => typed(Atom::Real(format.min_subnormal())),
        (other, _) => {
            return Err(Diagnostic::error(name.span, format!("the type `{ty}` has no `{other}`"))
                .help("a type has `bits`, `min`, `max`, `lanes`, `scalar`, `signed` and `unsigned`")
                .help("a real type also has `epsilon`, `min_normal` and `min_subnormal`")
                .into());
        }
    })
}
