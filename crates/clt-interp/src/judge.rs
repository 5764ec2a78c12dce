//! Expectations and conditions, against what a device gave or, without one, for their mistakes.

use std::ops::Range;

use clt_driver::failure;
use clt_eval::{Flush, Object, Result, Stop, Value};
use clt_outcome::Measure;
use clt_spec::Tally;
use clt_syntax::ast::{Expected, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON};

use crate::expressions::{contents, definitions::traced, slice::Slice};
use crate::flushing::MayFlush;
use crate::frame::Frame;
use crate::memory::stretches;
use crate::objects::Data;
use crate::poison::filled_scalars;
use crate::scope::Origin;
use crate::{evidence, golden};

/// Where each operand of a condition is written, and its value.
type Operands = Vec<(Span, String)>;

pub(crate) fn expect(frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
    let (run, slice) = (frame.run(), Slice::of(frame, place)?);
    let actual =
        slice.object.map(|it| contents::read(frame, it, slice.window.as_deref(), place.span)).transpose()?.flatten();
    if let Some(name) = expected.data.as_file().filter(|_| frame.case().function("file").is_none())
        && !golden::ready_file(frame, name, &slice, actual.as_ref())?
    {
        return Ok(());
    }
    let (_, flush) = flushing(frame, slice.object);
    let compare = || frame.evaluate(|it| it.compare(expected, &slice.target(), actual.as_ref(), flush));
    let (comparison, _, origin) = traced(frame, &expected.data, compare);
    let comparison = comparison?;
    if run.settings.measure {
        let target = || place.to_string();
        let ulp = comparison.largest_ulp.filter(|_| comparison.is_in_ulp);
        let share = comparison.largest_share.map(|share| share.min(f64::MAX));
        let measures = (ulp.map(|ulp| Measure::LargestError { target: target(), ulp }).into_iter())
            .chain(share.map(|share| Measure::ToleranceUsed { target: target(), share }));
        measures.for_each(|measure| run.findings.measure(measure));
    }
    if let Some(mut mismatch) = comparison.mismatch {
        mismatch.builtin = run.backend.builtin_behind(frame, &expected.data);
        evidence::keep(frame, &slice, expected, actual.as_ref());
        let title = format!("`{}` does not hold the expected data", frame.quote(place.span));
        return Err(failure(Diagnostic::error(expected.span, title).mismatch(mismatch)));
    }
    let is_blank = |it| frame.objects().get(it).view.as_ref().is_some_and(|view| matches!(view.data, Data::None));
    match actual.as_ref().zip(slice.window.as_ref()) {
        _ if !slice.object.is_some_and(is_blank) => {}
        Some((actual, window)) if !origin.pattern => {
            suspect_accepted_poison(frame, actual, window, origin.file, expected.span)
        }
        None if frame.evaluate(|it| it.accepts_poison(expected, &slice.target())) => {
            let warning =
                Diagnostic::warning(expected.span, format!("`{}` would pass even if nothing wrote it", slice.name));
            run.findings.doubt(warning.help("narrow the expectation, or declare the memory with data that fails it"));
        }
        _ => {}
    }
    Ok(())
}

/// A formula that accepts poison does so at an end of the data, as a rule. A file may hold it anywhere.
fn suspect_accepted_poison(frame: &Frame, actual: &Array, window: &[Range<usize>], is_file: bool, span: Span) {
    let size = actual.element.size();
    let parts = stretches(size, &actual.dimensions, None, window);
    let parts: Vec<_> = parts.iter().map(|part| part.dense..part.dense + part.length).collect();
    let ends = parts
        .first()
        .zip(parts.last())
        .map(|(first, last)| [first.start..first.start + size, last.end - size..last.end]);
    if is_file || ends.is_some_and(|ends| !filled_scalars(actual, &ends, POISON).is_empty()) {
        frame.run().poison.note_used(actual, filled_scalars(actual, &parts, POISON), span);
    }
}

/// Why an expectation of this memory may meet flushed subnormals, and of which types.
pub fn flushing(frame: &Frame, memory: Option<Object>) -> (MayFlush, Flush) {
    let (run, resource) = (frame.run(), memory.map(|memory| frame.objects().get(memory)));
    let target = resource.as_ref().map_or_else(|| run.target.clone(), |resource| run.target.of(resource));
    let allowed =
        resource.map_or(MayFlush::Nothing, |it| run.flushing.judge(it.holding, run.makes_calls || it.is_pointer()));
    let types = match (target.caller(), allowed) {
        (Some(_), MayFlush::Everything) => Flush { half: true, float: true, double: true },
        (Some(caller), MayFlush::AsTheDevice) => caller.device.facts.flush,
        _ => Flush::default(),
    };
    (allowed, types)
}

