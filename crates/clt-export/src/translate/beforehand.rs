//! The evaluator's host in an export, which hides what only the program will know.

use clt_api::{Answer, CType, Query};
use clt_driver::unjudged;
use clt_eval::{Capability, Evaluator, Function, Host, Object, Result, Shape, Stop, Surroundings, Value};
use clt_interp::expressions::definitions;
use clt_interp::expressions::members::Member;
use clt_interp::frame::Frame;
use clt_interp::objects::Data;
use clt_syntax::ast::{Argument, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::POISON;
use clt_value::image::{ImageFormat, Sampler};

use super::queries::capability_in_c;
use super::{Term, Translator};
use crate::exporter::Exporter;
use crate::host::known_contents;
use crate::knowledge::Knowledge;
use crate::symbol::Symbol;

pub struct Beforehand<'a> {
    frame: &'a Frame,
    exporter: &'a Exporter,
    knowledge: Knowledge,
}

impl<'a> Beforehand<'a> {
    pub fn new(frame: &'a Frame, exporter: &'a Exporter, knowledge: Knowledge) -> Self {
        Self { frame, exporter, knowledge }
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self)
    }

    fn left_to_program(&self, span: Span) -> Result<Value> {
        if self.knowledge.is_tolerant {
            return Ok(Value::Unknown);
        }
        let title = format!("cannot export a size, text or data that depends on `{}`", self.frame.quote(span));
        Err(Diagnostic::error(span, title).note("only the driver can tell it, when the program runs").into())
    }

    /// Takes an answer of the device as given. The program checks `condition`, unless a caller checks something wider.
    fn assume(&self, condition: &Symbol) {
        if self.knowledge.assumes_device() {
            self.exporter.draft().establish("ASSUME", condition.bare());
        }
    }

    fn has_symbol(&self, value: &Value) -> bool {
        match value {
            Value::List(entries) => entries.iter().any(|entry| self.has_symbol(entry)),
            other => matches!(other, Value::Unknown) || self.exporter.symbol_of(self.frame, other).is_some(),
        }
    }

    fn without_symbols(&self, value: Value, span: Span) -> Result<Value> {
        if self.has_symbol(&value) { self.left_to_program(span) } else { Ok(value) }
    }

    /// A handle or address may be a stand-in.
    fn shown(&self, address: Option<u64>) -> Option<u64> {
        address
            .filter(|_| !self.knowledge.hides_addresses)
            .inspect(|_| self.exporter.draft().places.note_address_taken())
    }

    /// A fact of the device at hand, which the program can find out with `symbol`.
    fn fact(&self, value: Value, symbol: Symbol, span: Span) -> Result<Value> {
        if !self.knowledge.sees_device() {
            return Ok(Value::Unknown);
        }
        self.assume(&match value {
            Value::Bool(true) => symbol,
            Value::Bool(false) => Symbol::truth(format!("!{}", symbol.code)),
            _ => self.translator().equal(Term::Code(symbol), Term::Known(value.clone()), false, span)?,
        });
        Ok(value)
    }

    fn translator(&self) -> Translator<'a> {
        Translator::new(self.frame, self.exporter)
    }

    /// Only the device at hand and its platform are asked now, and only for numbers and text.
    fn is_asked_now(&self, handle: u64, query: &Query) -> bool {
        let device = &self.exporter.real.device;
        let is_plain = !matches!(&query.answer, Answer::One(ty) | Answer::List(ty) | Answer::Array(ty, _)
            if !matches!(ty, CType::Number(..)));
        [device.id, device.platform].contains(&handle) && is_plain && self.knowledge.sees_device()
    }

    fn answer(&self, object: Object, name: &Ident) -> Result<Value> {
        let member = Member::find(self.frame, object, name)?;
        if !matches!(&member, Member::Query(resource, query) if self.is_asked_now(resource.raw, query)) {
            return self.left_to_program(name.span);
        }
        let symbol = self.translator().member_of_object(object, name)?;
        let value = member.value(self.frame, Some(&self.exporter.real), name).inspect_err(|stop| {
            if !matches!(stop, Stop::Skip(_)) {
                self.exporter.line(format!("(void){};", symbol.code));
                self.exporter.draft().was_unanswered = true;
            }
        })?;
        self.assume(&self.translator().equal(Term::Code(symbol), Term::Known(value.clone()), true, name.span)?);
        Ok(value)
    }
}

