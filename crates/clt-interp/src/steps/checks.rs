//! `wait`, `expect` and `check`.

use std::time::Duration;

use clt_eval::{Flush, Host, Object, Result, Stop};
use clt_outcome::Measure;
use clt_spec::Step;
use clt_syntax::ast::{Expected, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON};

use crate::driver::{failure, unjudged};
use crate::memory::stretches;
use crate::scope::Scope;
use crate::state::{Data, MayFlush, filled_scalars, lock};

const FIRST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// `wait` gives up a tenth of the time-out early, and at most this much.
const LONGEST_MARGIN: Duration = Duration::from_secs(1);

type Operands = Vec<(Span, String)>;

impl Scope<'_> {
    /// Reports all of the step's mismatches together.
    pub(super) fn verify(&self, step: &Step, output_start: usize) -> Result<()> {
        let expectations = step.expect.iter().map(|(place, expected)| self.expect(place, expected));
        let output = step.stdout.iter().map(|text| self.expect_output(text, output_start));
        let checks = step.check.iter().map(|condition| self.check(condition));
        let mut failures = Vec::new();
        for end in expectations.chain(output).chain(checks).chain(std::iter::once_with(|| self.inspect_callbacks())) {
            match self.recover(end).map_err(unjudged) {
                Err(Stop::Failures(more)) => failures.extend(more),
                // What follows a failed check may rest on it, as `list[0]` does on `len(list) > 0`.
                Err(_) if !failures.is_empty() => break,
                Err(stop) => return Err(stop),
                Ok(_) => {}
            }
        }
        if failures.is_empty() { Ok(()) } else { Err(Stop::Failures(failures)) }
    }

    fn expect(&self, place: &Expr, expected: &Expected) -> Result<()> {
        let slice = self.slice(place)?;
        let actual =
            slice.object.map(|object| self.read(object, slice.window.as_deref(), place.span)).transpose()?.flatten();
        if let Some(name) = expected.data.as_file()
            && !self.ready_file(name, &slice, actual.as_ref())?
        {
            return Ok(());
        }
        let flush = self.flush(self.may_flush(slice.object));
        let compare = || self.evaluator().compare(expected, &slice.target(), actual.as_ref(), flush);
        let (comparison, _, origin) = self.traced(&expected.data, compare);
        let comparison = comparison?;
        let is_blank =
            |object| self.run.thing(object).view.as_ref().is_some_and(|view| matches!(view.data, Data::None));
        if self.is_checking()
            && slice.object.is_some_and(is_blank)
            && self.evaluator().accepts_poison(expected, &slice.target())
        {
            let warning =
                Diagnostic::warning(expected.span, format!("`{}` would pass even if nothing wrote it", slice.name));
            self.warn(warning.help("narrow the expectation, or declare the memory with data that fails it"));
        }
        if let (Some(actual), Some(window), None) = (&actual, &slice.window, &comparison.mismatch)
            && slice.object.is_some_and(is_blank)
            && !origin.pattern
        {
            self.suspect_accepted_poison(actual, window, origin.file, expected.span);
        }
        if let Some(ulp) = comparison.largest_ulp.filter(|_| self.run.settings.measure) {
            lock(&self.run.measures).push(Measure::LargestError { target: place.to_string(), ulp });
        }
        match comparison.mismatch {
            Some(mismatch) => {
                let title = format!("`{}` does not hold the expected data", self.quote(place.span));
                Err(failure(Diagnostic::error(expected.span, title).mismatch(mismatch)))
            }
            None => Ok(()),
        }
    }

    /// A formula that accepts poison does so at an end of the data, as a rule. A file may hold it anywhere.
    fn suspect_accepted_poison(&self, actual: &Array, window: &[std::ops::Range<usize>], is_file: bool, span: Span) {
        let size = actual.element.size();
        let parts = stretches(size, &actual.dimensions, None, window);
        let parts: Vec<_> = parts.iter().map(|part| part.dense..part.dense + part.length).collect();
        let ends = parts
            .first()
            .zip(parts.last())
            .map(|(first, last)| [first.start..first.start + size, last.end - size..last.end]);
        if is_file || ends.is_some_and(|ends| !filled_scalars(actual, &ends, POISON).is_empty()) {
            self.run.poison.note_used(actual, filled_scalars(actual, &parts, POISON), span);
        }
    }

    pub fn may_flush(&self, memory: Option<Object>) -> MayFlush {
        let thing = memory.map(|memory| self.run.thing(memory));
        thing.map_or(MayFlush::Nothing, |it| self.run.flushing.judge(it.life, self.run.makes_calls || it.is_pointer()))
    }

    pub fn flush(&self, allowed: MayFlush) -> Flush {
        match (self.run.caller(), allowed) {
            (Some(_), MayFlush::Everything) => Flush { half: true, float: true, double: true },
            (Some(caller), MayFlush::AsTheDevice) => caller.driver.facts.flush,
            _ => Flush::default(),
        }
    }

    fn check(&self, condition: &Expr) -> Result<()> {
        match self.observe(condition)? {
            (Some(false), operands) => Err(self.falsehood(condition, "is false", operands)),
            _ => Ok(()),
        }
    }

    pub(super) fn wait(&self, condition: &Expr) -> Result<()> {
        let Some(device) = &self.run.device else { return self.observe(condition).map(drop) };
        let patience = device.timeout - (device.timeout / 10).min(LONGEST_MARGIN);
        let mut pause = FIRST_PAUSE;
        device.caller.waiting(|| {
            loop {
                let (Some(false), operands) = self.observe(condition)? else { return Ok(()) };
                if device.caller.clock.elapsed() >= patience {
                    return Err(self.falsehood(condition, "never came true", operands));
                }
                std::thread::sleep(pause);
                pause = (2 * pause).min(LONGEST_PAUSE);
            }
        })
    }

    /// Evaluates a condition that is meant to be about the device.
    fn observe(&self, condition: &Expr) -> Result<(Option<bool>, Operands)> {
        let (explained, direct, origin) = self.traced(condition, || self.evaluator().explain(condition));
        let explained = explained?;
        // An answer may well be compared with a number that the spec has worked out from its own data.
        let Some(span) = direct.declared.or(origin.declared.filter(|_| !origin.answer)).filter(|_| !origin.result)
        else {
            return Ok(explained);
        };
        let name = self.quote(span);
        let mistake =
            Diagnostic::error(span, format!("this reads the data that the spec gave `{name}`, not what it holds now"));
        let mistake = if direct.declared.is_some() {
            mistake
        } else {
            mistake.also(condition.span, "so this never looks at the device")
        };
        Err(mistake.help(format!("write `result({name})`")).into())
    }

    fn falsehood(&self, condition: &Expr, words: &str, operands: Operands) -> Stop {
        let falsehood = Diagnostic::error(condition.span, format!("`{condition}` {words}"));
        failure(
            operands.into_iter().fold(falsehood, |falsehood, (span, value)| {
                falsehood.note(format!("`{}` is {value}", self.quote(span)))
            }),
        )
    }
}
