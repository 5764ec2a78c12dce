//! `reference` steps: a function in Python or C fills `host` arrays.

use std::path::PathBuf;

use clt_eval::{Host, Object, Result, Value};
use clt_reference::{Argument, Language};
use clt_syntax::ast::{Expr, Invocation};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Scalar, Type};

use crate::expressions::{contents, declarations};
use crate::frame::Frame;
use crate::limits;
use crate::memory::whole;
use crate::objects::Kind;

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
                written.push((number, object, expr.span));
                declarations::complete(frame, object).and_then(|_| contents(object, expr.span))?.map(Argument::Writable)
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
    let name = call.function.as_name().unwrap_or_default();
    clt_reference::call(&file, name, &mut arguments, limits::REFERENCE_TIME).map_err(|fault| {
        let mistake = fault.remedy.into_iter().fold(Diagnostic::error(call.span, fault.message), Diagnostic::help);
        if fault.output.is_empty() { mistake } else { mistake.note(fault.output) }
    })?;
    for (number, object, span) in written {
        if let Argument::Writable(array) = &arguments[number] {
            contents::write(frame, object, &whole(&array.dimensions), Some(array.clone()), span)?;
        }
    }
    Ok(())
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
