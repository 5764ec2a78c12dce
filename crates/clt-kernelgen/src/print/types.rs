//! Declarations and constants.

use std::collections::BTreeMap;

use clt_value::{Format, Scalar};

use super::listed;
use crate::tree::{Layout, Number, Record, Space, Type, integer};

/// With its space after it. The generic space is the one that has no qualifier.
pub fn qualifier(space: Space) -> &'static str {
    match space {
        Space::Private => "private ",
        Space::Local => "local ",
        Space::Global => "global ",
        Space::Constant => "constant ",
        Space::Generic => "",
    }
}

pub fn declaration(ty: &Type, name: &str) -> String {
    match ty {
        Type::Number(number) => format!("{number} {name}"),
        Type::Record(record) => format!("{} {name}", record_name(record)),
        Type::Array(element, length) => declaration(element, &format!("{name}[{length}]")),
        Type::Pointer(space, to) if to.is_pointer() => declaration(to, &format!("{}*{name}", qualifier(*space))),
        Type::Pointer(space, to) => format!("{}{}", qualifier(*space), declaration(to, &format!("*{name}"))),
    }
}

pub fn type_name(ty: &Type) -> String {
    declaration(ty, "").trim_end().to_owned()
}

pub fn record_name(record: &Record) -> String {
    format!("{}{}", if record.layout == Layout::Union { "U" } else { "S" }, record.number)
}

pub fn fields(record: &Record) -> String {
    let field = |(number, ty)| format!("{}; ", declaration(ty, &format!("f{number}")));
    format!("{{ {}}}", record.fields.iter().enumerate().map(field).collect::<String>())
}

/// The records in these types, each after those of its fields.
pub fn records<'a>(types: impl IntoIterator<Item = &'a Type>) -> impl Iterator<Item = &'a Record> {
    let mut all = BTreeMap::new();
    for ty in types {
        ty.each_part(&mut |part| {
            if let Type::Record(record) = part {
                all.insert(record.number, &**record);
            }
        });
    }
    all.into_values()
}

/// Without a type, as both C and specs read it.
pub fn digits(scalar: Scalar, bits: u64) -> String {
    match scalar.format() {
        None => integer(scalar, bits).to_string(),
        Some(Format::Double) => format!("{:?}", f64::from_bits(bits)),
        Some(format) => format!("{:?}", format.decode(bits) as f32),
    }
}

/// Of its own type, or of the one that this is promoted to.
fn promoted_literal(scalar: Scalar, bits: u64) -> String {
    let suffix = match scalar {
        Scalar::UInt => "u",
        Scalar::Long => "L",
        Scalar::ULong => "UL",
        Scalar::Half | Scalar::Float => "f",
        _ => "",
    };
    match scalar {
        Scalar::Int if bits == 1 << 31 => "INT_MIN".to_owned(),
        Scalar::Long if bits == 1 << 63 => "LONG_MIN".to_owned(),
        Scalar::UInt | Scalar::ULong if bits > 0xFFFF => format!("{bits:#x}{suffix}"),
        _ => digits(scalar, bits) + suffix,
    }
}

pub fn literal(number: Number, lanes: &[u64]) -> String {
    let one = |&bits: &u64| promoted_literal(number.scalar, bits);
    match lanes {
        [only] if number.scalar.size() >= 4 => one(only),
        [only] => format!("({number}){}", one(only)),
        _ if lanes.iter().all(|bits| *bits == lanes[0]) => format!("({number})({})", one(&lanes[0])),
        _ => format!("({number})({})", listed(lanes.iter().map(one))),
    }
}

/// Takes the scalars that it needs.
pub fn initialiser(ty: &Type, scalars: &mut dyn Iterator<Item = u64>) -> String {
    match ty {
        Type::Number(number) => literal(*number, &scalars.take(number.lanes).collect::<Vec<_>>()),
        _ => format!("{{{}}}", listed(ty.parts().into_iter().map(|part| initialiser(part, scalars)))),
    }
}
