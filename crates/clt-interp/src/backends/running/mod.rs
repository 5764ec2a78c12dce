//! The walk on a driver.

mod canaries;
mod oclgrind_report;
mod output;
mod performing;
mod sanitizer;
mod source;
mod threads;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use clt_driver::{Arg, Caller, Connection, Reply, Word, lock};
use clt_eval::{Result, Value};
use clt_spec::{Repeat, Step};
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, Template};

pub use self::sanitizer::is_beyond_uninitialised_check;
use self::source::Launches;
pub use self::source::SourceCache;
use crate::accepted::Accepted;
use crate::call::Call;
use crate::expressions::definitions::traced;
use crate::frame::{Backend, Frame, Ran, Stage, Turn};
use crate::judge;
use crate::objects::CallbackLog;

const FIRST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// `wait` gives up a tenth of the time-out early, and at most this much.
const LONGEST_MARGIN: Duration = Duration::from_secs(1);

pub struct Running {
    connection: Arc<Connection>,
    caller: Caller,
    timeout: Duration,
    callbacks: Mutex<Vec<Arc<CallbackLog>>>,
    launches: Launches,
}

impl Running {
    pub fn new(connection: Arc<Connection>, caller: Caller, timeout: Duration, sources: Arc<SourceCache>) -> Self {
        Self { connection, caller, timeout, callbacks: Mutex::default(), launches: Launches::new(sources) }
    }
}

impl Backend for Running {
    fn reach(&self, frame: &Frame, stage: Stage) -> Result<()> {
        let (case, settings) = (frame.case(), &frame.run().settings);
        match stage {
            Stage::Case => {
                self.connection.observer.step(case.span);
                sanitizer::choose_checks(case, settings);
            }
            Stage::Step(step) => self.connection.observer.step(step.span),
            Stage::Launching(kernel, arguments) => self.launches.note(frame, kernel, arguments),
            Stage::Launched(kernel, span) => {
                if let Some(kernel) = kernel.filter(|_| settings.coverage) {
                    self.connection.note_builtins(self.launches.builtins(frame, kernel)?);
                }
                canaries::inspect_after_launch(frame, span)?;
            }
            Stage::Verified => lock(&self.callbacks).iter().try_for_each(|log| log.inspect())?,
            Stage::End(_) => {
                sanitizer::conclude(frame, &self.connection)?;
                self.connection.has_launched().then(|| canaries::conclude(frame)).transpose()?;
            }
            Stage::Declarations | Stage::Setup | Stage::Action(_) => {}
        }
        Ok(())
    }

    fn call(&self, frame: &Frame, call: &mut Call) -> Result<(Reply, Value)> {
        let log = performing::install_callback(&self.connection, call);
        lock(&self.callbacks).extend(log);
        performing::perform(frame, &self.caller, call)
    }

    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran> {
        if step.when.as_ref().map_or(Ok(true), |it| self.may_hold(frame, it))? { keys(frame) } else { Ok(Ran::No) }
    }

    fn repeat(&self, frame: &Frame, repeat: &Repeat, turn: Turn) -> Result<Ran> {
        let (items, _, origin) = traced(frame, &repeat.over, || frame.evaluate(|it| it.items(&repeat.over)));
        let items = items?.filter(|items| !items.is_empty()).ok_or_else(|| judge::no_turns(repeat.over.span))?;
        let frame = frame.with_threads(repeat, items.len())?;
        let mut turns = items.into_iter().map(|item| frame.turn(&repeat.name, item, origin)).enumerate();
        match repeat.threads {
            true => threads::at_once(turns, turn, repeat.over.span),
            false => turns.try_fold(Ran::No, |ran, (number, frame)| Ok(ran.max(turn(&frame, number)?))),
        }
    }

    fn attempt(&self, frame: &Frame, accepted: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()> {
        accepted.judge(&frame.case().api, calls())
    }

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        let (patience, mut pause) = (self.timeout - (self.timeout / 10).min(LONGEST_MARGIN), FIRST_PAUSE);
        self.connection.waiting(|| {
            while let Some(failure) = judge::observe(frame, condition, "never came true")? {
                if self.connection.elapsed() >= patience {
                    return Err(failure);
                }
                std::thread::sleep(pause);
                pause = (2 * pause).min(LONGEST_PAUSE);
            }
            Ok(())
        })
    }

    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
        judge::expect(frame, place, expected)
    }

    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        judge::observe(frame, condition, "is false")?.map_or(Ok(()), Err)
    }

    fn mark_output(&self) -> Word {
        self.connection.printed_so_far() as Word
    }

    fn expect_output(&self, frame: &Frame, text: &Template, mark: Word) -> Result<()> {
        let expected = frame.evaluate(|it| it.text(text))?.unwrap_or_default();
        output::compare(&expected, &self.connection.printed_since(mark as usize), text.span)
    }

    fn printed(&self) -> Value {
        Value::Text(self.connection.printed_since(0).into())
    }

    fn reconsider(&self, frame: &Frame, span: Span, end: Result<Ran>) -> Result<Ran> {
        sanitizer::inspect(frame, &self.connection, span).and(end).map_err(|stop| self.launches.explain(frame, stop))
    }

    fn compiles(&self, source: &[u8], options: &str, span: Span) -> bool {
        let caller = &self.caller;
        let compiles = || {
            let context = caller.create_context(span)?;
            let arguments = [context.into(), 1u32.into(), Arg::words([Arg::text(source)]), Arg::NULL];
            let program = caller.demand("clCreateProgramWithSource", arguments, span)?;
            let arguments = [program.into(), Arg::NULL, Arg::NULL, Arg::text(options.as_bytes()), Arg::NULL, Arg::NULL];
            let built = caller.demand("clBuildProgram", arguments, span);
            caller.demand("clReleaseProgram", [program.into()], span)?;
            caller.demand("clReleaseContext", [context.into()], span).and(built)
        };
        compiles().is_ok()
    }
}
