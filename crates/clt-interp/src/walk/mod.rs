//! The one walk through a case and its steps. It alone knows the order in which keys act.

mod nested;

use std::path::{Component, Path};

use clt_driver::unjudged;
use clt_eval::{Evaluator, NoHost, Result, Stop, Value};
use clt_spec::{Action, Step};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Expr, ExprKind, Template};

use crate::expressions::{contents, declarations, definitions, given, slice::Slice, statuses};
use crate::frame::{Frame, Ran, Stage};
use crate::outline::{any_step, has_checks, judge_of_declarations};
use crate::scope::Origin;
use crate::{atomic, calls, launch};

pub fn walk(frame: &Frame) -> Result<()> {
    frame.run().backend.conclude(frame, parts(frame))
}

fn parts(frame: &Frame) -> Result<()> {
    let (case, backend) = (frame.case(), &frame.run().backend);
    backend.reach(frame, Stage::Case)?;
    require(frame, &case.requires)?;
    backend.reach(frame, Stage::Declarations)?;
    match (declare(frame), judge_of_declarations(case)) {
        (Err(refusal @ Stop::Refused(..)), Some(step)) => return statuses(frame, step)?.judge(&case.api, Err(refusal)),
        (declared, _) => declared?,
    }
    backend.reach(frame, Stage::Setup)?;
    steps(frame, &case.setup, "setup")?;
    match steps(frame, &case.steps, "step")? {
        Ran::No if any_step(case, &|step| matches!(step.action, Some(Action::While(_)))) => {
            Err(Stop::Skip("`when` and `while` leave out every step".to_owned()))
        }
        Ran::No => Err(Stop::Skip("`when` leaves out every step".to_owned())),
        ran => backend.reach(frame, Stage::End(ran)),
    }
}

fn require(frame: &Frame, conditions: &[Expr]) -> Result<()> {
    for condition in conditions {
        if !frame.run().backend.may_hold(frame, condition)? {
            return Err(unmet(condition));
        }
    }
    Ok(())
}

fn declare(frame: &Frame) -> Result<()> {
    for object in definitions::define_all(frame)? {
        declarations::complete(frame, object)?;
    }
    let (run, span) = (frame.run(), frame.case().span);
    // Without calls there is one in-order queue, on which everything is complete in time.
    if let Some(caller) = frame.caller().filter(|_| run.makes_calls && run.target.has_queue()) {
        caller.demand("clFinish", [run.target.queue_handle(span)?.into()], span)?;
    }
    Ok(())
}

fn steps(frame: &Frame, steps: &[Step], position: &str) -> Result<Ran> {
    let (backend, mut ran) = (&frame.run().backend, Ran::No);
    for (number, step) in steps.iter().enumerate() {
        frame.move_to(format!("{position} {number}"));
        backend.reach(frame, Stage::Step(step))?;
        let keys = |frame: &Frame| backend.reconsider(frame, step.span, keys(frame, step)).map_err(unjudged);
        ran = ran.max(backend.when(frame, step, &keys)?);
    }
    Ok(ran)
}

