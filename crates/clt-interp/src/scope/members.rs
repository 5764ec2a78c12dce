//! `object.name`, and the values of what drivers answer.

use clt_api::{Answer, CType, Query};
use clt_eval::{Object, Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Ident;
use clt_value::{Array, Field, Scalar, Type};

use super::Scope;
use crate::driver::{Caller, entry_size, status_name, text_of, word_of};
use crate::state::{Kind, Thing, lock};

impl Scope<'_> {
    pub(super) fn member_of(&self, object: Object, name: &Ident) -> Result<Value> {
        let thing = self.run.thing(object);
        let unknown = || Diagnostic::error(name.span, format!("{} has no `{}`", thing.noun(), name.name));
        let kind = match &thing.kind {
            Kind::Callback(log) => return self.callback_member(log, name),
            Kind::Handle(kind) => kind,
            _ => return Err(unknown().help("index it first, as in `x[i].field`").into()),
        };
        let api = &self.run.case.api;
        let query = api
            .member(kind, &name.name)
            .ok_or_else(|| unknown().suggest(&name.name, api.members(kind).map(|query| &query.member)))?;
        let thing = self.usable(object, name.span)?;
        self.refuse_if_rerouted(object, &query.constant)?;
        match (self.run.caller(), &query.answer) {
            (Some(caller), _) if caller.exporter.is_some() => self.exported_query(caller, object, query, name),
            (Some(caller), _) => self.query(caller, &thing, query, name),
            (None, Answer::One(CType::Handle(kind))) => Ok(Value::Object(self.run.add(Thing::handle(kind, 0)))),
            (None, _) => Ok(Value::Unknown),
        }
    }

    pub fn query(&self, caller: &Caller, thing: &Thing, query: &Query, name: &Ident) -> Result<Value> {
        let mut leading = vec![thing.raw];
        if matches!(&caller.function(&query.function).parameters[1].ty, CType::Handle(_)) {
            let given = caller.driver.device;
            let own =
                thing.devices.as_ref().filter(|devices| !devices.contains(&given)).and_then(|devices| devices.first());
            leading.push(*own.unwrap_or(&given));
        }
        leading.push(query.value.into());
        let mut parts = match (caller.ask(&query.function, &leading, name.span), query.since) {
            (Err(Stop::Refused(..)), Some(since)) if since > caller.driver.facts.version => {
                return Err(Stop::Skip(format!("{} needs OpenCL {since}", query.constant)));
            }
            (Err(Stop::Refused(status, _)), _) => {
                let title =
                    format!("{} refused {} with {}", query.function, query.constant, status_name(caller.api, status));
                return Err(Stop::Refused(status, Diagnostic::error(name.span, title)));
            }
            (answer, _) => answer?,
        };
        if self.run.settings.guard && &*query.constant == "CL_MEM_SIZE" {
            parts = vec![(word_of(&parts[0]) as usize).wrapping_sub(self.guard_of(thing)).to_le_bytes().to_vec()];
        }
        Ok(self.answer_value(Some(&query.answer), parts))
    }

    /// An answer's bytes as a value; just bytes if its type is unknown.
    pub fn answer_value(&self, answer: Option<&Answer>, parts: Vec<Vec<u8>>) -> Value {
        let raw = |bytes: Vec<u8>| {
            Value::Array(Array {
                element: Type::Scalar(Scalar::UChar),
                dimensions: vec![bytes.len()],
                bytes: bytes.into(),
            })
        };
        match answer {
            Some(Answer::Binaries) => Value::List(parts.into_iter().map(raw).collect()),
            Some(Answer::Text) => Value::Text(text_of(&parts.concat()).into()),
            Some(Answer::One(ty)) if parts.concat().len() == entry_size(ty) => self.c_value(ty, &parts.concat()),
            Some(Answer::List(ty) | Answer::Array(ty, _)) => {
                Value::List(parts.concat().chunks_exact(entry_size(ty)).map(|entry| self.c_value(ty, entry)).collect())
            }
            Some(Answer::One(_)) | None => raw(parts.concat()),
        }
    }

    pub fn c_value(&self, ty: &CType, bytes: &[u8]) -> Value {
        let is_text = |field: &Field| field.element == Type::Scalar(Scalar::Char) && !field.dimensions.is_empty();
        match ty {
            CType::Number(_, name) if &**name == "cl_bool" => Value::flag(word_of(bytes) as u32),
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
            _ if word_of(bytes) == 0 => Value::Null,
            CType::Handle(kind) => {
                let life = lock(&self.run.ledger).find(word_of(bytes));
                Value::Object(self.run.add(Thing { life, ..Thing::handle(kind, word_of(bytes)) }))
            }
            CType::Pointer { to, constant: true } if **to == CType::Char => {
                Value::Text(text_of(&clt_opencl::read_text(word_of(bytes))).into())
            }
            CType::Pointer { .. } | CType::Callback(_) => {
                Value::Object(self.run.add(Thing::new(Kind::Pointer, word_of(bytes))))
            }
        }
    }
}
