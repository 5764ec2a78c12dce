//! Values into C.

use clt_api::CType;
use clt_driver::{Arg, Word, word_of};
use clt_eval::{Object, Result, Stop, Value};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use super::declarations::complete;
use crate::frame::{Frame, Slot};
use crate::objects::{Kind, View};

pub fn marshal(frame: &Frame, value: &Value, ty: &CType, span: Span) -> Result<Arg> {
    let wrong =
        || -> Stop { Diagnostic::error(span, format!("expected a {ty}, found {}", value.describe(frame))).into() };
    if let Some(argument) = frame.run().backend.deferred_argument(frame, value, Slot::Parameter(ty)) {
        return Ok(argument);
    }
    match (ty, value) {
        (_, Value::Unknown) => Ok(Arg::UNKNOWN),
        (CType::Number(scalar, _), _) if scalar.is_real() => {
            let bytes = frame.evaluate(|it| it.encode(value, &Type::Scalar(*scalar), span))?;
            Ok(bytes.map_or(Arg::UNKNOWN, |bytes| word_of(&bytes).into()))
        }
        (_, Value::Null) => Ok(Arg::NULL),
        (CType::Number(..), Value::Bool(truth)) => Ok(Word::from(*truth).into()),
        // A property list holds handles among its numbers.
        (CType::Number(..), Value::Object(object)) if ty.size() == size_of::<usize>() && is_property(ty) => {
            object_argument(frame, *object)
        }
        (CType::Handle(_), Value::Object(object)) => object_argument(frame, *object),
        (CType::Number(..) | CType::Handle(_) | CType::Char, _) => {
            let (number, bits) = (value.as_integer().ok_or_else(wrong)?, 8 * ty.size());
            if !(-(1 << (bits - 1))..1 << bits).contains(&number) {
                return Err(Diagnostic::error(span, format!("{number} does not fit a {ty}")).into());
            }
            Ok(((number & ((1 << bits) - 1)) as Word).into())
        }
        (CType::Pointer { to, .. }, _) => by_address(frame, value, to, span),
        (CType::Callback(_), _) => {
            Err(Diagnostic::error(span, "expected a callback").help("`&name` records its calls under that name").into())
        }
        (CType::Void | CType::Struct(_), _) => Err(wrong()),
    }
}

fn is_property(ty: &CType) -> bool {
    matches!(ty, CType::Number(_, name) if name.contains("propert") || name.contains("intptr"))
}

pub fn object_argument(frame: &Frame, object: Object) -> Result<Arg> {
    Ok(Arg { word: complete(frame, object)?.raw, object: Some(object), ..Arg::NULL })
}

/// The argument for host, SVM or mapped memory, or an address in it; `None` for other values.
fn pointer(frame: &Frame, value: &Value) -> Result<Option<Arg>> {
    let (object, offset) = match *value {
        Value::Object(object) => (object, 0),
        Value::Address { base, offset } => (base, offset),
        _ => return Ok(None),
    };
    let resource = complete(frame, object)?;
    let room = resource.view.as_ref().and_then(View::size).map(|size| size.saturating_sub(offset as usize));
    let word = if resource.raw == 0 { 0 } else { resource.raw + offset };
    let region = || frame.run().target.region(&resource).map(|all| all.after(offset as usize));
    let argument = || room.map_or(word.into(), |room| Arg::memory(word, room, region()));
    Ok(resource.is_pointer().then(|| Arg { object: Some(object), ..argument() }))
}

