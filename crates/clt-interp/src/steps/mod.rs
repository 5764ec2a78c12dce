//! The walk through a case and its steps.

mod accepted;
mod bless;
mod checks;
mod doubts;
mod exported;
mod launch;
mod output;
mod repeat;
mod slice;

use std::sync::atomic::Ordering;

use clt_api::Given;
use clt_eval::{Evaluator, Host, NoHost, Result, Stop, Value};
use clt_spec::{Action, Case, Step};
use clt_syntax::ast::{Expr, ExprKind, Template};

pub use accepted::Accepted;
pub use launch::excuse_by_limits;

use crate::driver::unjudged;
use crate::scope::{Origin, Scope};
use crate::state::lock;

impl Scope<'_> {
    pub fn run_case(&self) -> Result<()> {
        let case = self.run.case;
        self.enter(case.span);
        self.start_sanitizing();
        self.require(&case.requires)?;
        // piglit's format cannot say that a kernel need only run, and the modes below judge every launch.
        if self.is_checking() && case.program_owner.is_none() && !self.run.settings.sanitize && !self.run.settings.guard
        {
            doubts::unchecked_launch(case.setup.iter().chain(&case.steps)).into_iter().for_each(|it| self.warn(it));
        }
        if self.is_checking() && case.program.is_some() {
            self.recover(self.recipe(case.span))?;
        }
        match (self.prepare(), judge_of_declarations(case)) {
            (Err(refusal @ Stop::Refused(..)), Some(step)) => {
                return self.accepted(step)?.judge_lowered(self, Err(refusal));
            }
            (prepared, _) => prepared?,
        }
        self.run_steps(&case.setup, "setup")?;
        if !self.run_steps(&case.steps, "step")? {
            return Err(Stop::Skip("`when` leaves out every step".to_owned()));
        }
        self.conclude_sanitizing()?;
        self.conclude_guarding()
    }

    fn enter(&self, span: clt_syntax::Span) {
        if let Some(caller) = self.run.caller() {
            caller.observer.step(span);
        }
    }

    /// `None` if only a device could tell.
    fn holds(&self, condition: &Expr) -> Result<Option<bool>> {
        Ok(self.recover(self.evaluator().condition(condition))?.flatten())
    }

    fn require(&self, conditions: &[Expr]) -> Result<()> {
        for condition in conditions {
            if self.holds(condition)? == Some(false) {
                return Err(unmet(condition));
            }
        }
        Ok(())
    }

    fn prepare(&self) -> Result<()> {
        for object in self.define_all()? {
            self.complete(object)?;
        }
        // Without calls there is one in-order queue, on which everything is complete in time.
        if let Some(caller) = self.run.caller().filter(|_| self.run.makes_calls && lock(&self.run.queue).is_some()) {
            let span = self.run.case.span;
            caller.demand("clFinish", [self.given_handle(Given::Queue, span)?.into()], span)?;
        }
        Ok(())
    }

    /// Returns whether any step was not left out.
    fn run_steps(&self, steps: &[Step], position: &str) -> Result<bool> {
        let mut any_ran = false;
        for (number, step) in steps.iter().enumerate() {
            self.position.replace(format!("{position} {number}"));
            self.run.visited_steps.fetch_add(1, Ordering::Relaxed);
            self.enter(step.span);
            let holds = match &step.when {
                Some(condition) => self.holds(condition)?,
                None => Some(true),
            };
            if holds != Some(false) {
                let outer = self.uncertain.replace(self.uncertain.get() || holds.is_none());
                let ran = self.sanitized(step.span, self.run_step(step));
                any_ran |= match ran {
                    Err(Stop::Skip(_)) if self.uncertain.get() => true,
                    ran => ran.map_err(unjudged)?,
                };
                self.uncertain.set(outer);
            }
        }
        Ok(any_ran)
    }

    fn run_step(&self, step: &Step) -> Result<bool> {
        self.require(&step.requires)?;
        let output_start = step.stdout.as_ref().map_or(0, |_| self.printed().len());
        self.write_all(&step.write)?;
        let accepted = self.accepted(step)?;
        let mut ran = true;
        match &step.action {
            Some(Action::Call(call)) => self.call_step(call, &accepted)?,
            Some(Action::Run(launch)) => {
                accepted.judge_lowered(self, self.recover(self.launch(launch, &accepted)).map(drop))?
            }
            Some(Action::For(repeat)) => ran = self.repeat(repeat)? || has_checks(step),
            None if step.error.is_some() || self.only_builds(step) => {
                accepted.judge_lowered(self, self.recover(self.program(step.span)).map(drop))?;
            }
            None => {}
        }
        // Before `--bless` can keep a faulty kernel's result.
        self.sanitized(step.span, Ok(()))?;
        if let Some(condition) = &step.wait {
            self.recover(self.wait(condition))?;
        }
        for (name, binding) in &step.lets {
            let bound = self.recover(self.traced_binding(name, binding))?;
            let (value, origin) = bound.unwrap_or((Value::Unknown, Origin::RESULT));
            self.bind_from(name, value, origin);
        }
        match self.verify(step, output_start) {
            Err(Stop::Failures(_)) if self.run.poison.is_verifying() => Ok(ran),
            end => end.map(|()| ran),
        }
    }

    fn only_builds(&self, step: &Step) -> bool {
        let case = self.run.case;
        case.steps.len() == 1 && case.program.is_some() && step.write.is_empty() && !has_checks(step)
    }

    /// All the data is computed before any is stored, so that each entry sees the old.
    fn write_all(&self, writes: &[(Expr, Expr)]) -> Result<()> {
        let mut computed = Vec::new();
        for (place, data) in writes {
            let Some(slice) = self.recover(self.slice(place))? else { continue };
            let array = self.recover(self.evaluator().generate(data, &slice.target()))?;
            computed.push((slice, array.flatten(), place.span));
        }
        for (slice, array, span) in computed {
            if let Some(object) = slice.object {
                self.recover(self.write(object, &slice.window.unwrap_or_default(), array, span))?;
            }
        }
        Ok(())
    }
}

/// Quotes a false requirement. A text that only matrix values are inserted into is shown as it reads.
fn unmet(condition: &Expr) -> Stop {
    let mut reason = format!("requires {condition}");
    condition.walk(&mut |part| {
        if let ExprKind::Text(template) = &part.kind
            && template.as_literal().is_none()
            && let Ok(Some(text)) = Evaluator::new(&NoHost).text(template)
        {
            let plain = Expr { kind: ExprKind::Text(Template::plain(text, part.span)), span: part.span };
            reason = reason.replace(&part.to_string(), &plain.to_string());
        }
    });
    Stop::Skip(reason)
}

fn has_checks(step: &Step) -> bool {
    step.wait.is_some() || !step.expect.is_empty() || step.stdout.is_some() || !step.check.is_empty()
}

/// A sole step that expects only an error also judges the making of declared memory, which nothing after it needs.
pub fn judge_of_declarations(case: &Case) -> Option<&Step> {
    let ([], [step]) = (&case.setup[..], &case.steps[..]) else { return None };
    let is_call = matches!(step.action, Some(Action::Call(_)));
    (step.error.is_some() && !is_call && step.when.is_none() && !has_checks(step)).then_some(step)
}
