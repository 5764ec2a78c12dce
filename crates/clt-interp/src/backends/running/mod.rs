//! The walk on a driver.

mod callbacks;
mod canaries;
mod oclgrind_report;
mod output;
mod performing;
mod sanitizer;
mod scratch;
mod source;
mod tallies;
mod threads;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use clt_api::Role;
use clt_driver::{Arg, Caller, Connection, Observer, Reply, Word, failure};
use clt_eval::{Object, Result, Stop, Value};
use clt_spec::{Repeat, Step, Tally};
use clt_syntax::ast::{Expected, Expr, Invocation, Template};
use clt_syntax::{Diagnostic, Span};

use self::callbacks::Callbacks;
pub use self::sanitizer::is_beyond_uninitialised_check;
use self::scratch::Scratch;
use self::source::Launches;
pub use self::source::SourceCache;
use self::tallies::Tallies;
use crate::accepted::Accepted;
use crate::call::Call;
use crate::expressions::{contents, definitions::traced};
use crate::frame::{Backend, Body, CallbackSteps, Dispatch, Frame, HostAtomic, Ran, Stage};
use crate::reference::reference_step;
use crate::watching::Watcher;
use crate::{judge, limits, outline};

const FIRST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// `wait` gives up a tenth of the time-out early, and at most this much.
const LONGEST_MARGIN: Duration = Duration::from_secs(1);

pub struct Running {
    connection: Arc<Connection>,
    caller: Caller,
    timeout: Duration,
    callbacks: Callbacks,
    tallies: Tallies,
    scratch: Scratch,
    watches_memory: OnceLock<bool>,
    launches: Launches,
    watcher: Option<Arc<Watcher>>,
    /// Whether a step with an expectation, a condition or an `error` was reached.
    has_checked: AtomicBool,
}

impl Running {
    pub fn new(connection: Arc<Connection>, caller: Caller, timeout: Duration, sources: Arc<SourceCache>) -> Self {
        let (callbacks, tallies, scratch, watches_memory, has_checked) = Default::default();
        Self {
            connection,
            caller,
            timeout,
            callbacks,
            tallies,
            scratch,
            watches_memory,
            has_checked,
            launches: Launches::new(sources),
            watcher: None,
        }
    }

    pub(crate) fn watched_by(self, watcher: Option<Arc<Watcher>>) -> Self {
        Self { watcher, ..self }
    }

    /// A watched run goes on past a failed expectation: the case has had its verdict.
    fn judged(&self, verdict: Result<()>) -> Result<()> {
        match (&self.watcher, verdict) {
            (Some(watcher), Err(Stop::Failures(_))) => {
                watcher.note_failed_check();
                Ok(())
            }
            (_, verdict) => verdict,
        }
    }

    fn doubt_unreached_checks(&self, frame: &Frame) {
        if self.connection.has_launched()
            && !self.has_checked.load(Ordering::Relaxed)
            && let Some(step) = frame.case().all_steps().find(|step| outline::has_checks(step))
        {
            let warning = Diagnostic::warning(step.span, "a kernel ran, but no step that checks anything was reached");
            frame.run().findings.warn(warning.help("if the case means nothing without it, say so under `requires`"));
        }
    }

