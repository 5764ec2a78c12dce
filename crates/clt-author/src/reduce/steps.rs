//! Takes steps out of a list, so that what is left is still a valid, well-ordered sequence.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use clt_spec::{Action, Binding, Case, Step};
use clt_syntax::ast::{Expr, ExprKind, Invocation};
use clt_syntax::{FileId, Text, parse};

/// Parts of the names of the calls that order others. A reference that runs each command at once cannot show that one is
/// needed, and without it the case would be at fault in place of the driver.
const ORDERING: [&str; 8] = ["Finish", "Flush", "Wait", "Barrier", "Marker", "Unmap", "UserEventStatus", "Retain"];

fn call_of(step: &Step) -> Option<&Invocation> {
    if let Some(Action::Call(call)) = &step.action { Some(call) } else { None }
}

fn called(step: &Step) -> &str {
    call_of(step).and_then(|call| call.function.as_name()).unwrap_or_default()
}

fn protects_later_steps(step: &Step, case: &Case) -> bool {
    let done = step.procedure().and_then(|name| case.procedure(name)).into_iter().flat_map(|it| &it.steps);
    step.wait.is_some()
        || !step.requires.is_empty()
        || ORDERING.iter().any(|part| called(step).contains(part))
        || matches!(step.action, Some(Action::Atomic(_) | Action::Reference(_)))
        || step.inner().chain(done).any(|inner| protects_later_steps(inner, case))
}

fn bound_names(step: &Step) -> Vec<Arc<str>> {
    let output = |value: &Expr| if let ExprKind::Output(name) = &value.kind { Some(name.name.clone()) } else { None };
    let of_call = call_of(step).into_iter().flat_map(|call| {
        call.arguments.iter().filter_map(|it| output(&it.value)).chain(call.binding.iter().map(|it| it.name.clone()))
    });
    of_call.chain(step.lets.iter().map(|(name, _)| name.name.clone())).collect()
}

/// Those that its action, and the places and values of its other keys, are made of.
fn operands(step: &Step) -> Vec<&Expr> {
    let mut all: Vec<&Expr> = match &step.action {
        Some(Action::Call(call)) => call.arguments.iter().map(|it| &it.value).collect(),
        Some(Action::Run(it)) => it.kernel.arguments.iter().map(|it| &it.value).chain([&it.kernel.function]).collect(),
        _ => Vec::new(),
    };
    all.extend(step.write.iter().map(|(place, _)| place).chain(step.expect.iter().map(|(place, _)| place)));
    all.extend(step.lets.iter().filter_map(|(_, it)| if let Binding::Value(value) = it { Some(value) } else { None }));
    all
}

/// The names that have no value any more, each with the queue of the command that bound it.
#[derive(Default)]
struct Gone(HashMap<Arc<str>, String>);

impl Gone {
    fn is_named_in(&self, expr: &Expr) -> bool {
        let mut is_found = false;
        expr.walk(&mut |part| is_found |= part.as_name().is_some_and(|name| self.0.contains_key(name)));
        is_found
    }

    /// What stands for a wait for events that are gone. It has also waited for what their queues held before them.
    fn finishes_for(&self, step: &Step) -> Option<Vec<Step>> {
        let [events] = &*call_of(step).filter(|_| called(step) == "clWaitForEvents")?.arguments else { return None };
        let events =
            if let ExprKind::List(all) = &events.value.kind { &all[..] } else { std::slice::from_ref(&events.value) };
        let finish = |event: &Expr| {
            let text = format!("clFinish({})", self.0.get(event.as_name()?)?);
            let call = parse::invocation(&Text::plain(&text, FileId::default(), 0)).ok()?;
            Some(Step { action: Some(Action::Call(call)), ..Step::default() })
        };
        events.iter().map(finish).collect()
    }
}

