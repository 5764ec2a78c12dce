//! `for` and `while`: a loop, a block for each turn, or a thread for each.

use clt_eval::{Result, Value};
use clt_interp::frame::{Body, Frame, Ran};
use clt_interp::judge::no_turns;
use clt_interp::limits::WHILE_TURNS;
use clt_interp::scope::Origin;
use clt_spec::Repeat;
use clt_syntax::ast::{Expr, ExprKind};

use crate::blocks::{block, conditional_block};
use crate::c::Block;
use crate::c::text::INDENT;
use crate::carry::Variables;
use crate::conditions::Conditions;
use crate::exporter::{Exporter, unexportable};
use crate::knowledge::{Knowledge, is_known};
use crate::translate::{Beforehand, Translator};

/// Turns of a `while` that may be written out.
const WRITTEN_OUT: usize = 256;

#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub frame: &'a Frame,
    pub exporter: &'a Exporter,
    pub body: &'a Body<'a>,
}

impl Loop<'_> {
    pub fn write_for(&self, repeat: &Repeat) -> Result<Ran> {
        let over = &repeat.over;
        let foreseen = |knowledge| Beforehand::new(self.frame, self.exporter, knowledge).evaluator().items(over);
        let items = match foreseen(Knowledge::DEVICE_PREVIEWED)?.filter(|items| items.iter().all(is_known)) {
            Some(_) => foreseen(Knowledge::DEVICE_ASSUMED)?,
            None if matches!(over.kind, ExprKind::List(_)) => self.frame.value(over)?.elements(),
            None => None,
        };
        match (items, repeat.threads) {
            (Some(items), _) if items.is_empty() => Err(no_turns(over.span)),
            (Some(items), false) => self.turns(repeat, items),
            (Some(items), true) => self.threads(repeat, items),
            (None, false) => self.open_loop(repeat),
            (None, true) => Err(unexportable(over.span, "`threads` whose number only the driver can tell")),
        }
    }

    /// Turns are written out for as long as the condition is known, and then become a loop.
    pub fn write_while(&self, condition: &Expr) -> Result<Ran> {
        let (Self { frame, exporter, body }, mut ran) = (*self, Ran::No);
        let known =
            |turn: &Frame| Beforehand::new(turn, exporter, Knowledge::NO_ANSWERS).evaluator().condition(condition);
        let mut number = 0;
        while let Some(holds) =
            known(&body.before_turn(frame, number))?.filter(|_| !body.carried().is_empty() && number < WRITTEN_OUT)
        {
            if !holds {
                return Ok(ran);
            }
            (ran, number) = (ran.max(body.take_turn(&frame.bare_turn(), number)?), number + 1);
        }
        let (variables, count) = (Variables::declare(frame, exporter, body)?, exporter.draft().body.name("turn"));
        let statements = conditional_block(frame, exporter, (true, condition.span), |frame| {
            exporter.line(format!("CHECK({count} < {});", WHILE_TURNS - number));
            let holds = Conditions { frame: &body.before_turn(frame, number), exporter }.condition(condition)?;
            exporter.line(format!("if (!{})\n{INDENT}break;", holds.code));
            body.take_turn(&frame.bare_turn(), number).and_then(|_| variables.assign(frame))
        })?;
        exporter.draft().body.nest(&format!("for (int {count} = 0;; {count}++)"), &statements, "");
        Ok(ran.max(Ran::Perhaps))
    }

    fn take_turn(&self, repeat: &Repeat, frame: &Frame, number: usize, item: Value) -> Result<Ran> {
        self.body.take_turn(&frame.turn(&repeat.name, item, Origin::NONE), number)
    }

    /// Over what only the program will know.
    fn open_loop(&self, repeat: &Repeat) -> Result<Ran> {
        let (Self { frame, exporter, .. }, name) = (*self, &repeat.name.name);
        let [whole, index] = ["over", "at"].map(|stem| exporter.draft().body.name(&format!("{name}_{stem}")));
        let turns = Translator::new(frame, exporter).turns(&repeat.over, [&whole, &index])?;
        exporter.line(format!("{}\nCHECK({});", turns.before, turns.has_any));
        let (mut ran, variables) = (Ran::Yes, Variables::declare(frame, exporter, self.body)?);
        let statements = conditional_block(frame, exporter, (true, repeat.over.span), |frame| {
            self.take_turn(repeat, frame, 0, exporter.variable_for(frame, turns.item, name)).map(|it| ran = it)?;
            variables.assign(frame)
        })?;
        exporter.draft().body.nest(&format!("for ({})", turns.header), &statements, "");
        Ok(ran)
    }

    fn turns(&self, repeat: &Repeat, items: Vec<Value>) -> Result<Ran> {
        let (mut ran, mut last, mut repeats) = (Ran::No, String::new(), 0);
        for (number, item) in items.into_iter().enumerate() {
            let value = item.as_integer().map_or_else(|| format!("number {number}"), |value| value.to_string());
            let turn = || self.take_turn(repeat, self.frame, number, item);
            // What a turn binds may be carried into the next, so its variables must outlast it.
            if !repeat.carry.is_empty() {
                ran = ran.max(turn()?);
                continue;
            }
            let (statements, end) = block(self.frame, self.exporter, Block::Plain, turn);
            let body = &mut self.exporter.draft().body;
            // Turns that come out the same are one loop again.
            if statements == last && repeats > 0 {
                repeats += 1;
                body.fold(&format!("for (int turn_ = 0; turn_ < {repeats}; turn_++)"), &statements);
            } else if !statements.is_empty() {
                body.nest(&format!("/* {} is {value} */", repeat.name.name), &statements, "");
                (last, repeats) = (statements, 1);
            }
            ran = ran.max(end?);
        }
        Ok(ran)
    }

    fn threads(&self, repeat: &Repeat, items: Vec<Value>) -> Result<Ran> {
        let Self { exporter, .. } = *self;
        let refusal = |what| unexportable(repeat.over.span, what);
        if exporter.draft().body.is_inside(Block::Thread) {
            return Err(refusal("`threads` inside `threads`"));
        }
        let frame = &self.frame.with_threads(repeat, items.len())?;
        let (mut ran, mut last, mut functions) = (Ran::No, String::new(), Vec::<String>::new());
        for (number, item) in items.into_iter().enumerate() {
            let mut this = Ran::Yes;
            let turn = || exporter.conclude(self.take_turn(repeat, frame, number, item).map(|it| this = it));
            let (statements, end) = block(frame, exporter, Block::Thread, turn);
            ran = end.map(|_| ran.max(this))?;
            let function = match functions.last().filter(|_| statements == last) {
                Some(same) => Some(same.clone()),
                None => exporter.draft().body.thread_function(&format!("{}_{number}", repeat.name.name), &statements),
            };
            functions.push(function.ok_or_else(|| refusal("what these `threads` share"))?);
            last = statements;
        }
        exporter.line(format!("run_threads((void (*[])(void)){{{}}}, {});", functions.join(", "), functions.len()));
        Ok(ran)
    }
}