fn keys(frame: &Frame, step: &Step) -> Result<Ran> {
    // No `..`, so that a new key cannot be forgotten here.
    let Step {
        span,
        when: _,
        requires,
        write,
        save,
        action,
        callback,
        error,
        wait,
        lets,
        expect,
        stdout,
        check,
        tally,
    } = step;
    let backend = &frame.run().backend;
    require(frame, requires)?;
    let output = stdout.as_ref().map(|text| (text, backend.mark_output()));
    write_all(frame, write)?;
    save.iter().try_for_each(|file| frame.recover(save_file(frame, file)).map(drop))?;
    backend.reach(frame, Stage::Action(step))?;
    let (accepted, mut ran) = (statuses(frame, step)?, Ran::Yes);
    let attempt = |calls: &dyn Fn() -> Result<()>| backend.attempt(frame, &accepted, calls);
    match action {
        Some(Action::Call(call)) => calls::call_step(frame, call, &accepted, nested::callback(frame, callback))?,
        Some(Action::Run(run)) => attempt(&|| launch::launch(frame, run, &accepted))?,
        Some(Action::Atomic(call)) => atomic::atomic_step(frame, call)?,
        Some(Action::Reference(call)) => _ = frame.recover(backend.reference(frame, call))?,
        Some(Action::For(turns)) => ran = nested::repeat(frame, turns)?,
        Some(Action::While(turns)) => ran = nested::repeat_while(frame, turns)?,
        Some(Action::Group(steps)) => ran = nested::group(frame, steps)?,
        Some(Action::Do(call)) => ran = nested::procedure(frame, call)?,
        None if error.is_some() || only_builds(frame, step) => attempt(&|| given::program(frame, *span).map(drop))?,
        None => {}
    }
    // A sanitizer's report is the cause of whatever else is wrong.
    backend.reconsider(frame, *span, Ok(ran))?;
    if let Some(condition) = wait {
        frame.recover(backend.wait(frame, condition))?;
    }
    for (name, binding) in lets {
        let bound = frame.recover(definitions::binding(frame, name, binding))?;
        let (value, origin) = bound.unwrap_or((Value::Unknown, Origin::RESULT));
        frame.bind(name, value, origin);
    }
    let expectations = expect.iter().map(|(place, expected)| backend.expect(frame, place, expected));
    let output = output.into_iter().map(|(text, mark)| match frame.threads() {
        1 => backend.expect_output(frame, text, mark),
        _ => Err(Diagnostic::error(text.span, "`stdout` inside `threads` would also see what the others print")
            .help("put `stdout` beside the `for`, where it sees what all of them printed")
            .into()),
    });
    let checks = check.iter().map(|condition| backend.check(frame, condition));
    let counts = tally.iter().map(|tally| backend.tally(frame, tally));
    let last = std::iter::once_with(|| backend.reach(frame, Stage::Verified));
    verify(frame, expectations.chain(output).chain(checks).chain(counts).chain(last))?;
    Ok(if has_checks(step) { Ran::Yes } else { ran })
}

fn only_builds(frame: &Frame, step: &Step) -> bool {
    let case = frame.case();
    case.steps.len() == 1 && case.program.is_some() && step.write.is_empty() && !has_checks(step)
}

/// All the data is computed before any is stored, so that each entry sees the old.
fn write_all(frame: &Frame, writes: &[(Expr, Expr)]) -> Result<()> {
    let mut computed = Vec::new();
    for (place, data) in writes {
        let Some(slice) = frame.recover(Slice::of(frame, place))? else { continue };
        let array = frame.recover(frame.evaluate(|it| it.generate(data, &slice.target())))?;
        computed.push((slice, array.flatten(), place.span));
    }
    for (slice, array, span) in computed {
        if let Some(object) = slice.object {
            frame.recover(contents::write(frame, object, &slice.window.unwrap_or_default(), array, span))?;
        }
    }
    Ok(())
}

/// A name may hold folders, but cannot leave the scratch folder.
fn save_file(frame: &Frame, (name, text): &(Template, Template)) -> Result<()> {
    let (Some(path), text) = (frame.evaluate(|it| it.text(name))?, frame.evaluate(|it| it.text(text))?) else {
        return Ok(());
    };
    if path.is_empty() || !Path::new(&path).components().all(|part| matches!(part, Component::Normal(_))) {
        let mistake = Diagnostic::error(name.span, format!("`{path}` is not a file in the scratch folder"));
        return Err(mistake.help("write a name such as `config.h`, and give the compiler `-I ${scratch}`").into());
    }
    text.map_or(Ok(()), |text| frame.run().backend.save(&path, &text, name.span))
}

/// Reports all of a step's mismatches together.
fn verify(frame: &Frame, ends: impl Iterator<Item = Result<()>>) -> Result<()> {
    let mut failures = Vec::new();
    for end in ends {
        match frame.recover(end).map_err(unjudged) {
            Err(Stop::Failures(more)) => failures.extend(more),
            // What follows a failed check may rest on it, as `list[0]` does on `len(list) > 0`.
            Err(_) if !failures.is_empty() => break,
            Err(stop) => return Err(stop),
            Ok(_) => {}
        }
    }
    if failures.is_empty() || frame.run().poison.is_verifying() { Ok(()) } else { Err(Stop::Failures(failures)) }
}

/// Quotes a false requirement. A text that only matrix values are inserted into is shown as it reads.
fn unmet(condition: &Expr) -> Stop {
    let mut reason = format!("requires {condition}");
    condition.walk(&mut |part| {
        if let ExprKind::Text(template) = &part.kind
            && template.as_literal().is_none()
            && let Ok(Some(text)) = Evaluator::new(&NoHost).text(template)
        {
            let plain = Expr { kind: ExprKind::Text(Template::plain(text, part.span)), span: part.span };
            reason = reason.replace(&part.to_string(), &plain.to_string());
        }
    });
    Stop::Skip(reason)
}
