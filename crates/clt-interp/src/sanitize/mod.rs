//! `--sanitize`: what Oclgrind reports becomes the case's failure, at the kernel's line.

mod checks;
mod report;

use std::sync::atomic::Ordering;

use clt_api::Given;
use clt_eval::{Host, Result, Stop};
use clt_opencl::Word;
use clt_spec::{MemoryKind, Program};
use clt_syntax::{Diagnostic, Span};

pub use self::checks::Check;
use self::report::{Access, Report};
use crate::driver::{Arg, Caller};
use crate::program::{Place, Position, pointing_at};
use crate::scope::Scope;
use crate::state::{Thing, calls_any, lock};

const SHOWN_FAULTS: usize = 5;

/// What Oclgrind calls the text that a program was created from.
const OWN_TEXT: &str = "input.cl";

impl Scope<'_> {
    /// Oclgrind takes chance bytes for what it knows of an image, and so calls its pixels uninitialised at random.
    pub fn is_beyond_uninitialised_check(&self) -> bool {
        let (case, settings) = (self.run.case, self.run.settings);
        let has_images = || {
            case.memory.iter().any(|memory| memory.kind == MemoryKind::Image)
                || calls_any(case, &|name| name.starts_with("clCreateImage"))
        };
        settings.sanitize && !settings.skipped_checks.contains(&Check::Uninitialised) && has_images()
    }

    /// Before the case's first call.
    pub fn start_sanitizing(&self) {
        let (settings, is_beyond) = (self.run.settings, self.is_beyond_uninitialised_check());
        if is_beyond {
            let warning = Diagnostic::warning(
                self.run.case.span,
                "--sanitize does not look for uninitialised values in a case with images",
            );
            self.warn(warning.note("Oclgrind would report some that are not; its other checks are made"));
        }
        if settings.sanitize && !self.is_checking() {
            checks::choose(|check| {
                !(settings.skipped_checks.contains(&check) || is_beyond && check == Check::Uninitialised)
            });
        }
    }

    /// How the work at `span` ended, unless Oclgrind has a report: that is the cause of whatever else went wrong.
    pub fn sanitized<T>(&self, span: Span, end: Result<T>) -> Result<T> {
        let Some(caller) = self.run.caller().filter(|_| self.run.settings.sanitize) else { return end };
        let log = String::from_utf8_lossy(&caller.observer.take_errors()).into_owned();
        let (fatal, mut reports): (Vec<_>, Vec<_>) = report::parse(&log).into_iter().partition(Report::is_fatal);
        if fatal.is_empty() && reports.is_empty() {
            return end;
        }
        // Oclgrind falls silent after so many reports in one process.
        self.run.tainted.store(true, Ordering::Relaxed);
        if let (Some(fatal), []) = (fatal.first(), &reports[..]) {
            let reason = fatal.details.first().unwrap_or(&"it gives no reason");
            return Err(Stop::Skip(format!("Oclgrind cannot simulate this kernel: {reason}")));
        }
        // What a race or a bad access reads is uninitialised too.
        if !reports.iter().all(Report::is_about_uninitialised) {
            reports.retain(|report| !report.is_about_uninitialised());
        }
        let mut distinct: Vec<&Report> = Vec::new();
        for report in &reports {
            if distinct.len() < SHOWN_FAULTS && distinct.iter().all(|seen| seen.places() != report.places()) {
                distinct.push(report);
            }
        }
        Err(Stop::Failures(distinct.into_iter().map(|report| self.explain_report(report, span)).collect()))
    }

    /// After the last step: Oclgrind runs a kernel only once something waits for it.
    pub fn conclude_sanitizing(&self) -> Result<()> {
        let run = self.run;
        if run.settings.sanitize && run.makes_calls && run.launched.load(Ordering::Relaxed) && !run.settle() {
            let warning = Diagnostic::warning(run.case.span, "--sanitize checked only the launches that have finished");
            lock(&run.diagnostics).push(warning.note("the steps leave a user event open, or release a queue"));
        }
        self.sanitized(run.case.span, Ok(()))
    }

    fn explain_report(&self, report: &Report, step: Span) -> Diagnostic {
        let title = format!("{}, in the kernel `{}`", report.title(), report.kernel);
        let places: Vec<_> = report.accesses.iter().filter_map(|access| self.place_of_access(access, step)).collect();
        let unplaced = report.accesses.iter().filter(|_| places.len() < report.accesses.len());
        let unplaced = unplaced.map(|access| format!("at line {} of its program: {}", access.line, access.code));
        let offset = report.offset().map(|offset| format!("the first time, at byte {offset} of the buffer or array"));
        let notes = unplaced.chain(report.details.iter().map(|detail| (*detail).to_owned())).chain(offset);
        let notes: Vec<_> = notes.collect();
        let diagnostic = notes.into_iter().fold(pointing_at(&title, places, step), Diagnostic::note);
        if report.is_race() {
            diagnostic.help("order the two with a `barrier`, use atomics, or give each work-item its own element")
        } else if report.is_about_uninitialised() {
            diagnostic
                .help("it comes from a variable or local memory that nothing set, or a buffer declared without data")
        } else {
            diagnostic
        }
    }

    /// A case may make several programs, so the line that Oclgrind quotes tells which text is meant.
    fn place_of_access(&self, access: &Access, step: Span) -> Option<Place> {
        let label = access.label();
        let position = Position { line: access.line, column: access.column, label: &label };
        if access.file != OWN_TEXT {
            return self.place_in_file(access.file, &position, step);
        }
        let has_line = |text: &str| text.lines().nth(access.line.wrapping_sub(1)).map(str::trim) == Some(access.code);
        let case = self.run.case;
        if matches!(case.program, Some(Program::Source(_) | Program::SourceFile(_)))
            && self.recipe(step).ok()?.is_some_and(|recipe| has_line(&String::from_utf8_lossy(&recipe.code)))
        {
            return self.place_in_program(&position, step);
        }
        let mut texts = case.texts.iter().map(|(_, text)| text);
        let text =
            texts.find(|text| self.evaluator().text(text).is_ok_and(|text| text.is_some_and(|it| has_line(&it))));
        self.place_in_text(text?, &position)
    }

    /// Poisons a buffer that has no data, and leaves it uninitialised in Oclgrind's eyes: it maps a buffer's own
    /// storage, and does not expect a write through a mapping that is for reading. False if this was not done.
    pub fn poison_unseen(&self, caller: &Caller, thing: &Thing, size: usize, span: Span) -> Result<bool> {
        let forbidding = caller.constant("CL_MEM_HOST_WRITE_ONLY") | caller.constant("CL_MEM_HOST_NO_ACCESS");
        let is_mappable = thing.view.as_ref().is_some_and(|view| view.image.is_none() && view.flags & forbidding == 0);
        if !self.run.settings.sanitize || thing.is_pointer() || !is_mappable {
            return Ok(false);
        }
        let (queue, flags) = (self.given_handle(Given::Queue, span)?, caller.constant("CL_MAP_READ"));
        let arguments = [queue, thing.raw, 1, flags, 0, size as Word, 0, 0, 0];
        let mapped = caller.demand("clEnqueueMapBuffer", arguments.map(Arg::from), span)?;
        clt_opencl::write(mapped, &vec![self.run.poison.fill; size]);
        caller.demand("clEnqueueUnmapMemObject", [queue, thing.raw, mapped, 0, 0, 0].map(Arg::from), span)?;
        Ok(true)
    }
}
