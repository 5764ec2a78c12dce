//! What the names, members and functions of expressions stand for in a [`Frame`].

pub(crate) mod build_log;
mod capability;
mod constants;
pub mod contents;
pub mod declarations;
pub mod definitions;
mod elsewhere;
mod functions;
pub mod given;
mod host;
pub(crate) mod marshal;
pub mod members;
pub(crate) mod sampling;
pub mod slice;
pub(crate) mod source;
pub(crate) mod source_places;

use std::sync::Arc;

use clt_eval::{Result, Value};
use clt_spec::{Errors, Step};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;

use crate::accepted::Accepted;
use crate::frame::Frame;
use crate::objects::Resource;

/// A step's `error` key.
pub fn statuses(frame: &Frame, step: &Step) -> Result<Accepted> {
    let expr = match &step.error {
        None => return Ok(Accepted { statuses: Some(vec![0]), span: None }),
        Some(Errors::Any) => return Ok(Accepted { statuses: None, span: None }),
        Some(Errors::OneOf(expr)) => expr,
    };
    let value = frame.recover(frame.value(expr))?.unwrap_or(Value::Unknown);
    let status = |entry: &Value| match entry.as_integer().and_then(|status| i32::try_from(status).ok()) {
        Some(status @ ..=0) => Ok(Some(status)),
        _ if matches!(entry, Value::Unknown) => Ok(None),
        _ => {
            let mistake = Diagnostic::error(expr.span, format!("{} is not a status", entry.describe(frame)));
            frame.recover(Err(mistake.help("write, say, `CL_INVALID_VALUE`, a list of such, or `any`").into()))
        }
    };
    let entries = value.elements().filter(|entries| !entries.is_empty()).unwrap_or_else(|| vec![value]);
    let statuses: Vec<Option<i32>> = entries.iter().map(status).collect::<Result<_>>()?;
    Ok(Accepted { statuses: statuses.into_iter().collect(), span: Some(expr.span) })
}

/// A handle of one type for clt's own calls; `None` if only a device could tell.
pub(crate) fn handle(frame: &Frame, expr: &Expr, kind: &str) -> Result<Option<Arc<Resource>>> {
    match frame.value(expr)? {
        Value::Unknown => Ok(None),
        Value::Object(object) if frame.objects().get(object).handle_type() == Some(kind) => {
            declarations::usable(frame, object, expr.span).map(Some)
        }
        other => {
            Err(Diagnostic::error(expr.span, format!("expected a {kind}, found {}", other.describe(frame))).into())
        }
    }
}
