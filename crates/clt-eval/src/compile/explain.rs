//! The values of a condition's operands, kept from the evaluation that decided it.

use std::collections::HashSet;

use clt_syntax::Span;
use clt_syntax::ast::{Argument, BinaryOp, Expr, ExprKind, UnaryOp};

use super::sequence::Sequence;
use super::{Compiler, Term};
use crate::column::Integers;
use crate::node::{Atom, Node};
use crate::run::{CHUNK, Frame, Mode};
use crate::{Number, Value};

pub(crate) enum Operand {
    Term(Term),
    Remark(String),
}

#[derive(Default)]
pub(crate) struct Trace {
    /// Compared by address, since pasted matrix values share a span.
    watched: Vec<*const Expr>,
    /// The arguments of the calls that are whole conditions, whose bodies are watched too.
    whole_calls: Vec<*const Argument>,
    operands: Vec<(Span, Operand)>,
}

impl Trace {
    pub fn of(condition: &Expr) -> Self {
        let mut trace = Self::default();
        trace.watch(condition, true);
        trace
    }

    /// The value of a whole condition is plain from its failing, so only its parts are watched.
    fn watch(&mut self, expr: &Expr, is_whole: bool) {
        match &expr.kind {
            ExprKind::Integer(..) | ExprKind::Real(..) | ExprKind::Range(..) => {}
            ExprKind::Text(template) if template.inserts().next().is_none() => {}
            ExprKind::Name(name) if matches!(&**name, "true" | "false" | "nan" | "inf" | "NULL") => {}
            ExprKind::List(items) => items.iter().for_each(|item| self.watch(item, false)),
            ExprKind::Unary(op, operand) => self.watch(operand, is_whole && *op == UnaryOp::Not),
            ExprKind::Comprehension { value, .. } => self.watch(value, true),
            ExprKind::Binary(op, left, right) => {
                let is_logic = matches!(op, BinaryOp::And | BinaryOp::Or);
                let before = self.watched.len();
                [left, right]
                    .into_iter()
                    .for_each(|side| self.watch(side, is_logic && matches!(side.kind, ExprKind::Call(..))));
                if !is_logic && !op.compares() && self.watched.len() > before {
                    self.watched.push(expr);
                }
            }
            ExprKind::Call(_, arguments) if is_whole => {
                self.whole_calls.push(arguments.as_ptr());
                arguments.iter().for_each(|argument| self.watch(&argument.value, false))
            }
            _ => self.watched.push(expr),
        }
    }

    /// Gives what [`Self::leave_body`] takes.
    pub(super) fn enter_body(&mut self, arguments: &[Argument], body: &Expr) -> (usize, usize) {
        let before = (self.watched.len(), self.whole_calls.len());
        if self.whole_calls.contains(&arguments.as_ptr()) {
            self.watch(body, true);
        }
        before
    }

    pub(super) fn leave_body(&mut self, (watched, whole_calls): (usize, usize)) {
        self.watched.truncate(watched);
        self.whole_calls.truncate(whole_calls);
    }

    pub(super) fn record(&mut self, expr: &Expr, term: &Term) {
        if self.watched.contains(&std::ptr::from_ref(expr)) {
            self.operands.push((expr.span, Operand::Term(term.clone())));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.operands.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.operands.truncate(len);
    }

    pub(super) fn split_off(&mut self, at: usize) -> Vec<(Span, Operand)> {
        self.operands.split_off(at)
    }

    pub(super) fn extend(&mut self, operands: Vec<(Span, Operand)>) {
        self.operands.extend(operands);
    }
}

pub(super) fn is_false(term: &Term) -> bool {
    match term {
        Term::Number(number) => number.lanes.iter().any(|lane| lane.atom() == Some(Atom::Bool(false))),
        other => matches!(other, Term::Value(Value::Flag(0))),
    }
}

impl Compiler<'_> {
    /// Finds the first turn that makes an `all` false, and fixes the operands inside it to that turn.
    pub(super) fn explain_all(&mut self, sequence: &Sequence, truth: &Node, variable: &str, span: Span) -> Option<()> {
        self.trace.watched.first()?;
        let (start, end) = (sequence.start.integer()?.as_i64(), sequence.end.integer()?.as_i64());
        let frame = Frame::new(1, Mode::plain(self.job));
        let first_false = frame.walk(truth, sequence.slot, 0, start..end).enumerate().find_map(|(chunk, truths)| {
            Some(start + (chunk * CHUNK + truths.ok()?.bools().iter().position(|truth| !truth)?) as i64)
        })?;
        let frame = Frame::new(1, frame.mode).bind(sequence.slot, Integers::repeat(first_false.into(), 1));
        let fix = |lane: &Node| Some(Node::constant(frame.shown(lane)?, lane.span));
        for (_, operand) in &mut self.trace.operands[sequence.traced..] {
            if let Operand::Term(Term::Number(number)) = operand
                && let Some(lanes) =
                    number.lanes.iter().map(|lane| fix(Some(lane).filter(|lane| !lane.is_pattern)?)).collect()
            {
                *number = Number { lanes, scalar: number.scalar };
            }
        }
        self.trace.operands.push((span, Operand::Remark(format!("first false where {variable} = {first_false}"))));
        Some(())
    }

    /// The operands that have one value, as text.
    pub fn explanation(&mut self) -> Vec<(Span, String)> {
        let (operands, job) = (self.trace.split_off(0), self.job);
        let describe = |(span, operand)| match operand {
            Operand::Remark(remark) => Some((span, remark)),
            Operand::Term(term) => Some((span, self.export(&term, span).ok()?.describe(self.host))),
        };
        // A body may use an argument many times.
        let mut seen = HashSet::new();
        let is_new = |operand: &(Span, String)| seen.insert(operand.clone());
        job.poison.set_aside(|| operands.into_iter().filter_map(describe).filter(is_new).collect()).0
    }
}