impl Host for Beforehand<'_> {
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        let Some(value) = self.frame.lookup(name, span)? else { return Ok(None) };
        Ok(Some(match name {
            _ if definitions::is_named(self.frame, name) => self.without_symbols(value, span)?,
            "stdout" | "process" => self.left_to_program(span)?,
            "opencl" | "opencl_c" => self.fact(value, Symbol::version(name), span)?,
            _ => value,
        }))
    }

    fn lookup_in_case(&self, name: &str, span: Span) -> Result<Option<Value>> {
        Beforehand { frame: &self.frame.of_case(), ..*self }.lookup(name, span)
    }

    fn function(&self, name: &str) -> Option<Function> {
        self.frame.function(name)
    }

    fn offers(&self, name: &str) -> bool {
        self.frame.offers(name)
    }

    fn call_among(
        &self,
        name: &str,
        arguments: &[Argument],
        around: Surroundings,
        span: Span,
    ) -> Result<Option<Value>> {
        self.frame.call_among(name, arguments, around, span)
    }

    fn has_on(&self, capability: Capability, object: Object, span: Span) -> Result<Value> {
        match self.frame.objects().get(object).raw == self.exporter.real.device.id {
            true => self.has(capability, span),
            false => self.frame.has_on(capability, object, span),
        }
    }

    fn names(&self) -> Vec<String> {
        self.frame.names()
    }

    fn knows(&self, name: &str) -> bool {
        self.frame.knows(name)
    }

    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        self.frame.call(name, arguments, span)
    }

    fn has(&self, capability: Capability, span: Span) -> Result<Value> {
        let symbol = capability_in_c(&self.exporter.real.device.facts, &capability);
        self.fact(self.frame.has(capability, span)?, symbol, span)
    }

    fn member(&self, object: Object, name: &Ident) -> Result<Value> {
        self.answer(object, name).map_err(unjudged)
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        self.frame.shape(object)
    }

    fn data(&self, object: Object, span: Span) -> Result<Value> {
        self.exporter.draft().data_read.push(object);
        self.without_symbols(self.frame.data(object, span)?, span)
    }

    fn result(&self, object: Object, span: Span) -> Result<Value> {
        // What a reference wrote, as a rule. Poison is left for the program to refuse.
        let has_data =
            self.frame.objects().get(object).view.as_ref().is_some_and(|view| matches!(view.data, Data::Known(_)));
        let is_settled = has_data && self.frame.case().reference_file.is_some();
        match known_contents(self.frame, self.exporter, object).filter(|_| is_settled) {
            Some(array)
                if !array
                    .bytes
                    .chunks(array.element.size().max(4))
                    .any(|it| it.len() >= 4 && it.iter().all(|byte| *byte == POISON)) =>
            {
                self.exporter.draft().data_read.push(object);
                Ok(Value::Array(array))
            }
            _ => self.left_to_program(span),
        }
    }

    fn image_format(&self, object: Object, span: Span) -> Result<Option<ImageFormat>> {
        self.frame.image_format(object, span)
    }

    fn sampler(&self, object: Object, span: Span) -> Result<Option<Sampler>> {
        self.frame.sampler(object, span)
    }

    fn address(&self, object: Object, span: Span) -> Result<Option<u64>> {
        Ok(self.shown(self.frame.address(object, span)?))
    }

    fn identity(&self, object: Object) -> Option<u64> {
        self.shown(self.frame.identity(object))
    }

    fn describe(&self, object: Object) -> String {
        self.frame.describe(object)
    }

    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>> {
        self.frame.read_file(path, span)
    }

    fn warn(&self, warning: Diagnostic) {
        self.frame.warn(warning);
    }
}
