//! The walk through a case and its steps, for an export: each key in the order that `run_step` has.

use std::sync::atomic::Ordering;
use std::time::Duration;

use clt_api::Given;
use clt_eval::{Result, Stop, Value};
use clt_export::Block;
use clt_export::text::{INDENT, string_lines};
use clt_spec::{Action, Binding, Repeat, Step};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};

use super::{Accepted, expects_only_an_error, has_checks};
use crate::driver::{failure, unjudged};
use crate::export::{Exporter, Foresight, Form, Judgement, Translator, unexportable};
use crate::scope::Scope;

impl Scope<'_> {
    pub fn export_case(&self, exporter: &Exporter, timeout: Duration) -> Result<()> {
        let case = self.run.case;
        if let Some(caller) = self.run.caller() {
            exporter.give(caller.driver.platform, Given::Platform, "cl_platform_id");
            exporter.give(caller.driver.device, Given::Device, "cl_device_id");
        }
        exporter.line(format!("alarm({});", timeout.as_secs_f64().ceil().min(u32::MAX.into())));
        if examine_output(&case.setup) || examine_output(&case.steps) {
            exporter.draft().captures_output = true;
            exporter.line("capture_output();");
        }
        self.export_requires(exporter, &case.requires)?;
        if let ([step], true) = (&case.steps[..], case.setup.is_empty())
            && expects_only_an_error(step)
        {
            let judging = Judgement::Among(self.accepted(step)?.statuses()).statement(&case.api);
            exporter.draft().final_judgement = Some(format!("{judging}\nreturn;"));
        }
        self.prepare()?;
        exporter.draft().final_judgement = None;
        self.export_steps(exporter, &case.setup, "setup")?;
        exporter.draft().surely_runs_a_step = false;
        match self.export_steps(exporter, &case.steps, "step")? {
            false => Err(Stop::Skip("`when` leaves out every step".to_owned())),
            true if exporter.draft().surely_runs_a_step => Ok(()),
            true => Err(unexportable(case.span, "a case in which the driver's answers may leave out every step")),
        }
    }

    fn export_requires(&self, exporter: &Exporter, conditions: &[Expr]) -> Result<()> {
        for condition in conditions {
            let preview = self.foreseeing(Foresight::PREVIEW, || self.evaluator().condition(condition));
            let is_unmet = matches!(preview, Ok(Some(false)));
            match self.exported_condition(exporter, condition) {
                Ok(symbol) if symbol.code == "0" => return Err(Stop::Skip(format!("requires {condition}"))),
                Ok(symbol) if symbol.code == "1" => {}
                Ok(symbol) if is_unmet || matches!(preview, Ok(Some(true))) => {
                    exporter.draft().establish("REQUIRE", symbol.bare());
                }
                Ok(symbol) => exporter.line(format!("REQUIRE({});", symbol.bare())),
                Err(stop) if !is_unmet => return Err(stop),
                Err(_) => {}
            }
            // What follows may rest on it.
            if is_unmet {
                return Err(Stop::Skip(format!("requires {condition}")));
            }
        }
        Ok(())
    }

    /// Returns whether any step may run.
    fn export_steps(&self, exporter: &Exporter, steps: &[Step], position: &str) -> Result<bool> {
        let mut any_ran = false;
        for (number, step) in steps.iter().enumerate() {
            self.position.replace(format!("{position} {number}"));
            exporter
                .stay_within_limits(step.span, self.run.visited_steps.fetch_add(1, Ordering::Relaxed) * STEP_BYTES)?;
            exporter.draft().body.heading(&self.title_of(step));
            let holds = step.when.as_ref().map(|when| self.exported_value(exporter, when, "is_due")).transpose()?;
            match holds.as_ref().map(|holds| (holds, self.symbol_of(holds))) {
                None | Some((Value::Bool(true), _)) | Some((Value::Flag(1..), _)) => {
                    any_ran |= self.export_step(exporter, step).map_err(unjudged)?;
                }
                Some((_, Some(condition))) => {
                    let was_sure = exporter.draft().surely_runs_a_step;
                    let work = |scope: &Self| scope.export_step(exporter, step).map(drop);
                    let statements = self.conditional_block(exporter, (false, step.span), work)?;
                    let mut draft = exporter.draft();
                    draft.body.nest(&format!("if ({})", condition.bare()), &statements, "");
                    (any_ran, draft.surely_runs_a_step) = (true, was_sure);
                }
                Some((Value::Bool(false) | Value::Flag(0), _)) => {}
                Some(_) => return Err(unexportable(step.span, "a `when` that is no condition")),
            }
        }
        Ok(any_ran)
    }

    fn title_of(&self, step: &Step) -> String {
        let line = self.run.case.sources.excerpt(step.span, "").line;
        match &step.action {
            Some(Action::Run(launch)) => format!("line {line} of the spec: run {}", self.abridged(launch.kernel.span)),
            Some(Action::For(repeat)) => {
                format!("line {line} of the spec: for {} in {}", repeat.name.name, self.abridged(repeat.over.span))
            }
            Some(Action::Call(_)) | None => format!("line {line} of the spec"),
        }
    }

    fn export_step(&self, exporter: &Exporter, step: &Step) -> Result<bool> {
        // No `..`, so that a new key cannot be left out of exports unnoticed.
        let Step { span, when: _, requires, write, action, error, wait, lets, expect, stdout, check } = step;
        self.export_requires(exporter, requires)?;
        let output_start = stdout.as_ref().map(|_| exporter.draft().body.variable("off_t", "start", "output_size()"));
        write.iter().try_for_each(|(_, data)| self.refuse_address_arithmetic(data))?;
        self.write_all(write)?;
        let accepted = self.accepted(step)?;
        let mut ran = true;
        match action {
            Some(Action::Call(call)) => self.call_step(call, &accepted)?,
            Some(Action::Run(launch)) => self.attempt(exporter, &accepted, || self.launch(launch))?,
            Some(Action::For(repeat)) => ran = self.export_loop(exporter, repeat)? || has_checks(step),
            None if error.is_some() || self.only_builds(step) => {
                self.attempt(exporter, &accepted, || self.program(*span).map(drop))?;
            }
            None => {}
        }
        exporter.draft().surely_runs_a_step |= !matches!(action, Some(Action::For(_))) || has_checks(step);
        wait.iter().try_for_each(|condition| self.export_wait(exporter, condition))?;
        for (name, binding) in lets {
            self.bind(name, self.binding(name, binding)?);
        }
        for (place, expected) in expect {
            let slice = self.slice(place)?;
            self.export_expectation(exporter, (place, slice.object), &slice.target(), expected, self.flush())?;
        }
        if let Some((text, start)) = stdout.as_ref().zip(output_start) {
            let expected = self.evaluator().text(text)?.filter(|text| !text.contains('\0'));
            let expected = expected.ok_or_else(|| unexportable(text.span, "expected output that holds a NUL"))?;
            exporter.line(format!("expect_output({start},{});", string_lines(expected.as_bytes())));
        }
        check.iter().try_for_each(|condition| self.export_check(exporter, condition))?;
        Ok(ran)
    }

    /// clt's own calls, of which `error` judges the first that fails.
    fn attempt(&self, exporter: &Exporter, accepted: &Accepted, calls: impl FnOnce() -> Result<()>) -> Result<()> {
        if !accepted.may_fail() {
            return calls();
        }
        let (statements, end) = self.block(exporter, Block::Attempt, calls);
        let mut draft = exporter.draft();
        draft.body.nest("do", &format!("{statements}\nstatus = CL_SUCCESS;"), "while (0);");
        draft.body.line(Judgement::Among(accepted.statuses()).statement(&self.run.case.api));
        // The statements end early, so their success says nothing.
        if end.is_err() {
            draft.body.retract();
            draft.body.nest(
                "if (status != CL_SUCCESS)",
                &Judgement::Among(accepted.statuses()).statement(&self.run.case.api),
                "",
            );
        }
        end
    }

    fn export_wait(&self, exporter: &Exporter, condition: &Expr) -> Result<()> {
        let (reads, holds) = self.block(exporter, Block::Conditional, || self.exported_condition(exporter, condition));
        let (holds, pause) = (holds?, "keep_waiting(__LINE__);");
        match reads.is_empty() {
            true => exporter.line(format!("while (!{})\n{INDENT}{pause}", holds.code)),
            false => {
                let statements = format!("{reads}\nif ({})\n{INDENT}break;\n{pause}", holds.bare());
                exporter.draft().body.nest("for (;;)", &statements, "");
            }
        }
        Ok(())
    }

    fn export_check(&self, exporter: &Exporter, condition: &Expr) -> Result<()> {
        let holds = self.exported_condition(exporter, condition)?;
        if matches!(holds.form, Form::Literal(_)) || holds.code.contains("({") || holds.code.contains("ENTRY") {
            exporter.draft().body.remark(&self.abridged(condition.span));
        }
        // Two whole numbers are worth printing.
        let sides = match &condition.kind {
            ExprKind::Binary(operator, left, right) if operator.compares() && !reads_memory(condition) => {
                let mut translator = Translator::new(self, exporter);
                let sides = translator.whole_numbers(left, right).filter(|_| !matches!(holds.form, Form::Literal(_)));
                sides.map(|(left, right)| (left, BinaryOp::symbol(*operator), right))
            }
            _ => None,
        };
        exporter.line(match sides {
            Some((left, relation, right)) => format!("COMPARE({}, {relation}, {});", left.bare(), right.bare()),
            None => format!("CHECK({});", holds.bare()),
        });
        Ok(())
    }

    fn export_loop(&self, exporter: &Exporter, repeat: &Repeat) -> Result<bool> {
        let span = repeat.over.span;
        if repeat.threads {
            return Err(unexportable(span, "`threads`"));
        }
        let mut inner = self.clone();
        inner.is_in_turn = true;
        let position = |number: usize| format!("{} turn {number}", self.position.borrow());
        let is_foreseen = |how| self.foreseeing(how, || self.evaluator().items(&repeat.over));
        let items = match is_foreseen(Foresight::PREVIEW)?
            .filter(|items| !items.iter().any(|it| matches!(it, Value::Unknown)))
        {
            Some(_) => is_foreseen(Foresight::SIGHTED)?,
            None if matches!(repeat.over.kind, ExprKind::List(_)) => self.value(&repeat.over)?.elements(),
            None => None,
        };
        let Some(items) = items else {
            let [whole, index] =
                ["over", "at"].map(|stem| exporter.draft().body.name(&format!("{}_{stem}", repeat.name.name)));
            let turns = Translator::new(self, exporter).turns(&repeat.over, [&whole, &index])?;
            exporter.line(format!("{}\nCHECK({});", turns.before, turns.has_any));
            let mut any_ran = false;
            let statements = inner.conditional_block(exporter, (true, span), |scope| {
                scope.bind(&repeat.name, scope.variable_for(exporter, turns.item, &repeat.name.name));
                any_ran = true;
                scope.export_steps(exporter, &repeat.steps, &position(0)).map(|ran| any_ran = ran)
            })?;
            exporter.draft().body.nest(&format!("for ({})", turns.header), &statements, "");
            return Ok(any_ran);
        };
        if items.is_empty() {
            return Err(failure(Diagnostic::error(span, "this `for` has no turns, so it tests nothing")));
        }
        let (mut any_ran, mut last, mut repeats) = (false, String::new(), 0);
        for (number, item) in items.into_iter().enumerate() {
            let (scope, described) = (inner.clone(), item.as_integer());
            scope.bind(&repeat.name, item);
            let (statements, ran) =
                self.block(exporter, Block::Plain, || scope.export_steps(exporter, &repeat.steps, &position(number)));
            let mut draft = exporter.draft();
            // Turns that come out the same are one loop again.
            if statements == last && repeats > 0 {
                repeats += 1;
                draft.body.retract();
                draft.body.nest(&format!("for (int turn_ = 0; turn_ < {repeats}; turn_++)"), &statements, "");
            } else if !statements.is_empty() {
                let value = described.map_or_else(|| format!("number {number}"), |value| value.to_string());
                draft.body.nest(&format!("/* {} is {value} */", repeat.name.name), &statements, "");
                (last, repeats) = (statements, 1);
            }
            any_ran |= ran?;
        }
        Ok(any_ran)
    }
}

/// What a step counts for against the limit on size even where it is folded into a loop, which limits the walk too.
const STEP_BYTES: usize = 200;

fn names(expr: &Expr, name: &str) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| found |= inner.as_name() == Some(name));
    found
}

fn reads_memory(expr: &Expr) -> bool {
    names(expr, "result")
}

fn examine_output(steps: &[Step]) -> bool {
    steps.iter().any(|step| {
        let lets = step.lets.iter().filter_map(|(_, it)| if let Binding::Value(expr) = it { Some(expr) } else { None });
        let mut exprs = lets.chain(&step.check).chain(&step.wait).chain(&step.when).chain(&step.requires);
        step.stdout.is_some()
            || exprs.any(|expr| names(expr, "stdout"))
            || matches!(&step.action, Some(Action::For(repeat)) if examine_output(&repeat.steps))
    })
}