fn queue_of(step: &Step) -> String {
    let arguments = call_of(step).map_or(&[][..], |call| &call.arguments);
    let named = arguments.iter().find(|it| it.name.as_ref().is_some_and(|name| &*name.name == "command_queue"));
    named.or(arguments.first().filter(|it| it.name.is_none())).map(|it| it.value.to_string()).unwrap_or_default()
}

/// `steps` without those in `range` that order no others, and without those that need what they bound.
pub fn without(steps: &[Step], range: Range<usize>, case: &Case) -> Vec<Step> {
    let (mut kept, mut gone, mut bound) = (Vec::new(), Gone::default(), HashSet::new());
    for (at, step) in steps.iter().enumerate() {
        let is_protecting = protects_later_steps(step, case);
        // A call that orders others goes only with the very object that it is about, and not with an event in a list.
        let is_orphan = match is_protecting {
            true => step.wait.is_none() && step.requires.is_empty() && is_about(step, &gone),
            false => operands(step).into_iter().any(|operand| gone.is_named_in(operand)),
        };
        if let Some(finishes) = gone.finishes_for(step) {
            kept.extend(finishes);
        } else if is_orphan || range.contains(&at) && !is_protecting {
            let unbound = bound_names(step).into_iter().filter(|name| !bound.contains(name));
            gone.0.extend(unbound.map(|name| (name, queue_of(step))));
        } else {
            for name in bound_names(step) {
                gone.0.remove(&name);
                bound.insert(name);
            }
            kept.push(step.clone());
        }
    }
    without_repeated_waits(kept)
}

fn is_about(step: &Step, gone: &Gone) -> bool {
    let is_list = |name: &str| name.ends_with("_list");
    let mut arguments = call_of(step).into_iter().flat_map(|call| call.arguments.iter());
    called(step) != "clWaitForEvents"
        && arguments.any(|it| {
            !it.name.as_ref().is_some_and(|name| is_list(&name.name))
                && it.value.as_name().is_some()
                && gone.is_named_in(&it.value)
        })
}

/// With nothing in between, a queue need not be flushed or finished again.
fn without_repeated_waits(mut steps: Vec<Step>) -> Vec<Step> {
    let mut since_other_step = HashSet::new();
    steps.retain(|step| match call_of(step).filter(|_| ["clFinish", "clFlush"].contains(&called(step))) {
        Some(call) if clt_print::Printer::default().step(step).len() == 1 => since_other_step.insert(call.to_string()),
        _ => {
            since_other_step.clear();
            true
        }
    });
    steps
}

#[cfg(test)]
mod tests {
    use clt_spec::{Spec, SpecText};

    /// The calls that are left.
    fn without(calls: &[&str], range: std::ops::Range<usize>) -> Vec<String> {
        let steps: String = calls.iter().map(|call| format!("  - call: '{call}'\n")).collect();
        let case = Spec::load(&SpecText::new("a.yaml", &format!("steps:\n{steps}"))).0.case(0).unwrap();
        super::without(&case.steps, range, &case).iter().map(|step| super::call_of(step).unwrap().to_string()).collect()
    }

    #[test]
    fn a_step_takes_along_what_needs_it_and_leaves_the_order_of_the_rest() {
        let calls = [
            "x = clCreateBuffer(size = 4)",
            "p = clEnqueueMapBuffer(other, x, event = &mapped)",
            "clWaitForEvents(event_list = [mapped])",
            "clEnqueueUnmapMemObject(other, x, p)",
            "clFinish(other)",
            "clFinish()",
        ];
        assert_eq!(without(&calls, 0..1), ["clFinish(other)", "clFinish()"]);
        assert_eq!(without(&calls, 2..6), calls);
    }

    #[test]
    fn a_wait_for_other_events_too_is_not_dropped() {
        let calls = [
            "clEnqueueTask(kernel = k, event = &a)",
            "clEnqueueTask(kernel = k, event = &b)",
            "clWaitForEvents(event_list = [a, b])",
        ];
        assert_eq!(without(&calls, 0..1), calls[1..]);
    }
}
