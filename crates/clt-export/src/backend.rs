//! The walk's backend, and the way into an export.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use clt_api::{Given, Parameter};
use clt_driver::{Arg, Caller, Observer, Reply, Word};
use clt_eval::{Host, Result, Value};
use clt_interp::accepted::Accepted;
use clt_interp::call::Call;
use clt_interp::expressions::statuses;
use clt_interp::frame::{Backend, Body, CallbackSteps, Frame, HostAtomic, Ran, Run, Shared, Slot, Stage};
use clt_interp::outline::{any_step, judge_of_declarations, mentions};
use clt_interp::reference::reference_step;
use clt_interp::{Session, outcome_of, walk};
use clt_outcome::Outcome;
use clt_spec::{Action, Binding, Case, Errors, Repeat, Step, Tally};
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, Ident, Invocation, Template};

use crate::blocks::{block, conditional_block, tear_down};
use crate::c::text::{string, string_lines};
use crate::c::{Block, Test};
use crate::call::{self, Judgement, deferred};
use crate::conditions::Conditions;
use crate::expect::Expectation;
use crate::exporter::{Exporter, unexportable};
use crate::host::{self, known_contents};
use crate::knowledge::{Knowledge, is_known, refuse_address_arithmetic};
use crate::loops::Loop;
use crate::port::WritingPort;
use crate::symbol::{Form, Symbol};
use crate::translate::{Beforehand, Translator};

/// What a step counts for against the limit on size even where it is folded into a loop, which limits the walk too.
const STEP_BYTES: usize = 200;
const SCRATCH: &str = "clt-scratch";

/// The case as C for the session's device, or the outcome that says why it cannot be.
pub fn export(
    session: &mut Session,
    case: &Case,
    timeout: Duration,
    observer: Arc<dyn Observer>,
) -> std::result::Result<Test, Box<Outcome>> {
    session.with_case(case, observer.clone(), |session, _, real| {
        let exporter = Arc::new(Exporter::new(case, real.clone()));
        let caller = Caller { port: Arc::new(WritingPort::new(exporter.clone())), ..real };
        let backend = Arc::new(Exporting { exporter: exporter.clone(), observer, timeout, visited_steps: 0.into() });
        let run = Run::new(case, session.settings.clone(), backend, Some(caller), Some(Shared::default()));
        write(&Frame::new(Arc::new(run)), &exporter).map_err(|stop| Box::new(outcome_of(Err(stop), case)))
    })
}

fn write(frame: &Frame, exporter: &Exporter) -> Result<Test> {
    let end = walk(frame);
    let is_complete = end.is_ok();
    let skip = exporter.conclude(end)?;
    if is_complete && !frame.case().leave_running {
        tear_down(frame, exporter);
    }
    let mut test = exporter.finish(frame.case())?;
    test.skip = skip;
    Ok(test)
}

struct Exporting {
    observer: Arc<dyn Observer>,
    exporter: Arc<Exporter>,
    timeout: Duration,
    visited_steps: AtomicUsize,
}

impl Exporting {
    fn conditions<'a>(&'a self, frame: &'a Frame) -> Conditions<'a> {
        Conditions { frame, exporter: &self.exporter }
    }

    fn begin(&self, case: &Case) {
        let (draft, device) = (&mut *self.exporter.draft(), &self.exporter.real.device);
        for (word, given, kind) in
            [(device.platform, Given::Platform, "cl_platform_id"), (device.id, Given::Device, "cl_device_id")]
        {
            draft.places.add_real(word, 0, Symbol::new(given.name(), Form::Handle(kind.into())), &draft.body);
        }
        draft.body.line(format!("alarm({});", self.timeout.as_secs_f64().ceil().min(u32::MAX.into())));
        let has_blank_memory = case.memory.iter().any(|memory| memory.declaration.data.is_none());
        if has_blank_memory && mentions(case, "result") && !mentions(case, "poison") {
            draft.refuses_poison = true;
            draft.body.line("refuses_poison = 1;");
        }
        if any_step(case, &|step| step.stdout.is_some()) || mentions(case, "stdout") {
            draft.captures_output = true;
            draft.body.line("capture_output();");
        }
    }

