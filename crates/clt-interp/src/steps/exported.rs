//! The walk through a case and its steps, for an export: each key in the order that `run_step` has.

use std::sync::atomic::Ordering;
use std::time::Duration;

use clt_api::Given;
use clt_eval::{Result, Stop, Value};
use clt_export::Block;
use clt_export::text::{INDENT, string_lines};
use clt_spec::{Action, Binding, Errors, Step};
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};

use super::{Accepted, has_checks, judge_of_declarations, unmet};
use crate::driver::unjudged;
use crate::export::{Exporter, Foresight, Form, Judgement, Translator, is_known, unexportable};
use crate::scope::Scope;
use crate::state::any_step;

impl Scope<'_> {
    pub fn export_case(&self, exporter: &Exporter, timeout: Duration) -> Result<()> {
        let case = self.run.case;
        if let Some(caller) = self.run.caller() {
            exporter.give(caller.driver.platform, Given::Platform, "cl_platform_id");
            exporter.give(caller.driver.device, Given::Device, "cl_device_id");
        }
        exporter.line(format!("alarm({});", timeout.as_secs_f64().ceil().min(u32::MAX.into())));
        let mentions = |name| any_step(case, &|step| step_names(step, name));
        let in_lets = |name| case.lets.iter().any(|(_, it)| matches!(it, Binding::Value(expr) if names(expr, name)));
        let has_blank_memory = case.memory.iter().any(|memory| memory.declaration.data.is_none());
        if has_blank_memory && mentions("result") && !mentions("poison") && !in_lets("poison") {
            exporter.draft().refuses_poison = true;
            exporter.line("refuses_poison = 1;");
        }
        if any_step(case, &|step| step.stdout.is_some()) || mentions("stdout") {
            exporter.draft().captures_output = true;
            exporter.line("capture_output();");
        }
        self.export_requires(exporter, &case.requires)?;
        if let Some(step) = judge_of_declarations(case) {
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
                Ok(symbol) if symbol.code == "0" => return Err(unmet(condition)),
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
                return Err(unmet(condition));
            }
        }
        Ok(())
    }

    /// Returns whether any step may run.
    pub fn export_steps(&self, exporter: &Exporter, steps: &[Step], position: &str) -> Result<bool> {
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
        if let Some(Errors::OneOf(expr)) = error
            && !is_known(&self.foreseeing(Foresight::PREVIEW, || self.evaluator().value(expr))?)
        {
            return Err(unexportable(expr.span, "an `error` that depends on the driver's answers"));
        }
        let accepted = self.accepted(step)?;
        let mut ran = true;
        match action {
            Some(Action::Call(call)) => self.call_step(call, &accepted)?,
            Some(Action::Run(launch)) => self.attempt(exporter, &accepted, || self.launch(launch, &accepted))?,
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
            self.export_expectation(exporter, (place, slice.object), &slice.target(), expected)?;
        }
        if let Some((text, start)) = stdout.as_ref().zip(output_start) {
            let expected = match self.foreseeing(Foresight::SIGHTED, || self.evaluator().text(text))? {
                Some(known) if !known.contains('\0') => string_lines(known.as_bytes()),
                _ => format!(" {}", Translator::new(self, exporter).template(text)?.code),
            };
            exporter.line(format!("expect_output({start},{expected});"));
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
        let judging = Judgement::Among(accepted.statuses()).statement(&self.run.case.api);
        match end {
            Ok(()) => draft.body.line(judging),
            // The statements end early, so their success says nothing.
            Err(_) => draft.body.nest("if (status != CL_SUCCESS)", &judging, ""),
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
        // Apart, a failure says which is false. One that surely fails guards those after it.
        if let ExprKind::Binary(BinaryOp::And, first, second) = &condition.kind
            && self.foreseeing(Foresight::BLIND, || self.evaluator().condition(first))? != Some(false)
        {
            return self.export_check(exporter, first).and_then(|()| self.export_check(exporter, second));
        }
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

fn step_names(step: &Step, name: &str) -> bool {
    let lets = step.lets.iter().filter_map(|(_, it)| if let Binding::Value(expr) = it { Some(expr) } else { None });
    let of_action: Vec<&Expr> = match &step.action {
        Some(Action::For(repeat)) => vec![&repeat.over],
        Some(Action::Call(call)) => call.arguments.iter().map(|argument| &argument.value).collect(),
        Some(Action::Run(launch)) => {
            let range = [&launch.global, &launch.local, &launch.offset].into_iter().flatten();
            launch.kernel.arguments.iter().map(|argument| &argument.value).chain(range).collect()
        }
        None => Vec::new(),
    };
    let expected = step.expect.iter().map(|(_, expected)| &expected.data);
    let conditions = step.check.iter().chain(&step.wait).chain(&step.when).chain(&step.requires);
    lets.chain(of_action).chain(expected).chain(conditions).any(|expr| names(expr, name))
}
