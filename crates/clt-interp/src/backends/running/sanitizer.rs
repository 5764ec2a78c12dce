//! `--sanitize`: what Oclgrind reports becomes the case's failure, at the kernel's line.

use clt_driver::Connection;
use clt_eval::{Result, Stop};
use clt_spec::{Case, Program};
use clt_syntax::{Diagnostic, Span};

use super::oclgrind_report::{self as report, Access, Report};
use crate::expressions::source;
use crate::expressions::source_places::{Place, Position, place_in_file, place_in_program, place_in_text, pointing_at};
use crate::frame::Frame;
use crate::{Check, Settings, outline, teardown};

const SHOWN_FAULTS: usize = 5;

/// What Oclgrind calls the text that a program was created from.
const OWN_TEXT: &str = "input.cl";

/// Oclgrind takes chance bytes for what it knows of an image, and so calls its pixels uninitialised at random. It does
/// not know that the host has filled memory which a buffer uses in place.
pub fn is_beyond_uninitialised_check(case: &Case, settings: &Settings) -> bool {
    settings.sanitize
        && !settings.skipped_checks.contains(&Check::Uninitialised)
        && (outline::has_images(case) || outline::uses_host_memory(case))
}

/// Before the case's first call: Oclgrind reads these variables whenever a context is made.
pub fn choose_checks(case: &Case, settings: &Settings) {
    let variables = [
        (Check::Races, "OCLGRIND_DATA_RACES"),
        (Check::SameValue, "OCLGRIND_UNIFORM_WRITES"),
        (Check::Uninitialised, "OCLGRIND_UNINITIALIZED"),
    ];
    for (check, variable) in variables.into_iter().filter(|_| settings.sanitize) {
        let is_off = settings.skipped_checks.contains(&check)
            || check == Check::Uninitialised && is_beyond_uninitialised_check(case, settings);
        clt_driver::set_variable(variable, if is_off { "0" } else { "1" });
    }
}

/// Fails if Oclgrind has a report on the work at `span`.
pub fn inspect(frame: &Frame, connection: &Connection, span: Span) -> Result<()> {
    if !frame.run().settings.sanitize {
        return Ok(());
    }
    let log = String::from_utf8_lossy(&connection.observer.take_errors()).into_owned();
    let (fatal, mut reports): (Vec<_>, Vec<_>) = report::parse(&log).into_iter().partition(Report::is_fatal);
    if fatal.is_empty() && reports.is_empty() {
        return Ok(());
    }
    // Oclgrind falls silent after so many reports in one process.
    frame.objects().note_misuse();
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
    Err(Stop::Failures(distinct.into_iter().map(|report| explain_report(frame, report, span)).collect()))
}

/// After the last step: Oclgrind runs a kernel only once something waits for it.
pub fn conclude(frame: &Frame, connection: &Connection) -> Result<()> {
    let run = frame.run();
    if run.settings.sanitize
        && run.makes_calls
        && connection.has_launched()
        && !teardown::settle(&run.target, run.case.span)
    {
        let warning = Diagnostic::warning(run.case.span, "--sanitize checked only the launches that have finished");
        run.findings.warn(warning.note("the steps leave a user event open, or release a queue"));
    }
    inspect(frame, connection, run.case.span)
}

fn explain_report(frame: &Frame, report: &Report, step: Span) -> Diagnostic {
    let title = format!("{}, in the kernel `{}`", report.title(), report.kernel);
    let places: Vec<_> = report.accesses.iter().filter_map(|access| place_of_access(frame, access, step)).collect();
    let unplaced = report.accesses.iter().filter(|_| places.len() < report.accesses.len());
    let unplaced = unplaced.map(|access| format!("at line {} of its program: {}", access.line, access.code));
    let offset = report.offset().map(|offset| format!("the first time, at byte {offset} of the buffer or array"));
    let notes = unplaced.chain(report.details.iter().map(|detail| (*detail).to_owned())).chain(offset);
    let notes: Vec<_> = notes.collect();
    let diagnostic = notes.into_iter().fold(pointing_at(&title, places, step), Diagnostic::note);
    if report.is_race() {
        diagnostic.help("order the two with a `barrier`, use atomics, or give each work-item its own element")
    } else if report.is_about_uninitialised() {
        diagnostic.help("it comes from a variable or local memory that nothing set, or a buffer declared without data")
    } else {
        diagnostic
    }
}

/// A case may make several programs, so the line that Oclgrind quotes tells which text is meant.
fn place_of_access(frame: &Frame, access: &Access, step: Span) -> Option<Place> {
    let label = access.label();
    let position = Position { line: access.line, column: access.column, label: &label };
    if access.file != OWN_TEXT {
        return place_in_file(frame, access.file, &position, step);
    }
    let has_line = |text: &str| text.lines().nth(access.line.wrapping_sub(1)).map(str::trim) == Some(access.code);
    let case = frame.case();
    if matches!(case.program, Some(Program::Source(_) | Program::SourceFiles(_)))
        && source::recipe(frame, step).ok()?.is_some_and(|recipe| has_line(&String::from_utf8_lossy(&recipe.code)))
    {
        return place_in_program(frame, &position, step);
    }
    let mut texts = case.texts.iter().map(|(_, text)| text);
    let text =
        texts.find(|text| frame.evaluate(|it| it.text(text)).is_ok_and(|text| text.is_some_and(|it| has_line(&it))));
    place_in_text(frame, text?, &position)
}