    fn begin_declarations(&self, frame: &Frame) -> Result<()> {
        let case = frame.case();
        let declared = case.memory.iter().filter_map(|memory| memory.declaration.data.as_ref());
        declared.chain(array_data(&case.lets)).try_for_each(refuse_address_arithmetic)?;
        if let Some(step) = judge_of_declarations(case) {
            let judging = Judgement::Among(statuses(frame, step)?.statuses.as_deref()).statement(&case.api);
            self.exporter.draft().final_judgement = Some(format!("{judging}\nreturn;"));
        }
        Ok(())
    }

    fn begin_step(&self, case: &Case, step: &Step) -> Result<()> {
        let exporter = &self.exporter;
        exporter.stay_within_limits(step.span, self.visited_steps.fetch_add(1, Ordering::Relaxed) * STEP_BYTES)?;
        let action = match &step.action {
            Some(Action::Run(launch)) => format!(": run {}", exporter.abridged(launch.kernel.span)),
            Some(Action::For(repeat)) => {
                format!(": for {} in {}", repeat.name.name, exporter.abridged(repeat.over.span))
            }
            Some(Action::While(repeat)) => format!(": while {}", exporter.abridged(repeat.condition.span)),
            Some(Action::Do(procedure)) => format!(": do {}", exporter.abridged(procedure.span)),
            _ => String::new(),
        };
        exporter
            .draft()
            .body
            .heading(&format!("line {} of the spec{action}", case.sources.excerpt(step.span, "").line));
        Ok(())
    }

    fn begin_action(&self, frame: &Frame, step: &Step) -> Result<()> {
        let written = step.write.iter().map(|(_, data)| data);
        written.chain(array_data(&step.lets)).try_for_each(refuse_address_arithmetic)?;
        let Some(Errors::OneOf(expr)) = &step.error else { return Ok(()) };
        match is_known(&self.conditions(frame).knowing(Knowledge::DEVICE_PREVIEWED).evaluator().value(expr)?) {
            true => Ok(()),
            false => Err(unexportable(expr.span, "an `error` that depends on the driver's answers")),
        }
    }
}

fn array_data(lets: &[(Ident, Binding)]) -> impl Iterator<Item = &Expr> {
    lets.iter().filter_map(|(_, binding)| if let Binding::Array(array) = binding { array.data.as_ref() } else { None })
}

impl Backend for Exporting {
    fn observer(&self) -> &dyn Observer {
        &*self.observer
    }

    fn reach(&self, frame: &Frame, stage: Stage) -> Result<()> {
        match stage {
            Stage::Case => self.begin(frame.case()),
            Stage::Declarations => self.begin_declarations(frame)?,
            Stage::Setup => self.exporter.draft().final_judgement = None,
            Stage::Step(step) => self.begin_step(frame.case(), step)?,
            Stage::Action(step) => self.begin_action(frame, step)?,
            Stage::End(Ran::Perhaps) => {
                return Err(unexportable(
                    frame.case().span,
                    "a case in which the driver's answers may leave out every step",
                ));
            }
            Stage::Elsewhere(span) => {
                return Err(unexportable(span, "a second device, or a context from `new_context`"));
            }
            Stage::Launching(..) | Stage::Launched(..) | Stage::Verified | Stage::End(_) => {}
        }
        Ok(())
    }

    fn call(&self, frame: &Frame, call: &mut Call, inside: Option<CallbackSteps>) -> Result<(Reply, Value)> {
        frame.objects().keep(call.arguments.iter().cloned());
        call::write(frame, &self.exporter, call, inside)
    }

    fn atomic(&self, frame: &Frame, atomic: &HostAtomic) -> Result<Value> {
        host::atomic(frame, &self.exporter, atomic)
    }

    /// It is called now, and the program gets its results as data.
    fn reference(&self, frame: &Frame, call: &Invocation) -> Result<()> {
        reference_step(frame, call, &|object, span| {
            let contents = known_contents(frame, &self.exporter, object);
            contents
                .map(Some)
                .ok_or_else(|| unexportable(span, "a `reference` on host memory that the driver may have written"))
        })
    }

    /// The program works in a folder of its own.
    fn scratch(&self, _: Span) -> Result<Value> {
        Ok(Value::Text(SCRATCH.into()))
    }

    fn save(&self, name: &str, text: &str, span: Span) -> Result<()> {
        let (name, contents) = (string(format!("{SCRATCH}/{name}")), string_lines(text.as_bytes()));
        self.exporter.line(format!("write_header(NULL, {name},{contents}, {});", text.len()));
        self.exporter.stay_within_limits(span, 0)
    }

