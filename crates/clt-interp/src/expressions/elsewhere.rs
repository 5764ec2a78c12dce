//! A second device, and contexts beside the given one.

use std::sync::Arc;

use clt_driver::Caller;
use clt_eval::{Result, Stop, Value};
use clt_syntax::ast::Expr;
use clt_syntax::{Diagnostic, Span};

use super::{given, handle};
use crate::frame::{Frame, Stage};
use crate::objects::Resource;
use crate::target::Target;

/// The first of the platform's devices that is not the given one.
pub fn other_device(frame: &Frame, span: Span) -> Result<Value> {
    frame.run().backend.reach(frame, Stage::Elsewhere(span))?;
    let find = |caller: &Caller| {
        let all =
            caller.handles("clGetDeviceIDs", &[caller.device.platform, caller.constant("CL_DEVICE_TYPE_ALL")], span)?;
        let other = all.into_iter().find(|device| *device != caller.device.id);
        other.ok_or_else(|| Stop::Skip("the platform has no second device".to_owned()))
    };
    Ok(frame.objects().value(Resource::handle("cl_device_id", frame.caller().map_or(Ok(0), find)?)))
}

/// `None` without a device.
pub fn caller_on(frame: &Frame, device: &Value, span: Span) -> Result<Option<Caller>> {
    frame.run().backend.reach(frame, Stage::Elsewhere(span))?;
    match device {
        Value::Unknown => Ok(None),
        Value::Object(object) if frame.objects().get(*object).handle_type() == Some("cl_device_id") => {
            frame.caller().map(|caller| caller.on(frame.objects().get(*object).raw, span)).transpose()
        }
        other => {
            let mistake = Diagnostic::error(span, format!("expected a device, found {}", other.describe(frame)));
            Err(mistake.help("write `device`, or `other_device()`").into())
        }
    }
}

pub fn new_context(frame: &Frame, device: &Expr) -> Result<Value> {
    let caller = caller_on(frame, &frame.value(device)?, device.span)?;
    frame.run().target.add_context(caller, device.span).map(Value::Object)
}

pub fn queue_of(frame: &Frame, context: &Expr) -> Result<Value> {
    target_of(frame, context)?.map_or(Ok(Value::Unknown), |it| it.queue(context.span).map(Value::Object))
}

pub fn program_of(frame: &Frame, context: &Expr) -> Result<Value> {
    target_of(frame, context)?
        .map_or(Ok(Value::Unknown), |it| given::program_on(frame, &it, context.span).map(Value::Object))
}

fn target_of(frame: &Frame, context: &Expr) -> Result<Option<Arc<Target>>> {
    match handle(frame, context, "cl_context")?.map(|context| frame.run().target.of(&context)) {
        Some(target) if target.is_of_steps() => {
            let mistake =
                Diagnostic::error(context.span, "a `call` made this context, so clt does not know its device");
            Err(mistake.help("make it with `new_context(device)`, or make its queue and program with calls").into())
        }
        target => Ok(target),
    }
}
