//! Steps inside steps: groups, procedures, loops and callbacks.

use std::sync::Arc;

use clt_eval::{Result, Stop, Value};
use clt_spec::{Loop, Repeat, Step};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Ident, Invocation};

use super::steps;
use crate::expressions::definitions::{self, traced};
use crate::frame::{Body, CallbackSteps, Frame, Ran};
use crate::scope::Origin;

/// Adds to each report how the walk came there.
fn marked(end: Result<Ran>, mark: impl Fn(Diagnostic) -> Diagnostic) -> Result<Ran> {
    end.map_err(|stop| match stop {
        Stop::Failures(failures) => Stop::Failures(failures.into_iter().map(mark).collect()),
        Stop::Mistakes(mistakes) => Stop::Mistakes(mistakes.into_iter().map(mark).collect()),
        other => other,
    })
}

pub fn group(frame: &Frame, inner: &[Step]) -> Result<Ran> {
    let position = frame.position();
    let ran = steps(frame, inner, &format!("{position} step"));
    frame.move_to(position);
    ran
}

pub fn procedure(frame: &Frame, call: &Invocation) -> Result<Ran> {
    let name = call.function.as_name().unwrap_or_default();
    let procedure = frame.case().procedure(name).expect("a spec is read only if its procedures exist");
    let mut parameters = Vec::new();
    for (parameter, argument) in procedure.parameters.iter().zip(&*call.arguments) {
        let (value, _, origin) =
            traced(frame, &argument.value, || frame.run().backend.value(frame, &argument.value, &parameter.name));
        parameters.push((parameter.name.clone(), frame.recover(value)?.unwrap_or(Value::Unknown), origin));
    }
    let ran = frame.with_names(parameters, || group(frame, &procedure.steps));
    marked(ran, |report| report.also(call.span, format!("in this `do` of `{name}`")))
}

pub fn repeat(frame: &Frame, repeat: &Repeat) -> Result<Ran> {
    let walk = |turn: &Frame, number| {
        let (name, (item, _)) = (&repeat.name.name, turn.scope().get(&repeat.name.name).expect("a turn has its item"));
        let ran = steps(turn, &repeat.steps, &format!("{} turn {number}", turn.position()));
        marked(ran, |report| report.note(format!("in the turn where `{name}` is {}", item.describe(turn))))
    };
    let body = Body::new(&walk, carried(frame, &repeat.carry)?);
    frame.run().backend.repeat(frame, repeat, &body).inspect(|_| keep(frame, &body))
}

pub fn repeat_while(frame: &Frame, repeat: &Loop) -> Result<Ran> {
    let walk = |turn: &Frame, number| {
        let ran = steps(turn, &repeat.steps, &format!("{} turn {number}", turn.position()));
        marked(ran, |report| report.note(format!("in turn {} of the `while`", number + 1)))
    };
    let body = Body::new(&walk, carried(frame, &repeat.carry)?);
    frame.run().backend.repeat_while(frame, &repeat.condition, &body).inspect(|_| keep(frame, &body))
}

fn carried(frame: &Frame, names: &[Ident]) -> Result<Vec<(Ident, Value, Origin)>> {
    let start = |name: &Ident| {
        let value = definitions::named(frame, &name.name, name.span)?.ok_or_else(|| {
            Diagnostic::error(name.span, format!("`{}` has no value to carry into the first turn", name.name))
                .help("bind it with `let` before the loop")
                .into()
        });
        let origin = definitions::origin(frame, &name.name).unwrap_or_default();
        Ok((name.clone(), frame.recover(value)?.unwrap_or(Value::Unknown), origin))
    };
    names.iter().map(start).collect()
}

fn keep(frame: &Frame, body: &Body) {
    body.carried().into_iter().for_each(|(name, value, origin)| frame.bind(&name, value, origin));
}

pub fn callback(frame: &Frame, inner: &[Step]) -> Option<CallbackSteps> {
    let inner = (!inner.is_empty()).then(|| inner.to_vec())?;
    let walk = move |frame: &Frame, number: usize| {
        let ran = steps(frame, &inner, &format!("{} callback {number}", frame.position()));
        marked(ran, |report| report.note(format!("in call {} of the callback", number + 1)))
    };
    Some(CallbackSteps { frame: frame.in_callback(), walk: Arc::new(walk) })
}
