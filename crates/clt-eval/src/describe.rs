//! Values as text: briefly for messages, and in full as OpenCL C.

use clt_syntax::{Diagnostic, Span};
use clt_value::{Format, Scalar, StructType};

use crate::node::Atom;
use crate::run::{Halt, Ran};
use crate::value::array_entries;
use crate::{Host, Number, Value, limits};

const SHOWN_ENTRIES: usize = 16;
const SHOWN_CHARACTERS: usize = 400;

pub(crate) fn atom(atom: Atom, scalar: Option<Scalar>) -> String {
    match atom {
        Atom::Bool(truth) => truth.to_string(),
        Atom::Integer(address) if scalar == Some(Scalar::Pointer) => format!("{address:#x}"),
        Atom::Integer(integer) => integer.to_string(),
        Atom::Real(real) => scalar.and_then(Scalar::format).unwrap_or(Format::Double).print(real),
    }
}

pub(crate) fn dimensions(dimensions: &[usize]) -> String {
    dimensions.iter().map(|length| format!("[{length}]")).collect()
}

pub(crate) fn value(value: &Value, host: &dyn Host) -> String {
    match value {
        Value::Unknown => "unknown".to_owned(),
        Value::Null => "NULL".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Text(text) => match text.char_indices().nth(SHOWN_CHARACTERS) {
            Some((end, _)) => format!("{:?}... ({} bytes)", &text[..end], text.len()),
            None => format!("{text:?}"),
        },
        Value::Type(ty) => ty.to_string(),
        Value::ArrayType(ty, lengths) => format!("{ty}{}", dimensions(lengths)),
        Value::List(items) => list(items.iter().cloned(), host),
        Value::Array(array) => list(array_entries(array), host),
        Value::Object(object) => host.describe(*object),
        Value::Address { base, offset } => format!("{} bytes into {}", offset, host.describe(*base)),
        Value::Number(number) => {
            let lanes = lanes(number, |lane| atom(lane, number.scalar));
            let name = number.ty().map(|ty| ty.to_string()).unwrap_or_default();
            if number.lanes.len() == 1 { lanes } else { format!("{name}({lanes})") }
        }
        Value::Struct(layout, bytes) => named(&layout.name, fields(layout, bytes), host),
        Value::Record(fields) => named("", fields.iter().map(|(name, field)| (&**name, field.clone())), host),
        Value::Flag(0) => "CL_FALSE".to_owned(),
        Value::Flag(1) => "CL_TRUE".to_owned(),
        Value::Flag(flag) => flag.to_string(),
        Value::Version(major, minor) => format!("{major}.{minor}"),
        Value::Range(start, end) => format!("{start}..{end}"),
    }
}

fn lanes(number: &Number, print: impl Fn(Atom) -> String) -> String {
    number.lanes.iter().filter_map(|lane| lane.atom()).map(print).collect::<Vec<_>>().join(", ")
}

fn list(items: impl ExactSizeIterator<Item = Value>, host: &dyn Host) -> String {
    let total = items.len();
    let mut length = 0;
    let has_room = |text: &String| {
        let had_room = length < SHOWN_CHARACTERS;
        length += text.len();
        had_room
    };
    let mut shown: Vec<String> =
        items.take(SHOWN_ENTRIES).map(|item| value(&item, host)).take_while(has_room).collect();
    if shown.len() < total {
        shown.push(format!("and {} more", total - shown.len()));
    }
    format!("[{}]", shown.join(", "))
}

fn fields<'a>(layout: &'a StructType, bytes: &'a [u8]) -> impl Iterator<Item = (&'a str, Value)> {
    let read = |field: &'a clt_value::Field| {
        (field.name.as_str(), Value::array_field(&field.element, &field.dimensions, &bytes[field.offset..]))
    };
    layout.fields.iter().map(read)
}

fn named<'a>(name: &str, fields: impl Iterator<Item = (&'a str, Value)>, host: &dyn Host) -> String {
    let fields: Vec<String> = fields.map(|(name, field)| format!("{name} = {}", value(&field, host))).collect();
    format!("{name}({})", fields.join(", "))
}

/// Appends what `${...}` gives for a value.
pub(crate) fn insert(inserted: &Value, host: &dyn Host, span: Span, out: &mut String) -> Ran<()> {
    match inserted {
        Value::Unknown => return Err(Halt::Unknown),
        Value::Text(text) if out.len() + text.len() > limits::TEXT_BYTES => return Err(too_long(span)),
        Value::Text(text) => out.push_str(text),
        Value::Flag(flag) => out.push_str(&flag.to_string()),
        Value::Number(number) => {
            let lanes = lanes(number, |lane| literal(lane, number.scalar));
            match number.ty().filter(|ty| ty.lanes() > 1) {
                Some(ty) => out.push_str(&format!("({ty})({lanes})")),
                None => out.push_str(&lanes),
            }
        }
        Value::List(items) => insert_all(items.iter().cloned(), host, span, out)?,
        Value::Array(array) => insert_all(array_entries(array), host, span, out)?,
        Value::Range(start, end) => insert_all((*start..*end).map(Value::integer), host, span, out)?,
        Value::Struct(layout, bytes) => {
            out.push('{');
            insert_all(fields(layout, bytes).map(|(_, field)| field), host, span, out)?;
            out.push('}');
        }
        Value::Object(object) if host.shape(*object).is_some() => insert(&host.data(*object, span)?, host, span, out)?,
        Value::Object(_) | Value::Address { .. } | Value::Record(_) => {
            let mistake = Diagnostic::error(span, format!("{} cannot be put into text", value(inserted, host)));
            return Err(mistake.help("insert a number, a text or a type, such as `${device.name}`").into());
        }
        Value::Null | Value::Bool(_) | Value::Type(_) | Value::ArrayType(..) | Value::Version(..) => {
            out.push_str(&value(inserted, host));
        }
    }
    if out.len() > limits::TEXT_BYTES { Err(too_long(span)) } else { Ok(()) }
}

fn too_long(span: Span) -> Halt {
    Diagnostic::error(span, format!("this text is longer than the limit of {} MiB", limits::TEXT_BYTES >> 20))
        .help("pass large data to the kernel in a buffer")
        .into()
}

/// Inner arrays get braces, as in a C initialiser.
fn insert_all(items: impl Iterator<Item = Value>, host: &dyn Host, span: Span, out: &mut String) -> Ran<()> {
    for (position, item) in items.enumerate() {
        let (open, close) = if matches!(item, Value::List(_) | Value::Array(_)) { ("{", "}") } else { ("", "") };
        out.push_str(if position == 0 { "" } else { ", " });
        out.push_str(open);
        insert(&item, host, span, out)?;
        out.push_str(close);
    }
    Ok(())
}

/// A half is written as the float that equals it, which needs no extension.
fn literal(lane: Atom, scalar: Option<Scalar>) -> String {
    let Atom::Real(real) = lane else { return atom(lane, scalar) };
    let sign = if real.is_sign_negative() { "-" } else { "" };
    match scalar {
        _ if real.is_nan() => "NAN".to_owned(),
        _ if real.is_infinite() => format!("{sign}INFINITY"),
        Some(Scalar::Half | Scalar::Float) => format!("{:?}f", real as f32),
        _ => format!("{real:?}"),
    }
}
