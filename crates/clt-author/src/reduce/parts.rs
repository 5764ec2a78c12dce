//! Leaves out steps, expectations, options and declarations. `requires` stays: it says where the case is valid.

use std::ops::Range;

use clt_print::Printer;
use clt_spec::{Action, Case, Spec, Step};
use clt_syntax::Span;
use clt_syntax::ast::Template;

use super::edit::{each_list, each_step, gather};
use super::search::Search;

/// Parts of the names of the calls that order others. A reference that runs each command at once cannot show that one is
/// needed, and without it the case would be at fault in place of the driver.
const ORDERING: [&str; 8] = ["Finish", "Flush", "Wait", "Barrier", "Marker", "Unmap", "UserEventStatus", "Retain"];

/// Options whose value may be the next word.
const WITH_VALUE: [&str; 3] = ["-D", "-I", "-U"];

fn called(step: &Step) -> Option<&str> {
    if let Some(Action::Call(call)) = &step.action { call.function.as_name() } else { None }
}

fn protects_later_steps(step: &Step, case: &Case) -> bool {
    let done = step.procedure().and_then(|name| case.procedure(name)).into_iter().flat_map(|it| &it.steps);
    step.wait.is_some()
        || !step.requires.is_empty()
        || called(step).is_some_and(|name| ORDERING.iter().any(|part| name.contains(part)))
        || matches!(step.action, Some(Action::Atomic(_) | Action::Reference(_)))
        || step.inner().chain(done).any(|inner| protects_later_steps(inner, case))
}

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
    let (mut shorter, mut is_needed) = (case.clone(), false);
    with_list(&mut shorter, list, |steps| {
        is_needed = steps.drain(range.clone()).any(|step| protects_later_steps(&step, case))
    });
    let is_tail = shorter.steps.len() < case.steps.len() && range.end == case.steps.len();
    if is_tail || !is_needed {
        *case = shorter;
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
                while end > 0 {
                    let start = end.saturating_sub(chunk);
                    self.try_change(|case| remove_steps(case, list, start..end));
                    end = start;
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
        for number in (0..gather(&self.best, |_| [()]).len()).rev() {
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
