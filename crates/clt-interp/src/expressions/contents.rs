//! What memory holds now, and the data that the spec gives it.

use std::ops::Range;
use std::sync::Arc;

use clt_eval::{Object, Result};
use clt_spec::{Action, Step};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use super::declarations::usable;
use crate::frame::Frame;
use crate::limits;
use crate::memory::{Transfer, overwrite, whole};
use crate::objects::{Data, Kind, Resource};
use crate::outline::any_step;
use crate::target::Target;

fn accessible(frame: &Frame, object: Object, span: Span) -> Result<Arc<Resource>> {
    let resource = usable(frame, object, span)?;
    if !resource.is_pointer() {
        frame.doubt_blocking(span);
        refuse_endless_wait(frame, &frame.run().target.of(&resource), span)?;
    }
    let Some(view) = &resource.view else {
        let mistake = Diagnostic::error(span, format!("clt does not know the elements of `{}`", frame.quote(span)));
        let mistake = mistake.label(format!("this is {}", resource.noun()));
        return Err(mistake.help("give a pointer its elements with `view(p, int[4])`").into());
    };
    if view.size().is_some_and(|size| size > limits::CASE_MEMORY) {
        let title = format!("`{}` is larger than the limit of {} GiB", frame.quote(span), limits::CASE_MEMORY >> 30);
        return Err(Diagnostic::error(span, title).help("reach a part of it with a sub-buffer or `view`").into());
    }
    Ok(resource)
}

/// Refuses a call of clt's own that waits on the target's queue, if that waits for an event which nobody is left to set.
pub(crate) fn refuse_endless_wait(frame: &Frame, target: &Target, span: Span) -> Result<()> {
    let Some(queue) = target.existing_queue().filter(|_| frame.caller().is_some()) else { return Ok(()) };
    let Some(awaited_at) = frame.objects().ledger.open_gate(queue) else { return Ok(()) };
    let is_concurrent =
        |step: &Step| !step.callback.is_empty() || matches!(&step.action, Some(Action::For(it)) if it.threads);
    if any_step(frame.case(), &is_concurrent) {
        return Ok(());
    }
    let mistake = Diagnostic::error(span, "this would wait for ever, behind a user event that no step has set");
    Err(mistake.also(awaited_at, "the queue waits for it here").help("call clSetUserEventStatus first").into())
}

/// The whole array, of which at least `window` is read; `None` without a device.
pub fn read(frame: &Frame, object: Object, window: Option<&[Range<usize>]>, span: Span) -> Result<Option<Array>> {
    let resource = accessible(frame, object, span)?;
    let array = Transfer::of(&frame.run().target, &resource, span).map(|it| it.read(window)).transpose()?;
    Ok(array.inspect(|array| frame.run().poison.note_read((frame.position(), span), array)))
}

/// Puts data into a slice, and makes it the data of that name. Either is `None` if only a device could tell.
pub fn write(frame: &Frame, object: Object, window: &[Range<usize>], slice: Option<Array>, span: Span) -> Result<()> {
    let (resource, has_device) = (accessible(frame, object, span)?, frame.caller().is_some());
    let view = resource.view.as_ref().expect("accessible memory has a view");
    if matches!(resource.kind, Kind::Mapped) && Some(view.flags.into()) == frame.case().api.constant("CL_MAP_READ") {
        let mistake = Diagnostic::error(span, format!("`{}` is mapped for reading only", frame.quote(span)));
        return Err(mistake.help("map it with `CL_MAP_WRITE`").into());
    }
    let Some(slice) = slice.filter(|_| view.layout().is_some() && !frame.is_uncertain()) else {
        if has_device {
            return Err(Diagnostic::error(span, "only the driver can tell the size of this memory").into());
        }
        frame.objects().change_view(object, |view| view.data = Data::Unknown);
        return Ok(());
    };
    Transfer::of(&frame.run().target, &resource, span).map(|it| it.store(window, &slice.bytes)).transpose()?;
    frame.run().backend.written(frame, object, span);
    if view.layout().is_some_and(|(_, dimensions)| window == whole(&dimensions)) {
        resource.holding.into_iter().for_each(|holding| frame.run().flushing.note_overwritten(holding));
    }
    // Its copy of the old data would force another.
    drop(resource);
    frame.objects().change_view(object, |view| overwrite(view, window, slice, has_device));
    Ok(())
}
