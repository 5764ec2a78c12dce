//! The functions of expressions that make objects or C structs.

use std::sync::Arc;

use clt_api::CType;
use clt_driver::{Arg, Intent};
use clt_eval::{Result, Stop, Value};
use clt_syntax::ast::{Argument, Declaration, Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, StructType, Type};

use super::declarations::usable;
use super::elsewhere;
use super::marshal::marshal;
use super::members::bytes_value;
use super::sampling::make_sampler;
use crate::frame::Frame;
use crate::objects::{Kind, Resource, View};
use crate::program::spirv;

pub const FUNCTIONS: [&str; 8] =
    ["local", "sampler", "spirv", "view", "other_device", "new_context", "queue_of", "program_of"];

pub(super) fn function(frame: &Frame, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
    let usage = |example: &str| -> Stop {
        Diagnostic::error(span, format!("wrong arguments for `{name}`")).help(format!("write, say, `{example}`")).into()
    };
    let values: Vec<&Expr> = arguments.iter().map(|argument| &argument.value).collect();
    Ok(Some(match (name, &values[..]) {
        ("local", [ty]) => match frame.value(ty)? {
            Value::Unknown => Value::Unknown,
            ty => {
                let size = ty.array_type_size().ok_or_else(|| usage("local(float[64])"))?;
                Value::Object(frame.objects().add(Resource::new(Kind::Local(size), 0)))
            }
        },
        ("local", _) => return Err(usage("local(float[64])")),
        ("sampler", &[normalized, addressing, filter]) => sampler(frame, [normalized, addressing, filter], span)?,
        ("sampler", _) => return Err(usage("sampler(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)")),
        ("spirv", [_] | [_, _]) => spirv_of(frame, &values, span)?,
        ("spirv", _) => return Err(usage("spirv(source, \"-cl-std=CL2.0\")")),
        ("view", [memory, ty]) => view(frame, memory, ty)?,
        ("view", _) => return Err(usage("view(pointer, float[64])")),
        ("other_device", []) => elsewhere::other_device(frame, span)?,
        ("other_device", _) => return Err(usage("other_device()")),
        ("new_context", [device]) => elsewhere::new_context(frame, device)?,
        ("new_context", _) => return Err(usage("new_context(other_device())")),
        ("queue_of", [context]) => elsewhere::queue_of(frame, context)?,
        ("program_of", [context]) => elsewhere::program_of(frame, context)?,
        ("queue_of" | "program_of", _) => return Err(usage(&format!("{name}(context)"))),
        _ => match frame.case().api.c_struct_on(name, &frame.extension_versions()) {
            Some(layout) => c_struct(frame, layout, arguments)?,
            None => return Ok(None),
        },
    }))
}

fn sampler(frame: &Frame, settings: [&Expr; 3], span: Span) -> Result<Value> {
    let parameters = &frame.case().api.function("clCreateSampler").expect("a core function").parameters[1..];
    let mut arguments = [Arg::NULL, Arg::NULL, Arg::NULL];
    for ((setting, parameter), argument) in settings.into_iter().zip(parameters).zip(&mut arguments) {
        *argument = marshal(frame, &frame.value(setting)?, &parameter.ty, setting.span)?;
    }
    make_sampler(frame, &frame.run().target, arguments, span)
}

fn spirv_of(frame: &Frame, arguments: &[&Expr], span: Span) -> Result<Value> {
    let mut texts = Vec::new();
    for argument in arguments {
        match frame.value(argument)? {
            Value::Text(text) => texts.push(text),
            Value::Unknown => return Ok(Value::Unknown),
            _ => return Err(Diagnostic::error(argument.span, "`spirv` takes a source and options, as text").into()),
        }
    }
    let Some(caller) = frame.caller() else { return Ok(Value::Unknown) };
    let options = texts.get(1).map_or("", |options| options);
    match spirv::translate(&caller.device.facts, texts[0].as_bytes(), options, span)? {
        Ok(module) => Ok(bytes_value(module)),
        Err(log) if frame.run().backend.compiles(texts[0].as_bytes(), options, span) => Err(spirv::not_carried(&log)),
        Err(log) => Err(Diagnostic::error(span, "this source does not compile to SPIR-V").note(log).into()),
    }
}

