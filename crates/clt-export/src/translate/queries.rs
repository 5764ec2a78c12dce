//! `object.name` and `has`: as C, and where the device at hand answers.

use clt_api::{Answer, CType, Callback, Version};
use clt_driver::Facts;
use clt_eval::{Capability, Object, Result};
use clt_interp::expressions::declarations::complete;
use clt_interp::objects::{Devices, Kind, Resource};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{BinaryOp, Ident};
use clt_value::{Scalar, Type};

use super::Translator;
use super::operators::joined;
use crate::c::text::string;
use crate::c::types;
use crate::symbol::{BYTES, Form, Item, Symbol};

/// The C that describes an answer to the helpers that check it.
pub fn answer_form(answer: Option<&Answer>) -> String {
    match answer {
        Some(Answer::Text) => "TEXT".to_owned(),
        Some(Answer::One(ty)) => format!("ARRAY_OF({}, 1)", types::spelled(ty)),
        Some(Answer::Array(ty, length)) => format!("ARRAY_OF({}, {length})", types::spelled(ty)),
        Some(Answer::List(ty)) => format!("ARRAY_OF({}, 0)", types::spelled(ty)),
        Some(Answer::Binaries) => "ARRAY_OF(void *, 0)".to_owned(),
        None => "ARRAY_OF(char, 0)".to_owned(),
    }
}

/// The value of an answer whose bytes are in this `byte_span`.
pub fn answer_symbol(answer: Option<&Answer>, bytes: String) -> Symbol {
    match answer {
        Some(Answer::Text) => Symbol::new(format!("as_text({bytes})"), Form::Text),
        Some(Answer::One(ty @ CType::Struct(_))) => Symbol::new(bytes, Form::of(ty)),
        Some(Answer::One(ty)) => Symbol::new(bytes, Form::Pointer).entry(&Item::C(ty.clone()), "0"),
        Some(Answer::List(ty) | Answer::Array(ty, _)) => Symbol::new(bytes, Form::List(Item::C(ty.clone()))),
        Some(Answer::Binaries) | None => Symbol::new(bytes, Form::List(BYTES)),
    }
}

impl Translator<'_> {
    pub(super) fn member_of_object(&mut self, object: Object, name: &Ident) -> Result<Symbol> {
        let resource = complete(&self.frame, object)?;
        let code = self.exporter.draft().places.code_of(resource.raw);
        match &resource.kind {
            Kind::Handle(kind) => self.query(&code, kind, &self.device_of(&resource), name),
            Kind::Callback(log) => callback_member(&code, &log.kind, &name.name).ok_or_else(|| self.refusal(name.span)),
            _ => Err(self.refusal(name.span)),
        }
    }

    /// For a query that is about one of an object's devices.
    fn device_of(&self, resource: &Resource) -> String {
        let draft = self.exporter.draft();
        let words = match &resource.devices {
            Some(Devices::Listed(all)) => &all[..],
            Some(Devices::Deferred(list)) => std::slice::from_ref(list),
            None => &[],
        };
        let devices: Vec<Symbol> = words.iter().filter_map(|word| draft.places.symbol(*word)).collect();
        let codes: Vec<&str> = devices.iter().map(|device| device.code.as_str()).collect();
        match &devices[..] {
            [list @ Symbol { form: Form::List(entry), .. }] => {
                format!("device_among((void *){}.data, {})", list.code, list.length(entry).bare())
            }
            _ if codes.is_empty() || codes.contains(&"device") => "device".to_owned(),
            [only] => only.code.clone(),
            _ => format!("device_among((cl_device_id[]){{{}}}, {})", codes.join(", "), codes.len()),
        }
    }

    pub(super) fn query(&mut self, object: &str, kind: &str, device: &str, name: &Ident) -> Result<Symbol> {
        let api = &self.frame.case().api;
        let query = api.member(kind, &name.name);
        let query = query.ok_or_else(|| Diagnostic::error(name.span, format!("a {kind} has no `{}`", name.name)))?;
        let getter = api.function(&query.function).expect("a member's getter is in the table");
        let callee = self.exporter.draft().callee(getter);
        let device = getter.parameters[1].ty.handle().map(|_| device);
        let asked = [Some(object), device, Some(&query.constant)].into_iter().flatten().collect::<Vec<_>>().join(", ");
        let symbol = match &query.answer {
            Answer::Binaries => Symbol::new(format!("binaries_of({object})"), Form::List(Item::Binary)),
            Answer::Text => Symbol::new(format!("TEXT_INFO({callee}, {asked})"), Form::Text),
            Answer::One(ty) if !matches!(ty, CType::Struct(_)) => {
                Symbol::new(format!("INFO({}, {callee}, {asked})", types::spelled(ty)), Form::of(ty))
            }
            answer => answer_symbol(Some(answer), format!("ASK({}, {callee}, {asked})", answer_form(Some(answer)))),
        };
        let version = self.exporter.real.device.facts.version;
        Ok(match query.since.filter(|since| *since > version) {
            Some(since) => {
                let is_answered = format!("{callee}({asked}, 0, NULL, &(size_t){{0}}) == CL_SUCCESS");
                let code = format!("(REQUIRE(opencl_version() >= {since} || {is_answered}), {})", symbol.code);
                Symbol::new(code, symbol.form)
            }
            None => symbol,
        })
    }
}

