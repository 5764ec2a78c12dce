//! `for`: a loop, a block for each turn, or a thread for each.

use clt_eval::{Result, Value};
use clt_export::Block;
use clt_spec::Repeat;
use clt_syntax::Diagnostic;
use clt_syntax::ast::ExprKind;

use super::{Exporter, Foresight, Translator, is_known, unexportable};
use crate::driver::failure;
use crate::scope::Scope;

impl Scope<'_> {
    /// Returns whether any nested step may run.
    pub fn export_loop(&self, exporter: &Exporter, repeat: &Repeat) -> Result<bool> {
        let over = &repeat.over;
        let foreseen = |how| self.foreseeing(how, || self.evaluator().items(over));
        let items = match foreseen(Foresight::PREVIEW)?.filter(|items| items.iter().all(is_known)) {
            Some(_) => foreseen(Foresight::SIGHTED)?,
            None if matches!(over.kind, ExprKind::List(_)) => self.value(over)?.elements(),
            None => None,
        };
        let mut inner = self.clone();
        inner.is_in_turn = true;
        match (items, repeat.threads) {
            (Some(items), _) if items.is_empty() => {
                Err(failure(Diagnostic::error(over.span, "this `for` has no turns, so it tests nothing")))
            }
            (Some(items), false) => inner.export_turns(exporter, repeat, items),
            (Some(items), true) => inner.export_threads(exporter, repeat, items),
            (None, false) => inner.export_open_loop(exporter, repeat),
            (None, true) => Err(unexportable(over.span, "`threads` whose number only the driver can tell")),
        }
    }

    fn export_turn(&self, exporter: &Exporter, repeat: &Repeat, number: usize, item: Value) -> Result<bool> {
        let (scope, position) = (self.clone(), format!("{} turn {number}", self.position.borrow()));
        scope.bind(&repeat.name, item);
        scope.export_steps(exporter, &repeat.steps, &position)
    }

    /// Over what only the program will know.
    fn export_open_loop(&self, exporter: &Exporter, repeat: &Repeat) -> Result<bool> {
        let name = &repeat.name.name;
        let [whole, index] = ["over", "at"].map(|stem| exporter.draft().body.name(&format!("{name}_{stem}")));
        let turns = Translator::new(self, exporter).turns(&repeat.over, [&whole, &index])?;
        exporter.line(format!("{}\nCHECK({});", turns.before, turns.has_any));
        let mut any_ran = true;
        let statements = self.conditional_block(exporter, (true, repeat.over.span), |scope| {
            let item = scope.variable_for(exporter, turns.item, name);
            scope.export_turn(exporter, repeat, 0, item).map(|ran| any_ran = ran)
        })?;
        exporter.draft().body.nest(&format!("for ({})", turns.header), &statements, "");
        Ok(any_ran)
    }

    fn export_turns(&self, exporter: &Exporter, repeat: &Repeat, items: Vec<Value>) -> Result<bool> {
        let (mut any_ran, mut last, mut repeats) = (false, String::new(), 0);
        for (number, item) in items.into_iter().enumerate() {
            let value = item.as_integer().map_or_else(|| format!("number {number}"), |value| value.to_string());
            let (statements, ran) =
                self.block(exporter, Block::Plain, || self.export_turn(exporter, repeat, number, item));
            let body = &mut exporter.draft().body;
            // Turns that come out the same are one loop again.
            if statements == last && repeats > 0 {
                repeats += 1;
                body.fold(&format!("for (int turn_ = 0; turn_ < {repeats}; turn_++)"), &statements);
            } else if !statements.is_empty() {
                body.nest(&format!("/* {} is {value} */", repeat.name.name), &statements, "");
                (last, repeats) = (statements, 1);
            }
            any_ran |= ran?;
        }
        Ok(any_ran)
    }

    fn export_threads(&self, exporter: &Exporter, repeat: &Repeat, items: Vec<Value>) -> Result<bool> {
        let refusal = |what| unexportable(repeat.over.span, what);
        if exporter.draft().body.is_inside(Block::Thread) {
            return Err(refusal("`threads` inside `threads`"));
        }
        let (mut any_ran, mut last, mut functions) = (false, String::new(), Vec::<String>::new());
        for (number, item) in items.into_iter().enumerate() {
            let turn = || exporter.conclude(self.export_turn(exporter, repeat, number, item).map(|ran| any_ran |= ran));
            let (statements, end) = self.block(exporter, Block::Thread, turn);
            any_ran |= end?.is_some();
            let function = match functions.last().filter(|_| statements == last) {
                Some(same) => Some(same.clone()),
                None => exporter.draft().body.thread_function(&format!("{}_{number}", repeat.name.name), &statements),
            };
            functions.push(function.ok_or_else(|| refusal("what these `threads` share"))?);
            last = statements;
        }
        exporter.line(format!("run_threads((void (*[])(void)){{{}}}, {});", functions.join(", "), functions.len()));
        Ok(any_ran)
    }
}
