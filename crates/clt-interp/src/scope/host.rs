//! The evaluator's questions, answered.

use std::ops::Range;

use clt_eval::{Capability, Host, Object, Result, Shape, Value};
use clt_syntax::ast::{Argument, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use super::functions::FUNCTIONS;
use super::{Origin, Scope, given::GIVEN};
use crate::driver::unjudged;
use crate::state::{Data, Kind, lock};

impl Host for Scope<'_> {
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if let Some(value) = self.bound(name) {
            return self.foreseen(value, span).map(Some);
        }
        if let Some(value) = self.defined(name, span)? {
            return self.foreseen(value, span).map(Some);
        }
        let api = &self.run.case.api;
        let constant = || api.constant(name).map(Value::integer);
        let number_type = || api.number_type(name).map(|scalar| Value::Type(clt_value::Type::Scalar(scalar)));
        let c_struct = || api.c_struct(name).map(|layout| Value::Type(clt_value::Type::Struct(layout.clone())));
        Ok(self.given_named(name, span)?.or_else(constant).or_else(number_type).or_else(c_struct))
    }

    fn names(&self) -> Vec<String> {
        let api = &self.run.case.api;
        let fixed =
            self.defined_names().chain(GIVEN).chain(FUNCTIONS).chain(api.constant_names()).chain(api.struct_names());
        fixed.map(str::to_owned).chain(self.bindings.borrow().iter().map(|(name, ..)| name.to_string())).collect()
    }

    fn knows(&self, name: &str) -> bool {
        let api = &self.run.case.api;
        let in_api = || api.constant(name).is_some() || api.number_type(name).is_some() || api.c_struct(name).is_some();
        self.bound(name).is_some()
            || self.defined_names().chain(GIVEN).chain(FUNCTIONS).any(|known| known == name)
            || in_api()
    }

    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        self.function(name, arguments, span)
    }

    fn has(&self, capability: Capability, span: Span) -> Result<Value> {
        self.capability(capability, span)
    }

    fn member(&self, object: Object, name: &Ident) -> Result<Value> {
        self.note_read(Origin::ANSWER);
        self.member_of(object, name).map_err(unjudged)
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        self.run.thing(object).view.as_ref().map(|view| view.shape.clone())
    }

    fn data(&self, object: Object, span: Span) -> Result<Value> {
        let thing = self.complete(object)?;
        self.note_read(Origin { declared: Some(span), ..Origin::NONE });
        self.note_data_read(object);
        match thing.view.as_ref().map(|view| &view.data) {
            Some(Data::Known(array)) => Ok(Value::Array(array.clone())),
            Some(Data::Unknown) => self.foreseen(Value::Unknown, span),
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
        if self.exporter().is_some() {
            return self.left_to_program(span);
        }
        Ok(self.read(object, None, span).map_err(unjudged)?.map_or(Value::Unknown, Value::Array))
    }

    fn may_be_unwritten(&self, array: &Array) -> bool {
        self.run.poison.reading_of(array).is_some()
    }

    fn used_poison(&self, array: &Array, bytes: Vec<Range<usize>>, span: Span) {
        self.run.poison.note_used(array, bytes, span);
    }

    fn address(&self, object: Object, span: Span) -> Result<Option<u64>> {
        self.note_read(Origin::ANSWER);
        let thing = self.complete(object)?;
        if !thing.is_pointer() {
            let title = format!("{} has no address", thing.noun());
            return Err(Diagnostic::error(span, title).help("`address` takes SVM, host or mapped memory").into());
        }
        Ok(self.foreseen_address(thing.raw))
    }

    fn identity(&self, object: Object) -> Option<u64> {
        // Memory that cannot be made stays pending, and stops the case before its first step.
        let thing = self.complete(object).unwrap_or_else(|_| self.run.thing(object));
        self.foreseen_address(thing.raw)
    }

    fn describe(&self, object: Object) -> String {
        let thing = self.run.thing(object);
        match thing.kind {
            Kind::Callback(_) | Kind::Local(_) => thing.noun(),
            _ if self.is_checking() => thing.noun(),
            _ => format!("{} ({:#x})", thing.noun(), thing.raw),
        }
    }

    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>> {
        self.note_read(Origin::FILE);
        self.run.files.read(&self.run.case.folder.join(path), span).map_err(|error| {
            let mistake = Diagnostic::error(span, format!("cannot read `{path}`: {error}"));
            mistake.help("a path starts from the spec's own folder").into()
        })
    }

    fn warn(&self, warning: Diagnostic) {
        if self.is_checking() {
            lock(&self.run.diagnostics).push(warning);
        }
    }
}
