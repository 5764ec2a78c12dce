//! `reference` steps: a function in Python or C fills `host` arrays.

use std::path::PathBuf;

use clt_eval::{Host, Object, Result, Value};
use clt_reference::{Argument, Language};
use clt_syntax::ast::{Expr, Invocation};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON, Scalar, Type};

use crate::expressions::{contents, declarations};
use crate::frame::Frame;
use crate::limits;
use crate::memory::whole;
use crate::objects::Kind;
use crate::poison::{holds, scalars_where};

/// What an array holds now, for a function that may leave parts of it alone. `None` if only a device could tell.
pub type Contents<'a> = &'a dyn Fn(Object, Span) -> Result<Option<Array>>;

/// Without a device, it finds the step's mistakes and calls nothing.
pub fn reference_step(frame: &Frame, call: &Invocation, contents: Contents) -> Result<()> {
    let file = frame.recover(file(frame))?.flatten();
    let (mut arguments, mut written) = (Vec::new(), Vec::new());
    for (number, clt_syntax::ast::Argument { name, value: expr }) in call.arguments.iter().enumerate() {
        if let Some(name) = name {
            return Err(Diagnostic::error(name.span, "a reference's arguments go by position")
                .help("remove the name")
                .into());
        }
        let value = frame.evaluate(|it| it.value(expr))?;
        arguments.push(match value {
            Value::Object(object) if matches!(frame.objects().get(object).kind, Kind::Host) => {
                let address = declarations::complete(frame, object)?.raw;
                let is_same = |(_, other, _): &&(usize, Object, Span)| frame.objects().get(*other).raw == address;
                let earlier = written.iter().find(is_same).map(|(number, ..)| *number);
                written.push((number, object, expr.span));
                match earlier.map(|number| &arguments[number]) {
                    Some(same) => Option::clone(same),
                    None => contents(object, expr.span)?.map(Argument::Writable),
                }
            }
            Value::Unknown => None,
            value => argument(frame, value, expr)?,
        });
    }
    if written.is_empty() && arguments.iter().all(Option::is_some) {
        let mistake = Diagnostic::error(call.span, "this reference is given no array to write its result into");
        return Err(mistake.help("declare one under `host`, and pass it").into());
    }
    let known = file.zip(arguments.into_iter().collect::<Option<Vec<_>>>()).filter(|_| frame.caller().is_some());
    let Some((file, mut arguments)) = known else {
        return written.into_iter().try_for_each(|(_, object, span)| contents::write(frame, object, &[], None, span));
    };
    let (name, before) = (call.function.as_name().unwrap_or_default(), arguments.clone());
    clt_reference::call(&file, name, &mut arguments, limits::REFERENCE_TIME).map_err(|fault| {
        let mistake = fault.remedy.into_iter().fold(Diagnostic::error(call.span, fault.message), Diagnostic::help);
        if fault.output.is_empty() { mistake } else { mistake.note(fault.output) }
    })?;
    if arguments == before {
        let warning = Diagnostic::warning(call.span, format!("`{name}` changed none of its arrays"));
        frame.run().findings.warn(warning.help("it must write into one; in Python, `want = ...` only binds the name"));
    }
    for (number, object, span) in written {
        if let Argument::Writable(array) = &arguments[number] {
            contents::write(frame, object, &whole(&array.dimensions), Some(array.clone()), span)?;
            watch_gaps(frame, name, array, span);
        }
    }
    Ok(())
}

/// The array is now its name's data, but what the function did not write is no expected value.
fn watch_gaps(frame: &Frame, function: &str, array: &Array, span: Span) {
    let poison = &frame.run().poison;
    poison.note_read((format!("{} result", frame.position()), span), array);
    // In a narrow type these bytes may well be a result.
    let is_gap = |scalar: Scalar, bytes: &[u8]| scalar.size() >= 4 && holds(bytes, POISON);
    if let Some(first) = scalars_where(array, std::slice::from_ref(&(0..array.bytes.len())), is_gap).first() {
        let mistake = Diagnostic::error(span, format!("`{function}` left a part of `{}` unwritten", frame.quote(span)));
        let first = format!("the first is element {}", first.start / array.element.size());
        poison.note_gap(mistake.note(first).help("write all of it, or expect only the part that it wrote"));
    }
}

fn file(frame: &Frame) -> Result<Option<PathBuf>> {
    let name = frame.case().reference_file.as_ref().expect("a spec with a `reference` is read only if it has the file");
    let Some(path) = frame.of_case().evaluate(|it| it.text(name))? else { return Ok(None) };
    if Language::of(path.as_ref()).is_none() {
        let mistake = Diagnostic::error(name.span, format!("`{path}` is neither Python nor C"));
        return Err(mistake.help("end its name in `.py` or `.c`").into());
    }
    frame.read_file(&path, name.span).map(|_| Some(frame.case().folder.join(path)))
}

fn argument(frame: &Frame, value: Value, expr: &Expr) -> Result<Option<Argument>> {
    if let Some((ty, bytes)) = value.typed_bytes() {
        return Ok(Some(Argument::Value(ty, bytes)));
    }
    Ok(Some(match value {
        Value::Object(object) if frame.shape(object).is_some() => {
            let data = frame.run().backend.host(frame).as_deref().unwrap_or(frame).data(object, expr.span)?;
            return Ok(if let Value::Array(array) = data { Some(Argument::Copied(array)) } else { None });
        }
        Value::Array(array) => {
            frame.run().poison.note_all_used(&array, expr.span);
            Argument::Copied(array)
        }
        Value::Bool(truth) => Argument::Truth(truth),
        Value::Text(text) => Argument::Text(text.to_string()),
        Value::Number(_) => match value.as_integer() {
            Some(number) => Argument::Integer(number.into()),
            None => {
                let bytes = frame.evaluate(|it| it.encode(&value, &Type::Scalar(Scalar::Double), expr.span))?;
                return Ok(bytes.map(|bytes| Argument::Real(f64::from_bits(clt_driver::word_of(&bytes)))));
            }
        },
        other => {
            let mistake = Diagnostic::error(expr.span, format!("a reference cannot take {}", other.describe(frame)));
            return Err(mistake.help("pass memory, an array from `let`, or a typed value such as `int(3)`").into());
        }
    }))
}
