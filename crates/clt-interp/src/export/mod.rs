//! `clt export c`: the walk with a stand-in for the driver, which writes each call as C and never makes it.
//!
//! Handles and pointers are stand-in words that name C variables. What only the driver can tell is a [`Symbol`], and an
//! expression that has one is translated. The real device answers only queries about itself and its platform, where
//! sizes or data depend on them, and the program checks that it gets the same answers.

mod arguments;
mod blocks;
mod calls;
mod expect;
mod foresight;
mod loops;
mod memory;
mod places;
mod symbol;
mod translate;

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};

use clt_eval::{Object, Result, Stop};
use clt_export::text::string;
use clt_export::{Body, Headers, Test, limits};
use clt_opencl::Word;
use clt_spec::Case;
use clt_syntax::{Diagnostic, Span};

pub use calls::{Judgement, Named};
pub use foresight::{Foresight, is_known};
pub use symbol::{Entry, Form, Symbol};
pub use translate::{Translator, answer_form, answer_symbol};

use self::places::Places;
use crate::scope::Scope;
use crate::state::lock;

#[derive(Default)]
pub struct Exporter(Mutex<Draft>);

/// The C so far, and what is known about it.
#[derive(Default)]
pub struct Draft {
    pub body: Body,
    pub places: Places,
    headers: Headers,
    /// The conditions that are surely checked by now.
    established: HashSet<String>,
    /// For the next object that clt itself creates.
    next_name: Option<String>,
    /// While a refusal of clt's own calls is the case's verdict: the statements that judge it.
    pub final_judgement: Option<String>,
    pub captures_output: bool,
    /// Poison that a condition reads fails the program.
    pub refuses_poison: bool,
    /// Data may hold addresses in plain integers.
    took_address: bool,
    /// The real device would not answer, so a failure says nothing about other devices.
    was_unanswered: bool,
    tearing_down: bool,
    /// The rounds of teardown that blocks have left something for.
    leftover_rounds: HashSet<&'static str>,
    /// Teardown leaves these alone, since only the run can tell whether they are still held.
    pub unsure: HashSet<Word>,
    pub unsure_types: HashSet<String>,
    /// Memory whose data was read, once for each reading and in their order.
    data_read: Vec<Object>,
    /// Some step runs whatever the driver answers.
    pub surely_runs_a_step: bool,
}

/// What an exported program cannot do as clt does.
pub fn unexportable(span: Span, what: impl std::fmt::Display) -> Stop {
    Diagnostic::error(span, format!("cannot export {what}")).into()
}

impl Exporter {
    pub fn draft(&self) -> MutexGuard<'_, Draft> {
        lock(&self.0)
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
        Ok(draft.body.finish(&case.api))
    }

    pub fn stay_within_limits(&self, span: Span, coming: usize) -> Result<()> {
        let draft = self.draft();
        match draft.body.size().saturating_add(coming) > limits::CASE_BYTES || draft.places.is_full() {
            true => Err(unexportable(span, format!("more than {} MiB of C for a case", limits::CASE_BYTES >> 20))),
            false => Ok(()),
        }
    }
}

impl Draft {
    /// Checks a condition on the device with this macro, unless that is done already.
    pub fn establish(&mut self, check: &str, condition: &str) {
        if !self.established.contains(condition) {
            self.body.line(format!("{check}({condition});"));
            if self.body.is_certain() {
                self.established.insert(condition.to_owned());
            }
        }
    }
}

impl<'a> Scope<'a> {
    /// `None` unless the case is being exported.
    pub fn exporter(&self) -> Option<&'a Exporter> {
        self.run.caller()?.exporter
    }
}
