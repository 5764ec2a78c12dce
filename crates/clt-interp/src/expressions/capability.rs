//! `has(...)`.

use clt_driver::{Caller, Facts};
use clt_eval::{Capability, Value};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use crate::frame::Frame;

const LANGUAGES: [&str; 9] = ["CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1", "CLC++", "CLC++1.0", "CLC++2021"];

pub(super) fn has(frame: &Frame, caller: Option<&Caller>, capability: Capability, span: Span) -> Value {
    let facts = caller.map(|caller| &caller.device.facts);
    let has = match capability {
        Capability::Type(ty) => facts.map(|facts| has_type(facts, ty)),
        Capability::Named(name) => {
            doubt(frame, name, span);
            facts.map(|facts| facts.has(name) || name == "SPIR-V" && facts.newest_spirv().is_some())
        }
    };
    has.map_or(Value::Unknown, Value::Bool)
}

/// A misspelt name would skip the case on every device.
fn doubt(frame: &Frame, name: &str, span: Span) {
    let is_khronos = name.starts_with("cl_khr_") || name.starts_with("__opencl_c_");
    let is_vendors = !is_khronos && ["cl_", "cles_", "SPIR-V"].iter().any(|prefix| name.starts_with(prefix));
    if frame.caller().is_some() || is_vendors || LANGUAGES.contains(&name) || clt_api::is_known_capability(name) {
        return;
    }
    let warning = Diagnostic::warning(span, format!("`{name}` is no known extension, feature, language or IL"));
    frame.run().findings.doubt(match Type::parse(name) {
        Some(_) => warning.help(format!("ask for a type without quotes: `has({name})`")),
        None => warning.suggest(name, clt_api::capability_names().chain(LANGUAGES)),
    });
}

fn has_type(facts: &Facts, ty: &Type) -> bool {
    match ty {
        Type::Struct(layout) => layout.fields.iter().all(|field| has_type(facts, &field.element)),
        Type::Scalar(scalar) | Type::Vector(scalar, _) => match scalar {
            Scalar::Half => facts.has("cl_khr_fp16"),
            Scalar::Double => facts.has("__opencl_c_fp64"),
            Scalar::Long | Scalar::ULong => facts.has("__opencl_c_int64"),
            _ => true,
        },
    }
}
