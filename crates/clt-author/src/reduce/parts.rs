//! Leaves out steps, expectations, options and declarations. `requires` stays: it says where the case is valid.

use std::ops::Range;

use clt_print::Printer;
use clt_spec::{Action, Case, Spec, Step};
use clt_syntax::Span;
use clt_syntax::ast::{Expr, Template};

use super::edit::{each_list, each_step, gather};
use super::search::Search;
use super::steps;

/// Options whose value may be the next word.
const WITH_VALUE: [&str; 3] = ["-D", "-I", "-U"];

/// Changes the list of steps with this number.
fn with_list(case: &mut Case, number: usize, change: impl FnOnce(&mut Vec<Step>)) {
    let (mut lists, mut change) = (0.., Some(change));
    each_list(case, &mut |steps| {
        if let Some(change) = change.take_if(|_| lists.next() == Some(number)) {
            change(steps);
        }
    });
}

fn remove_steps(case: &mut Case, list: usize, range: Range<usize>) {
    let (whole, mut shorter) = (case.clone(), case.clone());
    with_list(&mut shorter, list, |steps| drop(steps.drain(range.clone())));
    // Nothing comes after the tail, so nothing needs its order.
    if shorter.steps.len() < case.steps.len() && range.end == case.steps.len() {
        *case = shorter;
    } else {
        with_list(case, list, |steps| *steps = steps::without(steps, range, &whole));
    }
}

/// The steps that this one runs, if it does nothing else.
fn only_runs(step: &Step, case: &Case) -> Option<Vec<Step>> {
    let steps = match &step.action {
        Some(Action::Group(steps)) => steps,
        _ => &case.procedure(step.procedure()?).filter(|procedure| procedure.parameters.is_empty())?.steps,
    };
    (Printer::default().step(step).len() == 1).then(|| steps.clone())
}

impl Search<'_> {
    /// In a recording, an expectation that holds rests on steps which the failure may not need.
    pub fn keep_failed_expectation(&mut self) {
        let is_failed = |message: &str, place: &Expr| message.starts_with(&format!("`{place}`"));
        let message = self.failure.message.clone();
        self.try_change(|case| {
            each_step(case, &mut |step| step.expect.retain(|(place, _)| is_failed(&message, place)))
        });
    }

    pub fn remove_steps(&mut self) {
        for list in 0.. {
            let length = |case: &Case| {
                let mut length = None;
                with_list(&mut case.clone(), list, |steps| length = Some(steps.len()));
                length
            };
            let Some(mut chunk) = length(&self.best) else { break };
            while chunk > 0 {
                let mut end = length(&self.best).unwrap_or(0);
                while end > 0 && !self.has_spent(1.0) {
                    let start = end.saturating_sub(chunk);
                    self.try_change(|case| remove_steps(case, list, start..end));
                    end = start.min(length(&self.best).unwrap_or(0));
                }
                chunk /= 2;
            }
        }
        self.remove_in_steps(|step| step.expect.len(), |step, at| drop(step.expect.remove(at)));
        self.remove_in_steps(|step| step.check.len(), |step, at| drop(step.check.remove(at)));
        self.remove_in_steps(|step| step.write.len(), |step, at| drop(step.write.remove(at)));
        self.remove_in_steps(|step| step.lets.len(), |step, at| drop(step.lets.remove(at)));
        self.remove_in_steps(|step| step.stdout.iter().len(), |step, _| step.stdout = None);
        self.remove_in_steps(|step| step.save.len(), |step, at| drop(step.save.remove(at)));
        self.remove_in_steps(|step| step.tally.iter().len(), |step, _| step.tally = None);
    }

    /// Puts the steps of a group, or of a procedure without parameters, in the place of a step that only runs them.
    pub fn unwrap_groups(&mut self) {
        let is_nesting = |step: &Step| matches!(step.action, Some(Action::Group(_) | Action::Do(_)));
        let steps = if self.best.all_steps().any(is_nesting) { self.best.all_steps().count() } else { 0 };
        for number in (0..steps).rev() {
            self.try_change(|case| {
                let (whole, mut numbers) = (case.clone(), 0..);
                each_list(case, &mut |steps| {
                    let mut unwrapped = |step: Step| {
                        let inner = (numbers.next() == Some(number)).then(|| only_runs(&step, &whole)).flatten();
                        inner.unwrap_or_else(|| vec![step])
                    };
                    *steps = std::mem::take(steps).into_iter().flat_map(&mut unwrapped).collect();
                });
            });
        }
    }

    fn remove_in_steps(&mut self, count: fn(&Step) -> usize, remove: fn(&mut Step, usize)) {
        for (number, count) in gather(&self.best, |step| [count(step)]).into_iter().enumerate() {
            for at in (0..count).rev() {
                let mut steps = 0..;
                self.try_change(|case| {
                    each_step(case, &mut |step| {
                        if steps.next() == Some(number) {
                            remove(step, at);
                        }
                    });
                });
            }
        }
    }

    pub fn remove_options(&mut self) {
        self.remove_each(|case| &mut case.env);
        self.try_change(|case| case.leave_running = false);
        self.try_change(|case| case.via = None);
        self.try_change(|case| case.options = None);
        let Some(text) = clt_interp::survey(&self.best).options else { return };
        let mut options: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match options.last_mut() {
                Some(last) if WITH_VALUE.contains(&&**last) || last.matches('"').count() % 2 == 1 => {
                    *last += &format!(" {word}");
                }
                _ => options.push(word.into()),
            }
        }
        for at in (0..options.len()).rev() {
            let fewer = [&options[..at], &options[at + 1..]].concat();
            let text = (!fewer.is_empty()).then(|| Template::plain(fewer.join(" "), Span::default()));
            if self.try_change(|case| case.options = text) {
                options = fewer;
            }
        }
    }

    /// One that is still named makes the spec invalid, which shows with no device.
    pub fn remove_declarations(&mut self) {
        self.try_change(|case| (case.program, case.options, case.via) = (None, None, None));
        self.drop_unused();
        self.try_change(|case| case.reference_file = None);
        // Many at once, since a long case has many.
        let named = self.words(&Case { memory: Vec::new(), ..self.best.clone() });
        self.try_change(|case| case.memory.retain(|memory| named.contains(&*memory.name.name)));
        self.remove_each(|case| &mut case.memory);
        self.remove_each(|case| &mut case.texts);
        self.remove_each(|case| &mut case.lets);
        self.remove_each(|case| &mut case.types);
    }

    /// Needs no run, so that a large library costs none. A function cannot be tried without: a built-in may take over.
    pub fn drop_unused(&mut self) {
        let Ok(Case { procedures: used, .. }) = Spec::load(&self.text_of(&self.best)).0.case(0) else { return };
        self.best.procedures.retain(|procedure| used.iter().any(|it| it.name.name == procedure.name.name));

        let mut unseen = std::mem::take(&mut self.best.functions);
        loop {
            let words = self.words(&self.best);
            let before = self.best.functions.len();
            self.best.functions.extend(unseen.extract_if(.., |function| words.contains(&*function.name.name)));
            if self.best.functions.len() == before {
                return;
            }
        }
    }

    fn remove_each<T>(&mut self, list: fn(&mut Case) -> &mut Vec<T>) {
        for at in (0..list(&mut self.best).len()).rev() {
            self.try_change(|case| drop(list(case).remove(at)));
        }
    }
}
