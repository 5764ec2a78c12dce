//! `--guard`: when the canaries are inspected, and what is said of those that are missing.

use std::sync::Arc;

use clt_api::Effect;
use clt_driver::unjudged;
use clt_eval::{Result, Stop, Value};
use clt_spec::{Memory, MemoryKind};
use clt_syntax::{Diagnostic, Span};

use crate::frame::Frame;
use crate::memory::{Guard, Transfer};
use crate::objects::{Resource, View};
use crate::{outline, teardown};

fn declared(frame: &Frame) -> impl Iterator<Item = (&Memory, Arc<Resource>)> {
    frame.case().memory.iter().filter_map(|memory| match frame.run().defined.get(&memory.name.name) {
        Some((Value::Object(object), _)) if memory.kind != MemoryKind::Host => {
            Some((memory, frame.objects().get(object)))
        }
        _ => None,
    })
}

/// Among calls, a read could wait for ever or hide a fault of ordering, so those cases are left to [`conclude`].
pub fn inspect_after_launch(frame: &Frame, span: Span) -> Result<()> {
    if !frame.run().settings.guard || frame.run().makes_calls {
        return Ok(());
    }
    let overruns = declared(frame).filter_map(|(memory, resource)| overrun(frame, memory, &resource, span).transpose());
    fail_on(overruns.collect::<Result<_>>()?)
}

/// After the last step: inspects what is left to inspect, and warns of all that a kernel could overrun unseen.
pub fn conclude(frame: &Frame) -> Result<()> {
    let run = frame.run();
    if !run.settings.guard {
        return Ok(());
    }
    let is_settled = !run.makes_calls || !run.case.leave_running && teardown::settle(&run.target, run.case.span);
    let (guard, mut overruns, mut gaps) = (Guard::new(&run.case, frame.caller()), Vec::new(), Vec::new());
    for (memory, resource) in declared(frame) {
        let room = guard.room(memory.kind, resource.view.as_ref().and_then(View::size).unwrap_or(0));
        gaps.extend(room.ok().and(guard.room_in_front(memory).err()).map(|gap| format!("`{}`: {gap}", memory.name)));
        let gap = match room {
            Err(obstacle) => obstacle,
            Ok(_) if !run.makes_calls => continue,
            Ok(_) if frame.objects().ledger.end_of(resource.holding).is_some() => {
                "the steps release it before its canary is read"
            }
            Ok(_) if !is_settled => "the steps leave commands that cannot finish",
            Ok(_) => match overrun(frame, memory, &resource, memory.name.span).map_err(unjudged) {
                Err(Stop::Mistakes(_)) => "the steps release the queue that would read its canary",
                overrun => {
                    overruns.extend(overrun?);
                    continue;
                }
            },
        };
        gaps.push(format!("`{}`: {gap}", memory.name));
    }
    let makes_memory = |function: &clt_api::Function| match function.effect {
        Effect::Allocates | Effect::AllocatesSvm => true,
        _ => function.returns.handle() == Some("cl_mem") && function.part(clt_api::Part::InitialData).is_some(),
    };
    if outline::calls_any(&run.case, &makes_memory) {
        gaps.push("memory that a `call` makes: only declared memory gets a canary".to_owned());
    }
    if !gaps.is_empty() {
        let warning = Diagnostic::warning(run.case.span, "--guard leaves some of this case's memory unguarded");
        run.findings.warn(gaps.into_iter().fold(warning, Diagnostic::note).help("--sanitize checks every access"));
    }
    fail_on(overruns)
}

fn overrun(frame: &Frame, memory: &Memory, resource: &Resource, span: Span) -> Result<Option<Diagnostic>> {
    let Some(transfer) = Transfer::of(&frame.run().target, resource, span) else { return Ok(None) };
    let Some((element, dimensions)) = transfer.view.layout() else { return Ok(None) };
    let front = transfer.view.front_guard.map(|front| frame.objects().get(front));
    let front = front.as_ref().and_then(|front| Transfer::of(&frame.run().target, front, span));
    let underrun = front.map(|it| Guard::first_overrun(&it).map(|at| at.map(|at| it.view.guard - at))).transpose()?;
    let (place, first) = match (Guard::first_overrun(&transfer)?, underrun.flatten()) {
        (Some(first), _) => ("past the end", (first / element.size()).to_string()),
        (None, Some(before)) => ("before the start", format!("-{}", before.div_ceil(element.size()))),
        (None, None) => return Ok(None),
    };
    let culprit = if frame.run().makes_calls { "a kernel or a command" } else { "the kernel" };
    Ok(Some(
        Diagnostic::error(span, format!("{culprit} wrote {place} of `{}`", memory.name))
            .also(memory.declaration.span, format!("it has {} elements", dimensions.iter().product::<usize>()))
            .note(format!("the first overwritten element is number {first}"))
            .help("--sanitize shows the kernel's line"),
    ))
}

fn fail_on(overruns: Vec<Diagnostic>) -> Result<()> {
    if overruns.is_empty() { Ok(()) } else { Err(Stop::Failures(overruns)) }
}
