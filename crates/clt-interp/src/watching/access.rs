//! Reads and writes memory on queues of clt's own, where no command of the steps can be in the way.

use std::collections::HashMap;

use clt_driver::{Word, failure};
use clt_eval::{Object, Result};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use crate::frame::Frame;
use crate::memory::{Transfer, whole};
use crate::objects::{HoldingId, Resource};

/// Its queues last no longer than it does, so that the steps see no reference of clt's.
pub(super) struct Access<'a> {
    frame: &'a Frame,
    span: Span,
    /// By context.
    queues: HashMap<Option<HoldingId>, Word>,
}

impl<'a> Access<'a> {
    pub fn new(frame: &'a Frame, span: Span) -> Self {
        Self { frame, span, queues: HashMap::new() }
    }

    pub fn read(&mut self, memory: Object) -> Result<Array> {
        let resource = self.frame.objects().get(memory);
        self.transfer(&resource)?.0.read(None)
    }

    /// It is complete on return.
    pub fn write(&mut self, memory: Object, bytes: &[u8]) -> Result<()> {
        let resource = self.frame.objects().get(memory);
        let (transfer, queue) = self.transfer(&resource)?;
        transfer.store(&whole(&transfer.view.layout().map(|it| it.1).unwrap_or_default()), bytes)?;
        self.frame.caller().map_or(Ok(0), |caller| caller.demand("clFinish", [queue.into()], self.span)).map(drop)
    }

    fn transfer<'r>(&mut self, resource: &'r Resource) -> Result<(Transfer<'r>, Word)>
    where
        'a: 'r,
    {
        let own = &self.frame.run().target;
        let Some((transfer, caller)) = Transfer::of(own, resource, self.span).zip(own.caller()) else {
            return Err(failure(Diagnostic::error(self.span, "clt does not know its size")));
        };
        let target = own.of(resource);
        let kept = self.queues.get(&target.parent()).copied();
        let queue = kept.map_or_else(|| target.spare_queue(caller, self.span), Ok)?;
        self.queues.insert(target.parent(), queue);
        Ok((transfer.through(queue), queue))
    }
}

impl Drop for Access<'_> {
    fn drop(&mut self) {
        for queue in self.queues.values() {
            let _ = self.frame.caller().map(|it| it.demand("clReleaseCommandQueue", [(*queue).into()], self.span));
        }
    }
}

/// A few words on why a call of clt's own did not work.
pub(super) fn reason(stop: &clt_eval::Stop) -> String {
    use clt_eval::Stop::{Failures, Mistakes, Refused, Skip};
    match stop {
        Mistakes(all) | Failures(all) => all.first().map_or("", Diagnostic::title).to_owned(),
        Refused(_, refusal) => refusal.title().to_owned(),
        Skip(reason) => reason.clone(),
    }
}