    /// A faulty driver may use any argument later. But where a case looks for leaks, clt must not grow with each call.
    fn keep_arguments(&self, frame: &Frame, call: &Call) {
        let is_watching = *self.watches_memory.get_or_init(|| outline::mentions(frame.case(), "process"));
        let all = call.function.parameters.iter().zip(&call.arguments);
        let kept =
            all.filter(|(parameter, _)| !is_watching || matches!(parameter.role, Role::Memory { .. } | Role::UserData));
        frame.objects().keep(kept.map(|(_, argument)| argument.clone()));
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
            Stage::Verified => self.callbacks.inspect()?,
            Stage::Action(step) if outline::has_checks(step) || step.error.is_some() => {
                self.has_checked.store(true, Ordering::Relaxed);
            }
            Stage::End(_) => {
                self.callbacks.await_steps(frame, &self.connection)?;
                self.doubt_unreached_checks(frame);
                sanitizer::conclude(frame, &self.connection)?;
                self.connection.has_launched().then(|| canaries::conclude(frame)).transpose()?;
            }
            Stage::Declarations | Stage::Setup | Stage::Action(_) | Stage::Elsewhere(_) => {}
        }
        self.watcher.as_ref().map_or(Ok(()), |watcher| watcher.reach(frame, stage))
    }

    fn call(&self, frame: &Frame, call: &mut Call, inside: Option<CallbackSteps>) -> Result<(Reply, Value)> {
        let callback = self.callbacks.install(&self.connection, call, inside);
        let perform = |call: &mut Call| performing::perform(frame, &self.caller, call);
        let made = match &self.watcher {
            Some(watcher) => watcher.call(frame, call, perform),
            None => perform(call),
        };
        self.keep_arguments(frame, call);
        let is_refused = matches!(made, Ok((Reply { status: Some(..0), .. }, _)));
        callback.filter(|_| is_refused).inspect(|callback| callback.excuse());
        made
    }

    fn called(&self, frame: &Frame, call: &Call, result: &Value) {
        self.watcher.iter().for_each(|watcher| watcher.called(frame, call, result));
    }

    fn written(&self, frame: &Frame, memory: Object, span: Span) {
        self.watcher.iter().for_each(|watcher| watcher.note_write(frame, memory, span));
    }

    fn launch(&self, frame: &Frame, dispatch: &Dispatch, enqueue: &dyn Fn() -> Result<Word>) -> Result<Word> {
        match &self.watcher {
            Some(watcher) => watcher.launch(frame, Some(dispatch), dispatch.span, enqueue, |_| true),
            None => enqueue(),
        }
    }

    fn atomic(&self, frame: &Frame, atomic: &HostAtomic) -> Result<Value> {
        performing::atomic(frame, atomic)
    }

    fn reference(&self, frame: &Frame, call: &Invocation) -> Result<()> {
        reference_step(frame, call, &|object, span| contents::read(frame, object, None, span))
    }

    fn scratch(&self, span: Span) -> Result<Value> {
        let path = self
            .scratch
            .path()
            .map_err(|error| Diagnostic::error(span, format!("cannot make a scratch folder: {error}")))?;
        Ok(Value::Text(path.to_string_lossy().into()))
    }

    fn save(&self, name: &str, text: &str, span: Span) -> Result<()> {
        Ok(self
            .scratch
            .save(name, text)
            .map_err(|error| Diagnostic::error(span, format!("cannot save `{name}`: {error}")))?)
    }

    fn repeat_while(&self, frame: &Frame, condition: &Expr, body: &Body) -> Result<Ran> {
        let mut ran = Ran::No;
        for number in 0..limits::WHILE_TURNS {
            if !self.may_hold(&body.before_turn(frame, number), condition)? {
                return Ok(ran);
            }
            ran = ran.max(body.take_turn(&frame.bare_turn(), number)?);
        }
        let endless = Diagnostic::error(
            condition.span,
            format!("this `while` has reached the limit of {} turns", limits::WHILE_TURNS),
        );
        Err(failure(endless.help("if it is meant to go on for so long, do more in each turn")))
    }

    fn tally(&self, frame: &Frame, tally: &Tally) -> Result<()> {
        self.judged(self.tallies.count(frame, tally))
    }

    fn conclude(&self, frame: &Frame, end: Result<()>) -> Result<()> {
        self.callbacks.close();
        let later = self.judged(self.tallies.conclude(frame)).and(self.callbacks.verdict());
        // A skip must not hide a failure.
        if matches!(end, Ok(()) | Err(Stop::Skip(_))) { later.and(end) } else { end }
    }

    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran> {
        if step.when.as_ref().map_or(Ok(true), |it| self.may_hold(frame, it))? { keys(frame) } else { Ok(Ran::No) }
    }

    fn repeat(&self, frame: &Frame, repeat: &Repeat, body: &Body) -> Result<Ran> {
        let (items, _, origin) = traced(frame, &repeat.over, || frame.evaluate(|it| it.items(&repeat.over)));
        let items = items?.filter(|items| !items.is_empty()).ok_or_else(|| judge::no_turns(repeat.over.span))?;
        let frame = frame.with_threads(repeat, items.len())?;
        let mut turns = items.into_iter().map(|item| frame.turn(&repeat.name, item, origin)).enumerate();
        match repeat.threads {
            true => threads::at_once(turns, body, repeat.over.span),
            false => turns.try_fold(Ran::No, |ran, (number, frame)| Ok(ran.max(body.take_turn(&frame, number)?))),
        }
    }

    fn attempt(&self, frame: &Frame, accepted: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()> {
        accepted.judge(&frame.case().api, calls())
    }

    fn observer(&self) -> &dyn Observer {
        &*self.connection.observer
    }

    fn builtin_behind(&self, frame: &Frame, expected: &Expr) -> Option<String> {
        self.launches.builtin_behind(frame, expected)
    }

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        let (patience, mut pause) = (self.timeout - (self.timeout / 10).min(LONGEST_MARGIN), FIRST_PAUSE);
        // Evaluating the condition is clt's own time, but the driver can work meanwhile.
        let start = Instant::now();
        loop {
            let is_last = self.connection.elapsed().max(start.elapsed()) >= patience;
            let Some(failure) = judge::observe(frame, condition, "never came true")? else { return Ok(()) };
            self.callbacks.verdict()?;
            if is_last {
                return Err(failure);
            }
            self.connection.waiting(|| std::thread::sleep(pause));
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
        self.judged(judge::expect(frame, place, expected))
    }

    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        self.judged(judge::observe(frame, condition, "is false")?.map_or(Ok(()), Err))
    }

    fn mark_output(&self) -> Word {
        self.connection.printed_so_far() as Word
    }

    fn expect_output(&self, frame: &Frame, text: &Template, mark: Word) -> Result<()> {
        let expected = frame.evaluate(|it| it.text(text))?.unwrap_or_default();
        self.judged(output::compare(&expected, &self.connection.printed_since(mark as usize), text.span))
    }

    fn printed(&self) -> Value {
        Value::Text(self.connection.printed_since(0).into())
    }

    fn reconsider(&self, frame: &Frame, span: Span, end: Result<Ran>) -> Result<Ran> {
        // What went wrong inside a callback is the cause of what goes wrong outside.
        let inside = if frame.is_in_callback() { Ok(()) } else { self.callbacks.verdict() };
        sanitizer::inspect(frame, &self.connection, span)
            .and(inside)
            .and(end)
            .map_err(|stop| self.launches.explain(frame, stop))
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