/// Evaluates a condition that is meant to be about the device. Gives the failure, in these words, if it is false.
pub(crate) fn observe(frame: &Frame, condition: &Expr, words: &str) -> Result<Option<Stop>> {
    let (explained, direct, origin) = traced(frame, condition, || frame.evaluate(|it| it.explain(condition)));
    let (holds, operands): (_, Operands) = explained?;
    require_looking(frame, condition, direct, origin)?;
    Ok((holds == Some(false)).then(|| {
        let notes = operands.into_iter().map(|(span, value)| format!("`{}` is {value}", frame.quote(span)));
        failure(notes.fold(Diagnostic::error(condition.span, format!("`{condition}` {words}")), Diagnostic::note))
    }))
}

/// Refuses what is meant to be about the device, but reads only the data that the spec gave some memory.
fn require_looking(frame: &Frame, condition: &Expr, direct: Origin, origin: Origin) -> Result<()> {
    // An answer may well be compared with a number that the spec has worked out from its own data.
    if let Some(span) = direct.declared.or(origin.declared.filter(|_| !origin.answer)).filter(|_| !origin.result) {
        let name = frame.quote(span);
        let mistake =
            Diagnostic::error(span, format!("this reads the data that the spec gave `{name}`, not what it holds now"));
        let mistake = if direct.declared.is_some() {
            mistake
        } else {
            mistake.also(condition.span, "so this never looks at the device")
        };
        return Err(mistake.help(format!("write `result({name})`")).into());
    }
    Ok(())
}

/// The whole numbers of each of a tally's values: one, or one for each outcome. `None` if only a device could tell.
pub(crate) fn outcomes(frame: &Frame, tally: &Tally) -> Result<Option<Vec<Vec<i128>>>> {
    let column = |(_, expr): &(_, Expr)| {
        let (value, direct, origin) = traced(frame, expr, || frame.evaluate(|it| it.value(expr)));
        let value = value?;
        let is_memory = matches!(value, Value::Object(object) if frame.objects().get(object).view.is_some());
        require_looking(
            frame,
            expr,
            direct | Origin { declared: is_memory.then_some(expr.span), ..Origin::NONE },
            origin,
        )?;
        let entries = match value {
            Value::Array(array) => {
                frame.run().poison.note_all_used(&array, expr.span);
                array.bytes.chunks(array.element.size()).map(|bytes| Value::decode(&array.element, bytes)).collect()
            }
            other => other.elements().unwrap_or_else(|| vec![other]),
        };
        let number = |entry: &Value| match entry {
            Value::Unknown => Ok(None),
            Value::Bool(truth) => Ok(Some(i128::from(*truth))),
            _ => entry.as_integer().map(Some).ok_or_else(|| {
                let mistake = Diagnostic::error(expr.span, format!("a tally cannot count {}", entry.describe(frame)));
                Stop::from(mistake.help("give a whole number or a condition, or an array or a list of them"))
            }),
        };
        entries.iter().map(number).collect::<Result<Option<Vec<_>>>>()
    };
    let columns = tally.values.iter().map(column).collect::<Result<Vec<_>>>()?;
    let Some(columns) = columns.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    let longest = columns.iter().map(Vec::len).max().unwrap_or(0).max(1);
    match columns.iter().zip(&tally.values).find(|(column, _)| ![1, longest].contains(&column.len())) {
        Some((column, (_, expr))) => {
            let mistake =
                Diagnostic::error(expr.span, format!("this has {} numbers, where {longest} are due", column.len()));
            Err(mistake.help("give each value one number, or one for each outcome").into())
        }
        None => Ok(Some(columns)),
    }
}

/// The condition that forbids this outcome, if one does.
pub(crate) fn is_forbidden(frame: &Frame, tally: &Tally, outcome: Vec<Value>) -> Result<Option<Span>> {
    let names = tally.values.iter().zip(outcome).map(|((name, _), value)| (name.name.clone(), value, Origin::RESULT));
    frame.with_names(names.collect(), || {
        let holds =
            |it: &Expr| frame.evaluate(|evaluator| evaluator.condition(it)).map(|holds| holds?.then_some(it.span));
        tally.forbidden.iter().find_map(|condition| holds(condition).transpose()).transpose()
    })
}

/// The failure of a `for` with nothing to turn over.
pub fn no_turns(span: Span) -> Stop {
    failure(Diagnostic::error(span, "this `for` has no turns, so it tests nothing"))
}
