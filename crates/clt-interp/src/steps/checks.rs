//! `wait`, `expect` and `check`.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clt_eval::{Flush, Host, Result, Stop};
use clt_outcome::Measure;
use clt_spec::Step;
use clt_syntax::ast::{Expected, Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};

use crate::driver::{failure, unjudged};
use crate::scope::Scope;
use crate::state::{Data, lock};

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
            && !self.own_work(|| self.ready_file(name, &slice, actual.as_ref()))?
        {
            return Ok(());
        }
        let comparison =
            self.own_work(|| self.evaluator().compare(expected, &slice.target(), actual.as_ref(), self.flush()))?;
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

    pub(super) fn flush(&self) -> Flush {
        match self.run.caller().filter(|_| self.run.launched.load(Ordering::Relaxed)) {
            Some(_) if self.run.options_allow_flushing.load(Ordering::Relaxed) => {
                Flush { half: true, float: true, double: true }
            }
            Some(caller) => caller.driver.facts.flush,
            None => Flush::default(),
        }
    }

    fn check(&self, condition: &Expr) -> Result<()> {
        match self.own_work(|| self.observe(condition))? {
            (Some(false), operands) => Err(self.falsehood(condition, "is false", operands)),
            _ => Ok(()),
        }
    }

    pub(super) fn wait(&self, condition: &Expr) -> Result<()> {
        let Some(device) = &self.run.device else { return self.observe(condition).map(drop) };
        let patience = device.timeout - (device.timeout / 10).min(LONGEST_MARGIN);
        let mut pause = FIRST_PAUSE;
        loop {
            let (Some(false), operands) = self.observe(condition)? else { return Ok(()) };
            if Instant::now().saturating_duration_since(*lock(&device.started)) >= patience {
                return Err(self.falsehood(condition, "never came true", operands));
            }
            std::thread::sleep(pause);
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    /// Evaluates a condition that is meant to be about the device.
    fn observe(&self, condition: &Expr) -> Result<(Option<bool>, Operands)> {
        self.read_data.take();
        let explained = self.evaluator().explain(condition)?;
        let mut reads_results = false;
        condition.walk(&mut |expr| {
            reads_results |= matches!(&expr.kind, ExprKind::Call(name, _) if name.as_name() == Some("result"))
        });
        match self.read_data.take() {
            Some(span) if !reads_results => {
                let name = self.quote(span);
                let mistake = Diagnostic::error(
                    span,
                    format!("this reads the data that the spec gave `{name}`, not what it holds now"),
                );
                Err(mistake.help(format!("write `result({name})`")).into())
            }
            _ => Ok(explained),
        }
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
