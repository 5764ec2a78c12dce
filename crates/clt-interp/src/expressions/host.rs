//! The evaluator's questions, answered.

use std::ops::Range;

use clt_driver::unjudged;
use clt_eval::{Capability, Function, Host, Object, Result, Shape, Surroundings, Value};
use clt_syntax::ast::{Argument, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;
use clt_value::image::{ImageFormat, Sampler};

use super::declarations::complete;
use super::functions::{FUNCTIONS, function};
use super::members::Member;
use super::{capability, contents, definitions, elsewhere, given, sampling};
use crate::frame::Frame;
use crate::objects::{Data, Kind};
use crate::scope::Origin;

impl Host for Frame {
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if let Some(value) = definitions::named(self, name, span)? {
            return Ok(Some(value));
        }
        let (api, versions) = (&self.case().api, &self.extension_versions());
        let constant = || api.constant_on(name, versions).map(Value::integer);
        let number_type = || api.number_type(name).map(|scalar| Value::Type(clt_value::Type::Scalar(scalar)));
        let c_struct =
            || api.c_struct_on(name, versions).map(|layout| Value::Type(clt_value::Type::Struct(layout.clone())));
        Ok(given::named(self, name, span)?.or_else(constant).or_else(number_type).or_else(c_struct))
    }

    fn lookup_in_case(&self, name: &str, span: Span) -> Result<Option<Value>> {
        self.of_case().lookup(name, span)
    }

    fn function(&self, name: &str) -> Option<Function> {
        self.case().function(name).map(|it| Function { parameters: it.parameters.clone(), body: it.body.clone() })
    }

    fn names(&self) -> Vec<String> {
        let api = &self.case().api;
        let fixed = definitions::names(self.case())
            .chain(self.case().functions.iter().map(|function| &*function.name.name))
            .chain(given::NAMES)
            .chain(FUNCTIONS)
            .chain(api.constant_names())
            .chain(api.struct_names());
        fixed.map(str::to_owned).chain(self.scope().names().map(|name| name.to_string())).collect()
    }

    fn knows(&self, name: &str) -> bool {
        let api = &self.case().api;
        let in_api = || api.constant(name).is_some() || api.number_type(name).is_some() || api.c_struct(name).is_some();
        definitions::is_named(self, name)
            || given::NAMES.iter().chain(&FUNCTIONS).copied().any(|known| known == name)
            || in_api()
    }

    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        function(self, name, arguments, span)
    }

    fn offers(&self, name: &str) -> bool {
        FUNCTIONS.contains(&name) || self.case().api.c_struct(name).is_some()
    }

    fn call_among(
        &self,
        name: &str,
        arguments: &[Argument],
        around: Surroundings,
        span: Span,
    ) -> Result<Option<Value>> {
        let frame = if around.is_in_body { self.of_case() } else { self.clone() };
        let names = around.names.into_iter().map(|(name, value)| (name, value, Origin::NONE));
        frame.with_names(names.collect(), || function(&frame, name, arguments, span))
    }

    fn has_on(&self, capability: Capability, object: Object, span: Span) -> Result<Value> {
        let caller = elsewhere::caller_on(self, &Value::Object(object), span)?;
        Ok(capability::has(self, caller.as_ref(), capability, span))
    }

    fn has(&self, capability: Capability, span: Span) -> Result<Value> {
        Ok(capability::has(self, self.caller(), capability, span))
    }

    fn member(&self, object: Object, name: &Ident) -> Result<Value> {
        self.note_read(Origin::ANSWER);
        Member::find(self, object, name).and_then(|member| member.value(self, self.caller(), name)).map_err(unjudged)
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        self.objects().get(object).view.as_ref().map(|view| view.shape.clone())
    }

    fn data(&self, object: Object, span: Span) -> Result<Value> {
        let resource = complete(self, object)?;
        self.note_read(Origin { declared: Some(span), ..Origin::NONE });
        match resource.view.as_ref().map(|view| &view.data) {
            Some(Data::Known(array)) => Ok(Value::Array(array.clone())),
            Some(Data::Unknown) => Ok(Value::Unknown),
            Some(Data::None) | None => {
                let name = self.quote(span);
                let mistake = Diagnostic::error(span, format!("`{name}` is read, but was given no data"))
                    .note("in an expression, a name is the data that the spec gave it")
                    .help(format!("declare it with `= data`, or write `result({name})` for what it holds now"));
                Err(mistake.into())
            }
        }
    }

    fn result(&self, object: Object, span: Span) -> Result<Value> {
        Ok(contents::read(self, object, None, span).map_err(unjudged)?.map_or(Value::Unknown, Value::Array))
    }

    fn may_be_unwritten(&self, array: &Array) -> bool {
        self.run().poison.reading_of(array).is_some()
    }

    fn used_poison(&self, array: &Array, bytes: Vec<Range<usize>>, span: Span) {
        self.run().poison.note_used(array, bytes, span);
    }

    fn image_format(&self, object: Object, span: Span) -> Result<Option<ImageFormat>> {
        sampling::image_format(self, object, span)
    }

    fn sampler(&self, object: Object, span: Span) -> Result<Option<Sampler>> {
        sampling::sampler(self, object, span)
    }

    fn address(&self, object: Object, span: Span) -> Result<Option<u64>> {
        self.note_read(Origin::ANSWER);
        let resource = complete(self, object)?;
        if !resource.is_pointer() {
            let title = format!("{} has no address", resource.noun());
            return Err(Diagnostic::error(span, title).help("`address` takes SVM, host or mapped memory").into());
        }
        Ok(self.caller().map(|_| resource.raw))
    }

    fn identity(&self, object: Object) -> Option<u64> {
        // Memory that cannot be made stays pending, and stops the case before its first step.
        let resource = complete(self, object).unwrap_or_else(|_| self.objects().get(object));
        self.caller().map(|_| resource.raw)
    }

    fn describe(&self, object: Object) -> String {
        let resource = self.objects().get(object);
        match resource.kind {
            Kind::Callback(_) | Kind::Local(_) | Kind::Deferred => resource.noun(),
            _ if self.caller().is_none() => resource.noun(),
            _ => format!("{} ({:#x})", resource.noun(), resource.raw),
        }
    }

    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>> {
        self.note_read(Origin::FILE);
        self.run().files.read(&self.locate(path), span).map_err(|error| {
            let mistake = Diagnostic::error(span, format!("cannot read `{path}`: {error}"));
            mistake.help("a path starts from the spec's own folder").into()
        })
    }

    fn warn(&self, warning: Diagnostic) {
        self.run().findings.doubt(warning);
    }

    fn warn_of_result(&self, warning: Diagnostic) {
        self.run().findings.warn(warning);
    }
}
