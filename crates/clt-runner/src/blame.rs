//! The outcome of a case whose worker never answered.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use clt_outcome::{Finding, Note, Outcome, Status};
use clt_spec::Case;
use signal_hook::consts::{SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};

use crate::limits::OWN_WORK;
use crate::position::Position;
use crate::process::Silence;

/// `verdict` is the failure that was fixed before teardown, if there was one.
pub fn outcome(
    silence: &Silence,
    position: &Position,
    verdict: Option<Outcome>,
    case: Option<&Case>,
    timeout: Duration,
) -> Outcome {
    let (status, mut message, help) = judge(silence, position, timeout);
    let mut finding = Finding { title: message.clone(), ..Finding::default() };
    if let Some(case) = case {
        let step = position.step.filter(|_| !position.in_teardown);
        let excerpt = case.sources.excerpt(step.unwrap_or(case.span), step.map_or("in this case", |_| "in this step"));
        if step.is_some() {
            message += &format!(", in the step at line {}", excerpt.line);
        }
        finding.excerpts.push(excerpt);
    }
    finding.notes.extend(help.map(|help| Note::Help(help.into())));

    let Some(mut outcome) = verdict else {
        return Outcome { findings: vec![finding], ..Outcome::new(status, message) };
    };
    outcome.findings.push(finding);
    // What made the case fail often keeps its queue from finishing, so a hang adds nothing; a crash does.
    if status != Status::Timeout && outcome.status != Status::Error {
        outcome.message = format!("{message}; before that: {}", outcome.message);
        outcome.status = status;
    }
    outcome
}

fn judge(silence: &Silence, position: &Position, timeout: Duration) -> (Status, String, Option<&'static str>) {
    let is_late = matches!(silence, Silence::Late);
    if let Silence::Panicked(_) = silence {
        return (
            Status::Error,
            format!("the case {}", silence.describe(timeout)),
            Some("please report it with the spec"),
        );
    }
    if position.in_own_work() && (position.function.is_empty() || may_be_own_doing(silence)) {
        let message = format!("clt {} in its own work on this case", silence.describe(OWN_WORK));
        let help = "no OpenCL call was under way; if time or memory ran out, split the case into smaller ones";
        return (Status::Error, message, Some(help));
    }
    let call = match (position.function.as_str(), position.in_call) {
        ("", _) => "before the first call".into(),
        (function, true) => format!("in {function}"),
        (function, false) => format!("after {function} returned"),
    };
    let phase = if position.in_teardown { " during teardown" } else { "" };
    let message = format!("the driver {} {call}{phase}", silence.describe(timeout));
    match is_late {
        true => (Status::Timeout, message, Some("if it is only slow, raise the case's `timeout` or pass --timeout")),
        false => (Status::Crash, message, None),
    }
}

/// Evaluation is safe code, which can run out of time, memory or stack. Other ends come from a driver's own threads.
fn may_be_own_doing(silence: &Silence) -> bool {
    let faults = [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP];
    !matches!(silence, Silence::Died(status) if status.signal().is_none_or(|signal| faults.contains(&signal)))
}