fn by_address(frame: &Frame, value: &Value, to: &CType, span: Span) -> Result<Arg> {
    let takes_bytes = matches!(to, CType::Void | CType::Char | CType::Number(Scalar::UChar, _));
    if let Some(pointer) = pointer(frame, value)?.filter(|_| !matches!(to, CType::Pointer { .. })) {
        return Ok(pointer);
    }
    let entries = match value {
        Value::Text(text) if takes_bytes => return Ok(Arg::text(text.as_bytes())),
        Value::Array(array) if takes_bytes => return Ok(Arg::bytes(&array.bytes, Some(array.element.clone()))),
        // One binary stands for a list of one.
        Value::Array(_) if matches!(to, CType::Pointer { .. }) => vec![value.clone()],
        _ => value.elements().unwrap_or_else(|| vec![value.clone()]),
    };
    if !matches!(to, CType::Void | CType::Struct(_)) {
        let entries = entries.iter().map(|entry| marshal(frame, entry, to, span));
        return Ok(Arg::list(entries.collect::<Result<_>>()?, to.size()));
    }
    if !entries.is_empty()
        && entries.iter().all(|entry| matches!(entry, Value::Object(_) | Value::Address { .. } | Value::Null))
    {
        let entry = |entry: &Value| match (pointer(frame, entry)?, entry) {
            (Some(pointer), _) => Ok(pointer),
            (None, Value::Object(object)) => object_argument(frame, *object),
            _ => Ok(Arg::NULL),
        };
        return Ok(Arg::words(entries.iter().map(entry).collect::<Result<Vec<_>>>()?));
    }
    let (mut bytes, mut element) = (Vec::new(), None);
    for entry in &entries {
        match (entry.typed_bytes(), to) {
            _ if matches!(entry, Value::Unknown) => return Ok(Arg::UNKNOWN),
            (Some((ty, part)), _)
                if *to == CType::Void
                    || matches!((&ty, to), (Type::Struct(a), CType::Struct(b)) if a.size == b.size) =>
            {
                bytes.extend(part);
                element = Some(ty);
            }
            (_, CType::Struct(layout)) => {
                let mistake = Diagnostic::error(span, format!("expected a {to}, found {}", entry.describe(frame)));
                return Err(mistake
                    .help(format!("build one by name: `{}({} = ...)`", layout.name, layout.fields[0].name))
                    .into());
            }
            _ => return Err(untyped(frame, entry, span)),
        }
    }
    Ok(Arg::bytes(&bytes, element))
}

/// What `clSetKernelArg` is to get; its size is the argument's.
pub fn kernel_argument(frame: &Frame, value: &Value, span: Span) -> Result<Arg> {
    if let Some(argument) = frame.run().backend.deferred_argument(frame, value, Slot::KernelArgument) {
        return Ok(argument);
    }
    match value {
        Value::Unknown => return Ok(Arg::UNKNOWN),
        Value::Null => return Ok(Arg::nothing(size_of::<usize>())),
        Value::Object(object) => match frame.objects().get(*object).kind {
            Kind::Local(size) => return Ok(Arg { object: Some(*object), ..Arg::nothing(size) }),
            Kind::Handle(_) => return Ok(Arg::words([object_argument(frame, *object)?])),
            _ => {}
        },
        _ => {}
    }
    match (pointer(frame, value)?, value.typed_bytes()) {
        (Some(pointer), _) => Ok(pointer),
        (None, Some((ty, bytes))) => Ok(Arg::bytes(&bytes, Some(ty))),
        (None, None) => Err(untyped(frame, value, span)),
    }
}

fn untyped(frame: &Frame, value: &Value, span: Span) -> Stop {
    let written = frame.quote(span);
    let mistake = Diagnostic::error(span, format!("`{written}` has no type, so its size is unknown"));
    match value {
        Value::List(_) | Value::Array(_) => {
            mistake.help("declare an array under `buffers`, or build a vector: `int2(1, 2)`")
        }
        Value::Text(_) | Value::Type(_) | Value::Object(_) => {
            mistake.help("pass a memory object, a typed value such as `int(3)`, `local(...)`, `sampler(...)` or `NULL`")
        }
        _ => mistake.help(format!("say which the kernel takes: `int({written})`, `float({written})`, ...")),
    }
    .into()
}
