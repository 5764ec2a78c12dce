//! Makes the call of a `call` step and judges its status, or does an `atomic` step.

use std::cell::Cell;

use clt_api::{Effect, Part};
use clt_driver::{Caller, Inquiry, Reply, failure, status_name};
use clt_eval::{Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_value::Type;

use crate::call::Call;
use crate::expressions::members::answer_value;
use crate::frame::{Frame, HostAtomic};
use crate::launch::excuse_by_limits;
use crate::program::build_log;

/// The reply, and the answer if the function gives one.
pub fn perform(frame: &Frame, caller: &Caller, call: &mut Call) -> Result<(Reply, Value)> {
    let poison = &frame.run().poison;
    if let Some(room) = call.part(Part::HostPointer).filter(|room| poison.is_verifying() && room.is_output()) {
        room.store(&vec![poison.fill; room.size().unwrap_or(0)]);
    }
    let mut arguments = call.arguments.clone();
    let performed = match Inquiry::of(&caller.api, call.function, &arguments) {
        Some(inquiry) => {
            let last = Cell::new(Reply::default());
            let judge = |status| {
                last.set(Reply { value: 0, status: Some(status) });
                judge(frame, caller, call, last.get())
            };
            let answer = |parts| answer_value(frame, inquiry.answer.as_ref(), parts);
            inquiry
                .make(&*caller.port, &mut arguments, &judge, call.span)
                .map(|it| (last.get(), it.map_or(Value::Null, answer)))
        }
        None => (caller.port.invoke(call.function, &arguments, call.span))
            .and_then(|reply| judge(frame, caller, call, reply).map(|()| (reply, Value::Null))),
    };
    call.arguments = arguments;
    // So that a later `expect` sees anything that a refused call wrote.
    call.padded.iter().for_each(|(index, original)| original.store(&call.arguments[*index].contents()));
    performed
}

fn judge(frame: &Frame, caller: &Caller, call: &Call, reply: Reply) -> Result<()> {
    let (name, creates) = (&call.function.name, call.error_code().is_some());
    let status = match reply.status {
        Some(0) | None if creates && reply.value == 0 && !(reply.status.is_none() && call.accepted.may_fail()) => {
            return Err(failure(Diagnostic::error(call.span, format!("{name} returned NULL, and no error"))));
        }
        Some(status) if !call.accepted.allows(status) => status,
        _ => return Ok(()),
    };
    excuse(caller, call, status)?;
    // A command that should have been refused may write anywhere.
    if status == 0 && call.part(Part::WaitList).is_some() {
        call.objects.note_misuse();
    }
    let mut happened = Diagnostic::error(call.span, format!("{name} returned {}", status_name(&caller.api, status)));
    let starts_with_handle = call.function.parameters.first().is_some_and(|first| first.ty.handle().is_some());
    if starts_with_handle && call.arguments[0].is_null() && !frame.run().settings.direct {
        happened = happened.note("the loader, not the driver, answers most calls on a NULL handle; see `--direct`");
    }
    let program = if creates { reply.value } else { call.arguments.first().map_or(0, |first| first.word) };
    if program != 0 && caller.api.status_name(status).is_some_and(|status| status.ends_with("_PROGRAM_FAILURE")) {
        happened = happened.note(format!("the build log:\n{}", build_log(caller, program, call.span)));
    }
    Err(call.accepted.contradicted(&caller.api, happened))
}

/// A skip if the status only tells of something that the device says it lacks.
fn excuse(caller: &Caller, call: &Call, status: i32) -> Result<()> {
    let (facts, function) = (&caller.device.facts, call.function);
    let lacks = |what: &str| Err(Stop::Skip(format!("the device has no {what}")));
    match (caller.api.status_name(status).unwrap_or_default(), call.part(Part::Kernel)) {
        ("CL_COMPILER_NOT_AVAILABLE", _) if !facts.has_compiler => lacks("compiler"),
        ("CL_INVALID_OPERATION", _) if !facts.has_compiler && &*function.name == "clCreateProgramWithSource" => {
            lacks("compiler")
        }
        ("CL_LINKER_NOT_AVAILABLE", _) if !facts.has_linker => lacks("linker"),
        (_, Some(kernel)) if function.effect == Effect::Launches && call.accepted.allows(0) => {
            let local = function.position("local_work_size").and_then(|local| call.arguments[local].entries());
            excuse_by_limits(caller, kernel.word, local.unwrap_or_default(), status, call.span)
        }
        _ => Ok(()),
    }
}

pub fn atomic(frame: &Frame, atomic: &HostAtomic) -> Result<Value> {
    let &HostAtomic { operation, scalar, span, .. } = atomic;
    let region = frame.run().target.region(&frame.objects().get(atomic.memory)).map(|all| all.after(atomic.offset));
    let operands = [0, 1].map(|at| atomic.operands.get(at).map_or(0, |operand| operand.word));
    let old =
        region.and_then(|region| (0..atomic.times).try_fold(0, |_, _| operation.apply(&region, scalar, operands)));
    let old = old.ok_or_else(|| Diagnostic::error(span, "this element is not aligned for an atomic operation"))?;
    Ok(Value::decode(&Type::Scalar(scalar), &old.to_le_bytes()[..scalar.size()]))
}
