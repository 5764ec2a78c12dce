//! What a driver's answers mean for a case.

use clt_api::Api;
use clt_eval::Stop;
use clt_syntax::{Diagnostic, Span};
use clt_value::POISON;

/// The status of a call that left `errcode_ret` as it was.
const UNWRITTEN: i32 = i32::from_le_bytes([POISON; 4]);

pub fn failure(diagnostic: Diagnostic) -> Stop {
    Stop::Failures(vec![diagnostic])
}

pub fn refusal(api: &Api, function: &str, status: i32, span: Span) -> Stop {
    Stop::Refused(status, Diagnostic::error(span, format!("{function} returned {}", status_name(api, status))))
}

/// Turns a refusal into a failure that no `error` key can expect.
pub fn unjudged(stop: Stop) -> Stop {
    match stop {
        Stop::Refused(_, refusal) => failure(refusal),
        other => other,
    }
}

pub fn status_name(api: &Api, status: i32) -> String {
    match api.status_name(status) {
        Some(name) => name.to_owned(),
        None if status == UNWRITTEN => "no status (errcode_ret was never written)".to_owned(),
        None => format!("the unknown status {status}"),
    }
}
