//! Gives back what a case still holds. The verdict is fixed by now, so statuses are not judged.

use std::sync::atomic::Ordering;

use clt_opencl::Word;

use super::{Held, Run, lock};
use crate::driver::Arg;

/// Any negative status ends the commands that wait for a user event.
const FAILED: i32 = -1;

fn is_queue(held: &Held) -> bool {
    matches!(held, Held::Handle(kind) if &**kind == "cl_command_queue")
}

impl Run<'_> {
    /// Finishes the queues of a case with calls, and returns whether all its commands are known to be done.
    pub fn settle(&self) -> bool {
        let Some(caller) = self.caller() else { return false };
        let (mut queues, mut is_abandoned) = (Vec::new(), false);
        for entry in &lock(&self.ledger).entries {
            match entry.references {
                _ if entry.open => return false,
                _ if !is_queue(&entry.held) || entry.on_device => {}
                0 => is_abandoned = true,
                _ => queues.push(entry.raw),
            }
        }
        // One queue may wait for another.
        let on_all = |name| queues.iter().all(|queue| caller.demand(name, [(*queue).into()], self.case.span).is_ok());
        on_all("clFlush") && on_all("clFinish") && !is_abandoned
    }

    /// Returns whether the process is fit for another case.
    pub fn tear_down(self) -> bool {
        let Some(device) = &self.device else { return true };
        let call = |name: &str, arguments: &[Arg]| device.caller.demand(name, arguments, self.case.span).is_ok();
        let entries = std::mem::take(&mut lock(&self.ledger).entries);
        // Nobody may fail a user event that the steps released, so its commands rightly wait for ever.
        if entries.iter().any(|entry| entry.open && entry.awaited && entry.references == 0) {
            self.leak_host_memory();
            return false;
        }
        let alive = || entries.iter().filter(|entry| entry.references > 0);
        let is_alive = |raw: Word| alive().any(|entry| entry.raw == raw);

        for event in alive().filter(|entry| entry.open) {
            call("clSetUserEventStatus", &[event.raw.into(), (FAILED as u32).into()]);
        }
        for entry in alive() {
            if let Held::Mapping { queue, memory } = entry.held
                && is_alive(queue)
                && is_alive(memory)
            {
                let arguments = [queue.into(), memory.into(), entry.raw.into(), Arg::NULL, Arg::NULL, Arg::NULL];
                call("clEnqueueUnmapMemObject", &arguments);
            }
        }
        let reused = lock(&device.reused.queue).filter(|_| lock(&self.queue).is_some() && !self.makes_calls);
        let queues = alive().filter(|entry| is_queue(&entry.held) && !entry.on_device).map(|entry| entry.raw);
        let mut finished = true;
        for queue in queues.chain(reused) {
            finished &= call("clFinish", &[queue.into()]);
        }
        for entry in alive().rev() {
            match &entry.held {
                Held::Handle(kind) => {
                    let Some(release) = self.case.api.release(kind) else { continue };
                    for _ in 0..entry.references {
                        call(&release.name, &[entry.raw.into()]);
                    }
                }
                Held::Allocation { context, free } if !self.makes_calls || is_alive(*context) => {
                    call(free, &[(*context).into(), entry.raw.into()]);
                }
                Held::Allocation { .. } | Held::Mapping { .. } => {}
            }
        }
        let abandoned = entries.iter().any(|entry| is_queue(&entry.held) && entry.references == 0);
        if abandoned || !finished {
            self.leak_host_memory();
        }
        finished && !self.tainted.load(Ordering::Relaxed)
    }

    /// A queue that could not be finished may still write to it.
    fn leak_host_memory(&self) {
        std::mem::forget(std::mem::take(&mut *lock(&self.kept)));
    }
}
