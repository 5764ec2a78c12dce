//! `object.name`, and the values of what drivers answer.

use std::sync::Arc;

use clt_api::{Answer, CType, Query};
use clt_driver::{Caller, failure, status_name, text_of, word_of};
use clt_eval::{Object, Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Ident;
use clt_value::{Array, Field, Scalar, Type};

use super::{declarations, given};
use crate::frame::Frame;
use crate::objects::{CallbackLog, Devices, Kind, Resource};

pub enum Member<'a> {
    OfCallback(Arc<CallbackLog>),
    Query(Arc<Resource>, &'a Query),
}

impl<'a> Member<'a> {
    pub fn find(frame: &'a Frame, object: Object, name: &Ident) -> Result<Self> {
        let (resource, api) = (frame.objects().get(object), &frame.case().api);
        let unknown = |owner: &str| Diagnostic::error(name.span, format!("{owner} has no `{}`", name.name));
        match &resource.kind {
            Kind::Callback(log) if log.members().contains(&&*name.name) => Ok(Self::OfCallback(log.clone())),
            Kind::Callback(log) => {
                Err(unknown("this callback").help(format!("it has: {}", log.members().join(", "))).into())
            }
            Kind::Handle(kind) => {
                let others = || api.members(kind).map(|query| &query.member);
                let query = api
                    .member(kind, &name.name)
                    .ok_or_else(|| unknown(&resource.noun()).suggest(&name.name, others()))?;
                let resource = declarations::usable(frame, object, name.span)?;
                given::require_answerable(frame, object, &query.constant).map(|()| Self::Query(resource, query))
            }
            _ => Err(unknown(&resource.noun()).help("index it first, as in `x[i].field`").into()),
        }
    }

    pub fn value(&self, frame: &Frame, caller: Option<&Caller>, name: &Ident) -> Result<Value> {
        match (self, caller) {
            (Self::OfCallback(log), Some(_)) => of_callback(frame, log, name),
            (Self::Query(resource, query), Some(caller)) => ask(frame, caller, resource, query, name),
            (Self::Query(_, Query { answer: Answer::One(CType::Handle(kind)), .. }), None) => {
                Ok(frame.objects().value(Resource::handle(kind, 0)))
            }
            (_, None) => Ok(Value::Unknown),
        }
    }
}

fn ask(frame: &Frame, caller: &Caller, resource: &Resource, query: &Query, name: &Ident) -> Result<Value> {
    let mut leading = vec![resource.raw];
    if caller.function(&query.function).parameters[1].ty.handle().is_some() {
        leading.push(match &resource.devices {
            Some(Devices::Listed(own)) if !own.is_empty() && !own.contains(&caller.device.id) => own[0],
            _ => caller.device.id,
        });
    }
    leading.push(query.value.into());
    let mut parts = match (caller.ask(&query.function, &leading, name.span), query.since) {
        (Err(Stop::Refused(..)), Some(since)) if since > caller.device.facts.version => {
            return Err(Stop::Skip(format!("{} needs OpenCL {since}", query.constant)));
        }
        (Err(Stop::Refused(status, _)), _) => {
            let title =
                format!("{} refused {} with {}", query.function, query.constant, status_name(&caller.api, status));
            return Err(Stop::Refused(status, Diagnostic::error(name.span, title)));
        }
        (answer, _) => answer?,
    };
    if frame.run().settings.guard && &*query.constant == "CL_MEM_SIZE" {
        // The driver counts the canary as a part of this memory, under whichever name.
        let all = frame.objects().all();
        let same = all.iter().filter(|other| other.holding.is_some() && other.holding == resource.holding);
        let canary = same.filter_map(|other| Some(other.view.as_ref()?.guard)).max().unwrap_or(0);
        parts = vec![(word_of(&parts[0]) as usize).wrapping_sub(canary).to_le_bytes().to_vec()];
    }
    Ok(answer_value(frame, Some(&query.answer), parts))
}

fn of_callback(frame: &Frame, log: &CallbackLog, name: &Ident) -> Result<Value> {
    let heard = log.heard();
    Ok(match &*name.name {
        "count" => Value::integer(heard.count.into()),
        _ if heard.count == 0 => {
            let silent = Diagnostic::error(name.span, format!("the callback `{}` was not called", log.name.name));
            return Err(failure(
                silent.help(format!("if it may come later, first `wait: {}.count > 0`", log.name.name)),
            ));
        }
        "order" => Value::integer(heard.order.into()),
        "status" => Value::integer((heard.arguments[1] as i32).into()),
        "object" => c_value(
            frame,
            &CType::Handle(log.kind.object_type().unwrap_or_default().into()),
            &heard.arguments[0].to_le_bytes(),
        ),
        "pointers" => {
            let pointer = CType::Pointer { to: Box::new(CType::Void), constant: false };
            Value::List(
                heard.arrays[0].bytes.chunks(pointer.size()).map(|entry| c_value(frame, &pointer, entry)).collect(),
            )
        }
        "args" => Value::Array(heard.arrays[0].clone()),
        _ => Value::List(heard.arrays[1..].iter().cloned().map(Value::Array).collect()),
    })
}

pub(crate) fn bytes_value(bytes: Vec<u8>) -> Value {
    Value::Array(Array { element: Type::Scalar(Scalar::UChar), dimensions: vec![bytes.len()], bytes: bytes.into() })
}

/// An answer's bytes as a value; just bytes if its type is unknown.
pub(crate) fn answer_value(frame: &Frame, answer: Option<&Answer>, parts: Vec<Vec<u8>>) -> Value {
    match answer {
        Some(Answer::Binaries) => Value::List(parts.into_iter().map(bytes_value).collect()),
        Some(Answer::Text) => Value::Text(text_of(&parts.concat()).into()),
        Some(Answer::One(ty)) if parts.concat().len() == ty.size() => c_value(frame, ty, &parts.concat()),
        Some(Answer::List(ty) | Answer::Array(ty, _)) => {
            Value::List(parts.concat().chunks_exact(ty.size()).map(|entry| c_value(frame, ty, entry)).collect())
        }
        Some(Answer::One(_)) | None => bytes_value(parts.concat()),
    }
}

pub(crate) fn c_value(frame: &Frame, ty: &CType, bytes: &[u8]) -> Value {
    let is_text = |field: &Field| field.element == Type::Scalar(Scalar::Char) && !field.dimensions.is_empty();
    let (objects, word) = (frame.objects(), word_of(bytes));
    match ty {
        CType::Number(_, name) if &**name == "cl_bool" => Value::flag(word as u32),
        CType::Number(scalar, _) => Value::decode(&Type::Scalar(*scalar), bytes),
        CType::Void | CType::Char => Value::decode(&Type::Scalar(Scalar::UChar), bytes),
        CType::Struct(layout) if layout.fields.iter().any(is_text) => {
            let value = |field: &Field| match &bytes[field.offset..] {
                rest if is_text(field) => Value::Text(text_of(&rest[..field.dimensions[0]]).into()),
                rest => Value::decode(&field.element, &rest[..field.element.size()]),
            };
            Value::record(layout.fields.iter().map(|field| (field.name.as_str().into(), value(field))).collect())
        }
        CType::Struct(layout) => Value::decode(&Type::Struct(layout.clone()), bytes),
        _ if word == 0 => Value::Null,
        CType::Handle(kind) => {
            objects.value(Resource { holding: objects.ledger.find(word), ..Resource::handle(kind, word) })
        }
        CType::Pointer { to, constant: true } if **to == CType::Char => {
            let text = frame.caller().and_then(|caller| caller.port.text(word));
            text.map_or(Value::Unknown, |text| Value::Text(text_of(&text.bytes()).into()))
        }
        CType::Pointer { .. } | CType::Callback(_) => objects.value(Resource::new(Kind::Pointer, word)),
    }
}
