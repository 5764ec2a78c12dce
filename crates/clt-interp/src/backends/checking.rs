//! The walk without a device. Calls are left out and what they would give is unknown, so checking and running cannot
//! disagree about what a spec means.

use std::sync::atomic::{AtomicUsize, Ordering};

use clt_driver::{Reply, Word};
use clt_eval::{Result, Stop, Value};
use clt_spec::{Action, Case, Repeat, Step, Tally};
use clt_syntax::ast::{Expected, Expr, Invocation, Template};
use clt_syntax::{Diagnostic, Span};

use super::is_beyond_uninitialised_check;
use crate::accepted::Accepted;
use crate::call::Call;
use crate::expressions::{definitions::traced, source};
use crate::frame::{Backend, Body, CallbackSteps, Frame, HostAtomic, Ran, Stage};
use crate::outline::{has_checks, has_images, nested};
use crate::reference::reference_step;
use crate::scope::Origin;
use crate::{judge, limits};

/// A longer loop is followed only through this many turns at each end.
const TURNS_AT_EACH_END: usize = 2;

#[derive(Default)]
pub struct Checking {
    visited_steps: AtomicUsize,
}

impl Backend for Checking {
    fn reach(&self, frame: &Frame, stage: Stage) -> Result<()> {
        match stage {
            Stage::Declarations => return inspect_case(frame),
            Stage::Step(_) => _ = self.visited_steps.fetch_add(1, Ordering::Relaxed),
            _ => {}
        }
        Ok(())
    }

    fn call(&self, _: &Frame, call: &mut Call, inside: Option<CallbackSteps>) -> Result<(Reply, Value)> {
        if let Some(CallbackSteps { frame, walk }) = inside {
            call.callback.and_then(|(index, _)| call.output_name(index)).inspect(|name| {
                frame.bind(name, call.callback.map_or(Value::Unknown, |(_, log)| Value::Object(log)), Origin::ANSWER);
            });
            frame.uncertain_if(true, || walk(&frame, 0))?;
        }
        Ok((Reply { value: 0, status: Some(if call.accepted.allows(0) { 0 } else { -1 }) }, Value::Unknown))
    }

    fn atomic(&self, _: &Frame, _: &HostAtomic) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn reference(&self, frame: &Frame, call: &Invocation) -> Result<()> {
        reference_step(frame, call, &|_, _| Ok(None))
    }

    fn scratch(&self, _: Span) -> Result<Value> {
        Ok(Value::Unknown)
    }

    fn save(&self, _: &str, _: &str, _: Span) -> Result<()> {
        Ok(())
    }

    fn repeat_while(&self, frame: &Frame, condition: &Expr, body: &Body) -> Result<Ran> {
        let holds = body.before_turn(frame, 0).evaluate(|it| it.condition(condition));
        if frame.recover(holds)?.flatten() == Some(false) {
            return Ok(Ran::No);
        }
        let turn = frame.bare_turn();
        turn.uncertain_if(true, || body.take_turn(&turn, 0)).map(|_| Ran::Perhaps)
    }

    fn tally(&self, frame: &Frame, tally: &Tally) -> Result<()> {
        judge::outcomes(frame, tally)?;
        judge::is_forbidden(frame, tally, vec![Value::Unknown; tally.values.len()]).map(drop)
    }

    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran> {
        let holds = |condition| frame.recover(frame.evaluate(|it| it.condition(condition))).map(Option::flatten);
        match step.when.as_ref().map_or(Ok(Some(true)), holds)? {
            Some(false) => Ok(Ran::No),
            holds => frame.uncertain_if(holds.is_none(), || match keys(frame) {
                Err(Stop::Skip(_)) if frame.is_uncertain() => Ok(Ran::Perhaps),
                ran => ran,
            }),
        }
    }

    fn repeat(&self, frame: &Frame, repeat: &Repeat, body: &Body) -> Result<Ran> {
        let (items, _, origin) = traced(frame, &repeat.over, || frame.evaluate(|it| it.items(&repeat.over)));
        let items = frame.recover(items)?.flatten();
        let (is_known, frame) = (items.is_some(), frame.with_threads(repeat, items.as_ref().map_or(2, Vec::len))?);
        let items = items.unwrap_or_else(|| vec![Value::Unknown]);
        let (count, has_time) = (items.len(), self.visited_steps.load(Ordering::Relaxed) <= limits::CHECKED_STEPS);
        let is_followed = |number: usize| {
            number == 0 || has_time && (number < TURNS_AT_EACH_END || count - number <= TURNS_AT_EACH_END)
        };
        let is_uncertain = !is_known || repeat.threads || !(0..count).all(is_followed);
        for (number, item) in items.into_iter().enumerate().filter(|(number, _)| is_followed(*number)) {
            let frame = frame.turn(&repeat.name, item, origin);
            frame.uncertain_if(is_uncertain, || body.take_turn(&frame, number))?;
            // A turn that is passed over may bind anything.
            if number + 1 < count && !is_followed(number + 1) {
                body.replace_carried(std::iter::repeat(Value::Unknown));
            }
        }
        Ok(Ran::Perhaps)
    }

    fn attempt(&self, frame: &Frame, _: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()> {
        frame.recover(calls()).map(drop)
    }

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        self.check(frame, condition)
    }

    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
        judge::expect(frame, place, expected)
    }

    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        judge::observe(frame, condition, "is false").map(drop)
    }

    fn mark_output(&self) -> Word {
        0
    }

    fn expect_output(&self, frame: &Frame, text: &Template, _: Word) -> Result<()> {
        frame.evaluate(|it| it.text(text)).map(drop)
    }
}

fn inspect_case(frame: &Frame) -> Result<()> {
    let (case, settings, findings) = (frame.case(), &frame.run().settings, &frame.run().findings);
    // piglit's format cannot say that a kernel need only run, and these modes have a use for every launch.
    if case.program_owner.is_none() && !settings.sanitize && !settings.guard && !settings.watched {
        unchecked_launch(case, case.setup.iter().chain(&case.steps).collect())
            .into_iter()
            .for_each(|it| findings.doubt(it));
    }
    if is_beyond_uninitialised_check(case, settings) {
        let cause = if has_images(case) { "images" } else { "CL_MEM_USE_HOST_PTR" };
        let title = format!("--sanitize does not look for uninitialised values in a case with {cause}");
        let warning = Diagnostic::warning(case.span, title);
        findings.doubt(warning.note("Oclgrind would report some that are not; its other checks are made"));
    }
    case.program.as_ref().map_or(Ok(()), |_| frame.recover(source::recipe(frame, case.span)).map(drop))
}

/// A warning at the first `run` after which nothing is checked.
fn unchecked_launch(case: &Case, steps: Vec<&Step>) -> Option<Diagnostic> {
    fn checks(case: &Case, step: &Step) -> bool {
        has_checks(step) || nested(case, step).into_iter().any(|inner| checks(case, inner))
    }
    let unchecked = steps.into_iter().rev().take_while(|step| !checks(case, step));
    let warning = |step: &Step| match &step.action {
        Some(Action::Run(launch)) if step.error.is_none() => Some(
            Diagnostic::warning(launch.kernel.span, "nothing checks what this launch does")
                .note("the case passes whatever the kernel computes, unless it crashes")
                .help("add `expect`, `check` or `stdout`; if it need only run, say `error: CL_SUCCESS`"),
        ),
        _ => unchecked_launch(case, nested(case, step)),
    };
    unchecked.filter_map(warning).last()
}
