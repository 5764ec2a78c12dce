//! `for`: a loop, a block for each turn, or a thread for each.

use clt_eval::{Result, Value};
use clt_interp::frame::{Frame, Ran, Turn};
use clt_interp::judge::no_turns;
use clt_interp::scope::Origin;
use clt_spec::Repeat;
use clt_syntax::ast::ExprKind;

use crate::blocks::{block, conditional_block};
use crate::c::Block;
use crate::exporter::{Exporter, unexportable};
use crate::knowledge::{Knowledge, is_known};
use crate::translate::{Beforehand, Translator};

#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub frame: &'a Frame,
    pub exporter: &'a Exporter,
    pub repeat: &'a Repeat,
    pub turn: Turn<'a>,
}

impl Loop<'_> {
    pub fn write(&self) -> Result<Ran> {
        let over = &self.repeat.over;
        let foreseen = |knowledge| Beforehand::new(self.frame, self.exporter, knowledge).evaluator().items(over);
        let items = match foreseen(Knowledge::DEVICE_PREVIEWED)?.filter(|items| items.iter().all(is_known)) {
            Some(_) => foreseen(Knowledge::DEVICE_ASSUMED)?,
            None if matches!(over.kind, ExprKind::List(_)) => self.frame.value(over)?.elements(),
            None => None,
        };
        match (items, self.repeat.threads) {
            (Some(items), _) if items.is_empty() => Err(no_turns(over.span)),
            (Some(items), false) => self.turns(items),
            (Some(items), true) => self.threads(items),
            (None, false) => self.open_loop(),
            (None, true) => Err(unexportable(over.span, "`threads` whose number only the driver can tell")),
        }
    }

    fn take_turn(&self, frame: &Frame, number: usize, item: Value) -> Result<Ran> {
        (self.turn)(&frame.turn(&self.repeat.name, item, Origin::NONE), number)
    }

    /// Over what only the program will know.
    fn open_loop(&self) -> Result<Ran> {
        let (Self { frame, exporter, repeat, .. }, name) = (*self, &self.repeat.name.name);
        let [whole, index] = ["over", "at"].map(|stem| exporter.draft().body.name(&format!("{name}_{stem}")));
        let turns = Translator::new(frame, exporter).turns(&repeat.over, [&whole, &index])?;
        exporter.line(format!("{}\nCHECK({});", turns.before, turns.has_any));
        let mut ran = Ran::Yes;
        let statements = conditional_block(frame, exporter, (true, repeat.over.span), |frame| {
            self.take_turn(frame, 0, exporter.variable_for(frame, turns.item, name)).map(|it| ran = it)
        })?;
        exporter.draft().body.nest(&format!("for ({})", turns.header), &statements, "");
        Ok(ran)
    }

    fn turns(&self, items: Vec<Value>) -> Result<Ran> {
        let (mut ran, mut last, mut repeats) = (Ran::No, String::new(), 0);
        for (number, item) in items.into_iter().enumerate() {
            let value = item.as_integer().map_or_else(|| format!("number {number}"), |value| value.to_string());
            let turn = || self.take_turn(self.frame, number, item);
            let (statements, end) = block(self.frame, self.exporter, Block::Plain, turn);
            let body = &mut self.exporter.draft().body;
            // Turns that come out the same are one loop again.
            if statements == last && repeats > 0 {
                repeats += 1;
                body.fold(&format!("for (int turn_ = 0; turn_ < {repeats}; turn_++)"), &statements);
            } else if !statements.is_empty() {
                body.nest(&format!("/* {} is {value} */", self.repeat.name.name), &statements, "");
                (last, repeats) = (statements, 1);
            }
            ran = ran.max(end?);
        }
        Ok(ran)
    }

    fn threads(&self, items: Vec<Value>) -> Result<Ran> {
        let Self { exporter, repeat, .. } = *self;
        let refusal = |what| unexportable(repeat.over.span, what);
        if exporter.draft().body.is_inside(Block::Thread) {
            return Err(refusal("`threads` inside `threads`"));
        }
        let frame = &self.frame.with_threads(repeat, items.len())?;
        let (mut ran, mut last, mut functions) = (Ran::No, String::new(), Vec::<String>::new());
        for (number, item) in items.into_iter().enumerate() {
            let mut this = Ran::Yes;
            let turn = || exporter.conclude(self.take_turn(frame, number, item).map(|it| this = it));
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
