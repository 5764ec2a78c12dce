//! The outcome of a worker that never answered. It names the driver only where nothing else can be at fault.

use clt_outcome::{Class, Finding, Note, Outcome, Status};
use clt_spec::{Case, Errors, Step};

use crate::no_answer::NoAnswer;
use crate::position::Position;

/// How a bad access shows: at once, or when the allocator finds its lists damaged.
const MEMORY_FAULTS: [&str; 3] = ["SIGSEGV", "SIGBUS", "SIGABRT"];

fn is_memory_fault(why: &NoAnswer) -> bool {
    matches!(why, NoAnswer::Crashed(signal) if MEMORY_FAULTS.contains(&signal.as_str()))
}

/// `verdict` is the failure that was fixed before teardown, if there was one.
pub fn in_case(why: &NoAnswer, position: &Position, verdict: Option<Outcome>, case: Option<&Case>) -> Outcome {
    let is_late = matches!(why, NoAnswer::Late(_));
    let place = if is_late { &position.oldest } else { &position.newest };
    let call = match (place.function.as_str(), position.in_call) {
        ("", _) => "outside any call".into(),
        (function, true) => format!("in {function}"),
        (function, false) => format!("after {function} returned"),
    };
    let may_be_kernel = position.has_launched && matches!(why, NoAnswer::Crashed(_));
    let may_be_anyone = !position.in_call && (place.function.is_empty() || is_memory_fault(why));
    let subject = if may_be_kernel || may_be_anyone { "the process" } else { "the driver" };
    let phase = if position.in_teardown { " during teardown" } else { "" };
    let help = is_late.then(|| Note::Help("if it is only slow, raise the case's `timeout` or pass --timeout".into()));
    let mut outcome = describe(why, position, subject, &(call + phase), help);

    if let Some(case) = case {
        let step = place.step.filter(|_| !position.in_teardown);
        let excerpt = case.sources.excerpt(step.unwrap_or(case.span), step.map_or("in this case", |_| "in this step"));
        if step.is_some() {
            outcome.message += &format!(", in the step at line {}", excerpt.line);
        }
        outcome.findings[0].excerpts.push(excerpt);
        let is_invalid = case.all_steps().any(|step| Some(step.span) == place.step && wants_refusal(step));
        outcome.class = is_invalid.then_some(Class::InvalidCall);
    }
    match verdict {
        None => outcome,
        // What made the case fail often keeps its queue from finishing, so a hang adds nothing; a crash does.
        Some(mut verdict) if is_late => {
            verdict.findings.append(&mut outcome.findings);
            verdict
        }
        Some(verdict) => followed_by(verdict, outcome),
    }
}

/// Whether the step is certain to make an invalid call.
fn wants_refusal(step: &Step) -> bool {
    let Some(Errors::OneOf(statuses)) = &step.error else { return false };
    let statuses = statuses.to_string();
    statuses.contains("CL_") && !statuses.contains("CL_SUCCESS")
}

pub fn in_shutdown(why: &NoAnswer, position: &Position) -> Outcome {
    let note = match why {
        NoAnswer::Late(_) => Note::Help("if it is only slow, raise --load-timeout".into()),
        NoAnswer::Exited(_) => Note::Note("a sanitizer or valgrind sets the status when it has found a fault".into()),
        _ => Note::Note("every driver that the loader lists runs its destructors and `atexit` handlers then".into()),
    };
    describe(why, position, "the process", "during shutdown", Some(note))
}

/// Once is bad luck. Twice, and the second time alone, it is the case that takes the machine down.
pub fn for_losing_twice(outcome: &mut Outcome) {
    let title = "the process's machine crashed, or cut the connection, in each of two runs".to_owned();
    let help = "to spare the machine, list the case as `skip` in a file of known results";
    (outcome.status, outcome.message) = (Status::Crash, format!("{title}: {}", outcome.message));
    if let Some(last) = outcome.findings.last_mut() {
        last.notes = vec![Note::Note(std::mem::replace(&mut last.title, title)), Note::Help(help.into())];
    }
}

/// One outcome for a case's verdict and what then became of its process.
pub fn followed_by(mut verdict: Outcome, mut end: Outcome) -> Outcome {
    verdict.findings.append(&mut end.findings);
    if verdict.status != Status::Error {
        if verdict.status.is_failure() {
            end.message += &format!("; before that: {}", verdict.message);
        }
        (verdict.status, verdict.message, verdict.class, verdict.stack) =
            (end.status, end.message, end.class, end.stack);
    }
    verdict
}

fn describe(why: &NoAnswer, position: &Position, subject: &str, when: &str, note: Option<Note>) -> Outcome {
    let (status, title, mut notes) = match (why, why.help_if_not_the_driver()) {
        (_, Some(help)) => (Status::Error, format!("{why} {when}"), vec![Note::Help(help.into())]),
        (NoAnswer::Late(_), _) => (Status::Timeout, format!("{subject} {why} {when}"), Vec::from_iter(note)),
        _ => (Status::Crash, format!("{subject} {why} {when}"), Vec::from_iter(note)),
    };
    if position.has_launched && is_memory_fault(why) {
        notes.push(Note::Note("a kernel was launched before, and one that writes out of bounds can cause this".into()));
        notes.push(Note::Help("to check the kernel, run it with --sanitize or --guard".into()));
    }
    let finding = Finding { title: title.clone(), notes, ..Finding::default() };
    Outcome { findings: vec![finding], ..Outcome::new(status, title) }
}