    fn repeat_while(&self, frame: &Frame, condition: &Expr, body: &Body) -> Result<Ran> {
        Loop { frame, exporter: &self.exporter, body }.write_while(condition)
    }

    fn tally(&self, frame: &Frame, tally: &Tally) -> Result<()> {
        self.conditions(frame).tally(tally)
    }

    fn when(&self, frame: &Frame, step: &Step, keys: &dyn Fn(&Frame) -> Result<Ran>) -> Result<Ran> {
        let Some(when) = &step.when else { return keys(frame) };
        let holds = self.conditions(frame).value(when, "is_due")?;
        match (&holds, self.exporter.symbol_of(frame, &holds)) {
            (Value::Bool(true) | Value::Flag(1..), _) => keys(frame),
            (Value::Bool(false) | Value::Flag(0), _) => Ok(Ran::No),
            (_, Some(condition)) => {
                let statements = conditional_block(frame, &self.exporter, (false, step.span), |it| keys(it).map(drop))?;
                self.exporter.draft().body.nest(&format!("if ({})", condition.bare()), &statements, "");
                Ok(Ran::Perhaps)
            }
            _ => Err(unexportable(step.span, "a `when` that is no condition")),
        }
    }

    fn repeat(&self, frame: &Frame, repeat: &Repeat, body: &Body) -> Result<Ran> {
        Loop { frame, exporter: &self.exporter, body }.write_for(repeat)
    }

    fn attempt(&self, frame: &Frame, accepted: &Accepted, calls: &dyn Fn() -> Result<()>) -> Result<()> {
        if !accepted.may_fail() {
            return calls();
        }
        let (statements, end) = block(frame, &self.exporter, Block::Attempt, calls);
        let mut draft = self.exporter.draft();
        draft.body.nest("do", &format!("{statements}\nstatus = CL_SUCCESS;"), "while (0);");
        let judging = Judgement::Among(accepted.statuses.as_deref()).statement(&frame.case().api);
        match end {
            Ok(()) => draft.body.line(judging),
            // The statements end early, so their success says nothing.
            Err(_) => draft.body.nest("if (status != CL_SUCCESS)", &judging, ""),
        }
        end
    }

    fn wait(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        self.conditions(frame).wait(condition)
    }

    fn expect(&self, frame: &Frame, place: &Expr, expected: &Expected) -> Result<()> {
        Expectation { frame, exporter: &self.exporter, expected }.write(place)
    }

    fn check(&self, frame: &Frame, condition: &Expr) -> Result<()> {
        self.conditions(frame).check(condition)
    }

    fn mark_output(&self) -> Word {
        let mut draft = self.exporter.draft();
        let start = draft.body.variable("off_t", "start", "output_size()");
        draft.stand_in(Symbol::size(start))
    }

    fn expect_output(&self, frame: &Frame, text: &Template, mark: Word) -> Result<()> {
        let expected = match self.conditions(frame).knowing(Knowledge::DEVICE_ASSUMED).evaluator().text(text)? {
            Some(known) if !known.contains('\0') => string_lines(known.as_bytes()),
            _ => format!(" {}", Translator::new(frame, &self.exporter).template(text)?.code),
        };
        let start = self.exporter.draft().places.code_of(mark);
        self.exporter.line(format!("expect_output({start},{expected});"));
        Ok(())
    }

    fn may_hold(&self, frame: &Frame, condition: &Expr) -> Result<bool> {
        self.conditions(frame).require(condition)
    }

    fn host<'a>(&'a self, frame: &'a Frame) -> Option<Box<dyn Host + 'a>> {
        Some(Box::new(Beforehand::new(frame, &self.exporter, Knowledge::default())))
    }

    fn value(&self, frame: &Frame, expr: &Expr, name: &str) -> Result<Value> {
        self.conditions(frame).value(expr, name)
    }

    fn deferred_argument(&self, frame: &Frame, value: &Value, slot: Slot) -> Option<Arg> {
        let symbol = self.exporter.symbol_of(frame, value)?;
        deferred::argument(&mut self.exporter.draft(), symbol, slot)
    }

    fn deferred_default(&self, call: &Call, parameter: &Parameter) -> Result<Option<Arg>> {
        deferred::default(&mut self.exporter.draft(), call, parameter)
    }

    fn deferred_output(&self, frame: &Frame, output: &Arg) -> Value {
        let symbol = self.exporter.draft().places.symbol(output.word);
        symbol.map_or(Value::Unknown, |symbol| self.exporter.value_for(frame, symbol))
    }
}
