//! Evaluation without a device, for what decides which cases there are.

use clt_eval::{Result, Stop};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Expr, Part, Template};

use crate::scope::Scope;

pub fn into_mistakes(stop: Stop) -> Vec<Diagnostic> {
    match stop {
        Stop::Mistakes(mistakes) | Stop::Failures(mistakes) => mistakes,
        Stop::Refused(_, mistake) => vec![mistake],
        Stop::Skip(reason) => vec![Diagnostic::error(Default::default(), reason)],
    }
}

impl Scope<'_> {
    pub fn condition(&self, condition: &Expr) -> Result<bool> {
        let _ = (self.api, self.case);
        Err(Diagnostic::error(condition.span, "`where` is not available yet").into())
    }

    pub fn integer(&self, value: &Expr) -> Result<i128> {
        Ok(value
            .to_string()
            .parse()
            .map_err(|_| Diagnostic::error(value.span, "only a literal is available here yet"))?)
    }

    pub fn render(&self, template: &Template) -> Result<String> {
        let part = |part: &Part| match part {
            Part::Literal { text, .. } => Ok(text.to_string()),
            Part::Insert(value) => self.integer(value).map(|value| value.to_string()),
        };
        template.parts.iter().map(part).collect()
    }
}
