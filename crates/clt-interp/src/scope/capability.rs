//! `has(...)`.

use clt_eval::{Capability, Host, Result, Value};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use super::Scope;
use crate::driver::Facts;

const LANGUAGES: [&str; 9] = ["CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1", "CLC++", "CLC++1.0", "CLC++2021"];

impl Scope<'_> {
    pub(super) fn capability(&self, capability: Capability, span: Span) -> Result<Value> {
        let facts = self.run.caller().map(|caller| &caller.driver.facts);
        let has = match capability {
            Capability::Type(ty) => facts.map(|facts| has_type(facts, ty)),
            Capability::Named(name) => {
                self.doubt(name, span);
                facts.map(|facts| facts.has(name) || name == "SPIR-V" && facts.newest_spirv().is_some())
            }
        };
        self.fact(has.map_or(Value::Unknown, Value::Bool), || self.capability_in_c(&capability), span)
    }

    /// A misspelt name would skip the case on every device.
    fn doubt(&self, name: &str, span: Span) {
        let is_khronos = name.starts_with("cl_khr_") || name.starts_with("__opencl_c_");
        let is_vendors = !is_khronos && ["cl_", "cles_", "SPIR-V"].iter().any(|prefix| name.starts_with(prefix));
        if !self.is_checking() || is_vendors || LANGUAGES.contains(&name) || clt_api::is_known_capability(name) {
            return;
        }
        let warning = Diagnostic::warning(span, format!("`{name}` is no known extension, feature, language or IL"));
        self.warn(match Type::parse(name) {
            Some(_) => warning.help(format!("ask for a type without quotes: `has({name})`")),
            None => warning.suggest(name, clt_api::capability_names().chain(LANGUAGES)),
        });
    }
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