/// The same memory with other elements, for what a call made.
fn view(frame: &Frame, memory: &Expr, ty: &Expr) -> Result<Value> {
    let mut declaration =
        Declaration { element: ty.clone(), dimensions: Vec::new(), data: None, with: Vec::new(), span: ty.span };
    while let ExprKind::Index(element, length) = declaration.element.kind.clone() {
        declaration.dimensions.insert(0, Expr::clone(&length));
        declaration.element = Expr::clone(&element);
    }
    if declaration.dimensions.is_empty() {
        return Err(Diagnostic::error(ty.span, "expected an array type").help("write, say, `float[64]`").into());
    }
    let mut view = View::new(frame.evaluate(|it| it.shape(&declaration))?, 0);
    let mut resource = match frame.value(memory)? {
        Value::Unknown => return Ok(Value::Unknown),
        Value::Object(object) => Some(Resource::clone(&*usable(frame, object, memory.span)?)),
        _ => None,
    }
    .filter(|resource| resource.view.as_ref().map_or(resource.is_pointer(), |view| view.image.is_none()))
    .ok_or_else(|| Diagnostic::error(memory.span, "`view` takes a buffer or a pointer"))?;
    if let Some(old) = &resource.view {
        if let (Some(has), Some(needs)) = (old.size(), view.size())
            && needs > has
        {
            return Err(
                Diagnostic::error(ty.span, format!("this takes {needs} bytes, but the memory has {has}")).into()
            );
        }
        view.flags = old.flags;
    }
    resource.view = Some(view);
    Ok(Value::Object(frame.objects().add(resource)))
}

/// A list or a typed value is passed by address, as it is for a parameter.
fn address_for_field(frame: &Frame, data: &Value, ty: Option<&CType>, span: Span) -> Result<Value> {
    let any = CType::Pointer { to: Box::new(CType::Void), constant: true };
    let passed = marshal(frame, data, ty.filter(|ty| ty.pointee().is_some()).unwrap_or(&any), span)?;
    let Some(caller) = frame.caller().filter(|_| passed.is_known()) else { return Ok(Value::Unknown) };
    caller.port.announce(Intent::FieldData(&passed), span)?;
    let address = Value::decode(&Type::Scalar(Scalar::Pointer), &passed.word.to_le_bytes());
    frame.objects().keep([passed]);
    Ok(address)
}

/// Fields that are left out are zero.
fn c_struct(frame: &Frame, layout: &Arc<StructType>, arguments: &[Argument]) -> Result<Value> {
    let mut bytes = Some(vec![0; layout.size]);
    for (position, Argument { name, value }) in arguments.iter().enumerate() {
        let names = || layout.fields.iter().map(|field| &field.name);
        let field = match name {
            Some(name) => layout.fields.iter().find(|field| *field.name == *name.name).ok_or_else(|| {
                let title = format!("`{}` has no field `{}`", layout.name, name.name);
                Diagnostic::error(name.span, title).suggest(&name.name, names())
            }),
            None => layout.fields.get(position).ok_or_else(|| {
                Diagnostic::error(value.span, format!("`{}` has only {} fields", layout.name, names().len()))
            }),
        }?;
        let mut given = frame.value(value)?;
        let is_data = matches!(given, Value::List(_) | Value::Array(_) | Value::Text(_) | Value::Struct(..))
            || given.typed_bytes().is_some_and(|(ty, _)| ty != Type::Scalar(Scalar::Pointer));
        if is_data && field.element == Type::Scalar(Scalar::Pointer) && field.dimensions.is_empty() {
            given = address_for_field(frame, &given, frame.case().api.field_type(layout, &field.name), value.span)?;
        }
        let entries = given.elements().filter(|_| !field.dimensions.is_empty()).unwrap_or_else(|| vec![given]);
        let room = field.dimensions.iter().product();
        if entries.len() > room {
            return Err(Diagnostic::error(value.span, format!("`{}` has only {room} entries", field.name)).into());
        }
        for (index, entry) in entries.iter().enumerate() {
            match (frame.evaluate(|it| it.encode(entry, &field.element, value.span))?, &mut bytes) {
                (Some(part), Some(bytes)) => {
                    bytes[field.offset + index * part.len()..][..part.len()].copy_from_slice(&part);
                }
                _ => bytes = None,
            }
        }
    }
    Ok(bytes.map_or(Value::Unknown, |bytes| Value::decode(&Type::Struct(layout.clone()), &bytes)))
}
