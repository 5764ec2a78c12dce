//! Gives back what a case still holds. The verdict is fixed by now, so statuses are not judged.

use clt_driver::{Arg, Word};
use clt_syntax::Span;

use crate::objects::{Held, Holding};
use crate::target::Target;

/// Any negative status ends the commands that wait for a user event.
const FAILED: i32 = -1;

fn is_abandoned(holding: &Holding) -> bool {
    holding.is_host_queue() && holding.references == 0
}

/// Finishes the queues of a case with calls, and returns whether all its commands are known to be done.
pub fn settle(target: &Target, span: Span) -> bool {
    let holdings = target.objects().ledger.all();
    let Some(caller) = target.caller().filter(|_| !holdings.iter().any(|it| it.is_open)) else { return false };
    let queues = || holdings.iter().filter(|it| it.is_host_queue() && it.references > 0);
    // One queue may wait for another.
    let on_all = |name| queues().all(|queue| caller.demand(name, [queue.raw.into()], span).is_ok());
    on_all("clFlush") && on_all("clFinish") && !holdings.iter().any(is_abandoned)
}

/// Frees whatever waits for a user event that the steps have not set.
pub fn fail_user_events(target: &Target, span: Span) {
    for event in target.objects().ledger.all().iter().filter(|it| it.is_open && it.references > 0) {
        let _ = target
            .caller()
            .map(|it| it.demand("clSetUserEventStatus", [event.raw.into(), (FAILED as u32).into()], span));
    }
}

/// Returns whether the process is fit for another case.
pub fn tear_down(target: &Target, span: Span) -> bool {
    let (Some(caller), objects) = (target.caller(), target.objects()) else { return true };
    let call = |name: &str, arguments: &[Word]| {
        caller.demand(name, arguments.iter().copied().map(Arg::from).collect::<Vec<_>>(), span).is_ok()
    };
    let holdings = objects.ledger.all();
    // Nobody may fail a user event that the steps released, so its commands rightly wait for ever.
    if holdings.iter().any(|it| it.is_open && it.is_awaited && it.references == 0) {
        objects.keep_for_ever();
        return false;
    }
    let alive = || holdings.iter().filter(|it| it.references > 0);
    let is_alive = |raw: Word| alive().any(|it| it.raw == raw);
    let is_released = |raw: Word| !is_alive(raw) && holdings.iter().any(|it| it.raw == raw);

    fail_user_events(target, span);
    for mapping in alive() {
        if let Held::Mapping { queue, memory } = mapping.held
            && is_alive(queue)
            && is_alive(memory)
        {
            call("clEnqueueUnmapMemObject", &[queue, memory, mapping.raw, 0, 0, 0]);
        }
    }
    let queues = alive().filter(|it| it.is_host_queue()).map(|it| it.raw).chain(target.shared_queue());
    // Every queue is finished, even after one has failed.
    let is_finished = queues.filter(|queue| !call("clFinish", &[*queue])).count() == 0;
    for holding in alive().rev() {
        match &holding.held {
            Held::Handle(kind) => {
                let Some(release) = caller.api.release(kind) else { continue };
                (0..holding.references).for_each(|_| _ = call(&release.name, &[holding.raw]));
            }
            Held::Allocation { context, free } if !is_released(*context) => {
                call(free, &caller.function(free).freeing_arguments(*context, holding.raw));
            }
            Held::Allocation { .. } | Held::Mapping { .. } => {}
        }
    }
    if !is_finished || holdings.iter().any(is_abandoned) {
        objects.keep_for_ever();
    }
    is_finished && !objects.is_misused()
}
