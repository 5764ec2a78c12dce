//! What the parts of one export share: the draft, and the device that it is for.

use std::sync::{Mutex, MutexGuard};

use clt_driver::{Caller, lock};
use clt_eval::{Result, Stop, Value};
use clt_interp::frame::Frame;
use clt_interp::objects::{Kind, Resource};
use clt_spec::Case;
use clt_syntax::{Diagnostic, Sources, Span};

use crate::c::Test;
use crate::c::text::string;
use crate::draft::Draft;
use crate::limits;
use crate::symbol::{Form, Symbol};

pub struct Exporter {
    draft: Mutex<Draft>,
    /// Asks the device at hand.
    pub real: Caller,
    sources: Sources,
}

/// What an exported program cannot do as clt does.
pub fn unexportable(span: Span, what: impl std::fmt::Display) -> Stop {
    Diagnostic::error(span, format!("cannot export {what}")).into()
}

impl Exporter {
    pub fn new(case: &Case, real: Caller) -> Self {
        Self { draft: Mutex::default(), real, sources: case.sources.clone() }
    }

    pub fn draft(&self) -> MutexGuard<'_, Draft> {
        lock(&self.draft)
    }

    pub fn line(&self, code: impl Into<String>) {
        self.draft().body.line(code);
    }

    /// Ends the statements where the walk ended early, and gives the reason if that was a skip.
    pub fn conclude(&self, end: Result<()>) -> Result<Option<String>> {
        let mut draft = self.draft();
        let (verdict, reason) = match end {
            Ok(()) => return Ok(None),
            Err(Stop::Skip(reason)) => ("SKIPPED", reason),
            Err(Stop::Mistakes(mistakes)) => return Err(Stop::Mistakes(mistakes)),
            Err(Stop::Refused(_, failure)) => ("FAILED", failure.title().to_owned()),
            Err(Stop::Failures(failures)) => ("FAILED", failures.first().map_or("", Diagnostic::title).to_owned()),
        };
        let was_unanswered = std::mem::take(&mut draft.was_unanswered);
        let (code, text) = match verdict == "SKIPPED" || was_unanswered {
            true => ("SKIPPED", format!("the rest was not written, since on the device that it is for: {reason}")),
            false => (verdict, reason.clone()),
        };
        draft.body.line(format!("conclude({code}, \"%s\", {});", string(text)));
        Ok((verdict == "SKIPPED").then_some(reason))
    }

    pub fn finish(&self, case: &Case) -> Result<Test> {
        let mut draft = std::mem::take(&mut *self.draft());
        let headers = draft.headers.statements(&case.folder).map_err(|what| unexportable(case.span, what))?;
        draft.body.prepend(headers);
        Ok(Test { env: case.env.clone(), ..draft.body.finish(&case.api) })
    }

    pub fn stay_within_limits(&self, span: Span, coming: usize) -> Result<()> {
        let draft = self.draft();
        match draft.body.size().saturating_add(coming) > limits::CASE_BYTES || draft.places.is_full() {
            true => Err(unexportable(span, format!("more than {} MiB of C for a case", limits::CASE_BYTES >> 20))),
            false => Ok(()),
        }
    }

    /// A part of the spec, short enough for a comment.
    pub fn abridged(&self, span: Span) -> String {
        const LONGEST: usize = 300;
        let text = self.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
        text.char_indices().nth(LONGEST).map_or_else(|| text.clone(), |(end, _)| format!("{} ...", &text[..end]))
    }

    pub fn symbol_of(&self, frame: &Frame, value: &Value) -> Option<Symbol> {
        let Value::Object(object) = value else { return None };
        let resource = frame.objects().get(*object);
        self.draft().places.symbol(resource.raw).filter(|_| matches!(resource.kind, Kind::Deferred))
    }

    /// Evaluates the symbol here, once.
    pub fn variable_for(&self, frame: &Frame, symbol: Symbol, name: &str) -> Value {
        if symbol.is_variable() {
            return self.value_for(frame, symbol);
        }
        let variable = self.draft().body.variable(&symbol.form.c_type(), name, symbol.bare());
        self.value_for(frame, Symbol::new(variable, symbol.form))
    }

    pub fn value_for(&self, frame: &Frame, symbol: Symbol) -> Value {
        let kind = match &symbol.form {
            Form::Handle(kind) => Kind::Handle(kind.clone()),
            Form::Pointer => Kind::Pointer,
            _ => Kind::Deferred,
        };
        frame.objects().value(Resource::new(kind, self.draft().stand_in(symbol)))
    }
}
