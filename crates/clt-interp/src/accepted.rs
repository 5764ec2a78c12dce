//! The statuses that a step accepts.

use clt_api::Api;
use clt_driver::{failure, status_name};
use clt_eval::{Result, Stop};
use clt_syntax::{Diagnostic, Span};

pub struct Accepted {
    /// `None` for any.
    pub statuses: Option<Vec<i32>>,
    /// The `error` key's value, if the step has one that names statuses.
    pub span: Option<Span>,
}

impl Accepted {
    pub fn allows(&self, status: i32) -> bool {
        self.statuses.as_ref().is_none_or(|statuses| statuses.contains(&status))
    }

    pub fn may_fail(&self) -> bool {
        self.statuses.as_ref().is_none_or(|statuses| statuses.iter().any(|status| *status != 0))
    }

    fn names(&self, api: &Api) -> String {
        self.statuses.iter().flatten().map(|status| status_name(api, *status)).collect::<Vec<_>>().join(" or ")
    }

    /// Adds what the step expected to a report of what happened.
    pub fn contradicted(&self, api: &Api, happened: Diagnostic) -> Stop {
        failure(match self.span {
            Some(span) => happened.also(span, format!("expected {}", self.names(api))),
            None => happened,
        })
    }

    /// Judges the first failing call of building, setting up and launching.
    pub fn judge(&self, api: &Api, end: Result<()>) -> Result<()> {
        match (end, self.span) {
            (Err(Stop::Refused(status, _)), _) if self.allows(status) => Ok(()),
            (Err(Stop::Refused(_, refusal)), _) => Err(self.contradicted(api, refusal)),
            (Ok(()), Some(span)) if !self.allows(0) => Err(failure(Diagnostic::error(
                span,
                format!("every call succeeded, but {} was expected", self.names(api)),
            ))),
            (end, _) => end,
        }
    }
}