fn callback_member(log: &str, kind: &Callback, member: &str) -> Option<Symbol> {
    let latest = |field| format!("LATEST({log})->{field}");
    let object = match kind {
        Callback::Object(kind) => kind.clone(),
        Callback::Event => "cl_event".into(),
        _ => "cl_command_queue".into(),
    };
    Some(match member {
        "count" => Symbol::new(format!("{log}.count"), Form::Integer(Some(Scalar::Long))),
        "order" => Symbol::new(latest("order"), Form::Integer(Some(Scalar::Long))),
        "status" => Symbol::new(latest("event_status"), Form::Integer(Some(Scalar::Int))),
        "object" => {
            let form = Form::Handle(object);
            Symbol::grouped(format!("({}){}", form.c_type(), latest("object")), form)
        }
        "pointers" => Symbol::new(
            format!("((struct byte_span){{(void *){}, {log}.pointer_count * sizeof(void *)}})", latest("pointers")),
            Form::List(Item::Element(Type::Scalar(Scalar::Pointer), Vec::new())),
        ),
        _ => return None,
    })
}

pub fn capability_in_c(facts: &Facts, capability: &Capability) -> Symbol {
    let name = match capability {
        Capability::Named(name) => *name,
        Capability::Type(ty) => {
            let has = |scalars: &[Scalar]| ty.leaves().iter().any(|leaf| scalars.contains(&leaf.scalar));
            let needs = [
                ("cl_khr_fp16", has(&[Scalar::Half])),
                ("__opencl_c_fp64", has(&[Scalar::Double])),
                ("__opencl_c_int64", has(&[Scalar::Long, Scalar::ULong])),
            ];
            let needed = needs.iter().filter(|(_, is_needed)| *is_needed);
            let truths: Vec<_> = needed.map(|(name, _)| capability_in_c(facts, &Capability::Named(name))).collect();
            return joined(&truths, BinaryOp::And);
        }
    };
    let (quoted, cxx) = (string(name), "has_extension(\"cl_ext_cxx_for_opencl\")");
    let info = |ty, query| format!("INFO({ty}, clGetDeviceInfo, device, CL_DEVICE_{query})");
    let grouped = |code: String| Symbol::grouped(code, Form::Truth);
    match (name, name.as_bytes()) {
        ("__opencl_c_images", _) => grouped(format!("{} != 0", info("cl_bool", "IMAGE_SUPPORT"))),
        ("__opencl_c_fp64", _) => Symbol::truth("has_extension(\"cl_khr_fp64\")"),
        ("__opencl_c_int64", _) => Symbol::truth("has_long()"),
        ("CLC++" | "CLC++1.0", _) => Symbol::truth(cxx),
        ("CLC++2021", _) => {
            grouped(format!("{cxx} && {} >> 22 > 1", info("cl_uint", "CXX_FOR_OPENCL_NUMERIC_VERSION_EXT")))
        }
        ("SPIR-V", _) => grouped("strstr(intermediate_languages(), \"SPIR-V_\") != NULL".into()),
        (_, [b'C', b'L', major @ b'0'..=b'9', b'.', minor @ b'0'..=b'9']) => {
            Symbol::truth(format!("has_opencl_c({}, {})", major - b'0', minor - b'0'))
        }
        _ if name.starts_with("SPIR-V") => Symbol::truth(format!("has_word(intermediate_languages(), {quoted})")),
        _ if name.starts_with("__opencl_c_") => match facts.version < Version(3, 0) && facts.has(name) {
            true => grouped(format!("opencl_version() < 3.0 || has_feature({quoted})")),
            false => grouped(format!("opencl_version() >= 3.0 && has_feature({quoted})")),
        },
        _ => Symbol::truth(format!("has_extension({quoted})")),
    }
}
