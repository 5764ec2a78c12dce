//! A step's `error` key.

use clt_eval::{Result, Stop, Value};
use clt_spec::{Errors, Step};
use clt_syntax::{Diagnostic, Span};

use crate::driver::{failure, status_name};
use crate::scope::Scope;

pub struct Accepted {
    /// `None` for any.
    statuses: Option<Vec<i32>>,
    /// The key's value, if the step has one that names statuses.
    pub span: Option<Span>,
}

impl Scope<'_> {
    pub(super) fn accepted(&self, step: &Step) -> Result<Accepted> {
        let expr = match &step.error {
            None => return Ok(Accepted { statuses: Some(vec![0]), span: None }),
            Some(Errors::Any) => return Ok(Accepted { statuses: None, span: None }),
            Some(Errors::OneOf(expr)) => expr,
        };
        let value = self.recovered_value(expr)?;
        let mut statuses = Some(Vec::new());
        for entry in value.elements().filter(|entries| !entries.is_empty()).unwrap_or_else(|| vec![value]) {
            match (entry.as_integer().and_then(|status| i32::try_from(status).ok()), &mut statuses) {
                (Some(status @ ..=0), Some(statuses)) => statuses.push(status),
                (Some(..=0), None) => {}
                _ if matches!(entry, Value::Unknown) => statuses = None,
                _ => {
                    let mistake = Diagnostic::error(expr.span, format!("{} is not a status", entry.describe(self)));
                    self.recover::<()>(Err(mistake
                        .help("write, say, `CL_INVALID_VALUE`, a list of such, or `any`")
                        .into()))?;
                    statuses = None;
                }
            }
        }
        Ok(Accepted { statuses, span: Some(expr.span) })
    }
}

impl Accepted {
    /// `None` for any.
    pub fn statuses(&self) -> Option<&[i32]> {
        self.statuses.as_deref()
    }

    pub fn allows(&self, status: i32) -> bool {
        self.statuses.as_ref().is_none_or(|statuses| statuses.contains(&status))
    }

    pub fn may_fail(&self) -> bool {
        self.statuses.as_ref().is_none_or(|statuses| statuses.iter().any(|status| *status != 0))
    }

    fn names(&self, scope: &Scope) -> String {
        let names = self.statuses.iter().flatten().map(|status| status_name(&scope.run.case.api, *status));
        names.collect::<Vec<_>>().join(" or ")
    }

    /// Adds what the step expected to a report of what happened.
    pub fn contradicted(&self, scope: &Scope, happened: Diagnostic) -> Stop {
        failure(match self.span {
            Some(span) => happened.also(span, format!("expected {}", self.names(scope))),
            None => happened,
        })
    }

    /// Judges the first failing call of building, setting up and launching.
    pub fn judge_lowered(&self, scope: &Scope, end: Result<()>) -> Result<()> {
        match (end, self.span) {
            (Err(Stop::Refused(status, _)), _) if self.allows(status) => Ok(()),
            (Err(Stop::Refused(_, refusal)), _) => Err(self.contradicted(scope, refusal)),
            (Ok(()), Some(span)) if !self.allows(0) && !scope.is_checking() => {
                let title = format!("every call succeeded, but {} was expected", self.names(scope));
                Err(failure(Diagnostic::error(span, title)))
            }
            (end, _) => end,
        }
    }
}
