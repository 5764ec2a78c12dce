//! Expectations and conditions, against what a device gave or, without one, for their mistakes.

use std::ops::Range;

use clt_driver::failure;
use clt_eval::{Flush, Object, Result, Stop};
use clt_outcome::Measure;
use clt_syntax::ast::{Expected, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON};

use crate::expressions::{contents, definitions::traced, slice::Slice};
use crate::flushing::MayFlush;
use crate::frame::Frame;
use crate::golden;
use crate::memory::stretches;
use crate::objects::Data;
use crate::poison::filled_scalars;

/// Where each operand of a condition is written, and its value.
type Operands = Vec<(Span, String)>;

pub(crate) fn expect(frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
    let (run, slice) = (frame.run(), Slice::of(frame, place)?);
    let actual =
        slice.object.map(|it| contents::read(frame, it, slice.window.as_deref(), place.span)).transpose()?.flatten();
    if let Some(name) = expected.data.as_file()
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
        let share = comparison.largest_share.filter(|_| ulp.is_none()).map(|share| share.min(f64::MAX));
        let measures = (ulp.map(|ulp| Measure::LargestError { target: target(), ulp }).into_iter())
            .chain(share.map(|share| Measure::ToleranceUsed { target: target(), share }));
        measures.for_each(|measure| run.findings.measure(measure));
    }
    if let Some(mismatch) = comparison.mismatch {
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
    let allowed =
        resource.map_or(MayFlush::Nothing, |it| run.flushing.judge(it.holding, run.makes_calls || it.is_pointer()));
    let types = match (frame.caller(), allowed) {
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
    Ok((holds == Some(false)).then(|| {
        let notes = operands.into_iter().map(|(span, value)| format!("`{}` is {value}", frame.quote(span)));
        failure(notes.fold(Diagnostic::error(condition.span, format!("`{condition}` {words}")), Diagnostic::note))
    }))
}

/// The failure of a `for` with nothing to turn over.
pub fn no_turns(span: Span) -> Stop {
    failure(Diagnostic::error(span, "this `for` has no turns, so it tests nothing"))
}
