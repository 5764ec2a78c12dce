//! What has entries, walked by a variable: arrays, lists, ranges and comprehensions.

use std::sync::Arc;

use clt_syntax::ast::{BinaryOp, Expr, ExprKind, Ident};
use clt_syntax::{Diagnostic, Span};

use super::view::Source;
use super::{Compiler, Term};
use crate::node::{Kind, Node, Op, slot};
use crate::run::{Halt, Ran};
use crate::{Number, Value, limits};

/// The values of `item` as a slot walks from `start` up to `end`.
pub(super) struct Sequence {
    pub slot: usize,
    pub start: Node,
    pub end: Node,
    pub item: Number,
    /// The operands that `explain` had met before the item's.
    pub traced: usize,
}

/// The entries of a list, at any depth.
pub(super) fn entries(term: &Term) -> usize {
    if let Term::List(items) = term { items.iter().map(|item| entries(item).max(1)).sum() } else { 0 }
}

/// The bytes of the texts and arrays that nothing but this term holds.
fn own_bytes(term: &Term) -> usize {
    match term {
        Term::List(items) => items.iter().map(own_bytes).sum(),
        Term::Value(Value::Text(text)) if Arc::strong_count(text) == 1 => text.len(),
        Term::View(view) => match &view.source {
            Source::Bytes(Some(bytes)) if Arc::strong_count(bytes) == 1 => bytes.len(),
            _ => 0,
        },
        _ => 0,
    }
}

pub(super) fn too_many_entries(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this list takes more than {} entries from other lists", limits::NESTED_ENTRIES))
        .help("declare an array, such as `int[1000][1000] = ...`")
}

impl Compiler<'_> {
    pub(super) fn sweep(
        &mut self,
        start: Node,
        end: Node,
        span: Span,
        item: impl FnOnce(&mut Self, &Node) -> Ran<Term>,
    ) -> Ran<Sequence> {
        let (slot, traced) = (self.next_slot, self.trace.len());
        if slot >= slot::FIRST_COMPREHENSION + limits::NESTED_COMPREHENSIONS {
            let title = format!("more than {} comprehensions are inside one another", limits::NESTED_COMPREHENSIONS);
            return Err(Diagnostic::error(span, title).help("compute an inner one under `let`").into());
        }
        let variable = match [&start, &end].into_iter().find(|bound| matches!(bound.op, Op::Unknown | Op::Fault(_))) {
            Some(bound) => bound.clone(),
            None => self.variable(slot, span),
        };
        self.next_slot += 1;
        let item = item(self, &variable);
        self.next_slot -= 1;
        let item = match item? {
            Term::Value(Value::Flag(flag)) => Number::untyped(Node::truth(flag != 0, span)),
            item => self.number(&item, span)?,
        };
        Ok(Sequence { slot, start, end, item, traced })
    }

    /// The argument of a reduction: a comprehension, or anything with entries.
    pub(super) fn sequence(&mut self, expr: &Expr) -> Ran<Sequence> {
        match &expr.kind {
            ExprKind::Comprehension { value, name, over } => self.comprehension(value, name, over),
            _ => {
                let term = self.term(expr);
                self.sequence_of(&term, expr.span)
            }
        }
    }

    pub(super) fn sequence_of(&mut self, term: &Term, span: Span) -> Ran<Sequence> {
        let length = self.total_length(term, span)?;
        self.sweep(Node::count(0, span), length, span, |this, position| this.flat_item(term, position, span))
    }

    fn with_variable(&mut self, name: &Arc<str>, bound: Term, value: &Expr) -> Term {
        self.variables.push((name.clone(), bound));
        let term = self.term(value);
        self.variables.pop();
        term
    }

    fn comprehension(&mut self, value: &Expr, name: &Ident, over: &Expr) -> Ran<Sequence> {
        let walked = self.term(over);
        let bounds = match &walked {
            Term::Range(start, end) => Ok((start.clone(), end.clone())),
            _ => self.outer_length(&walked, over.span).map(|length| (Node::count(0, over.span), length)),
        };
        let Some((start, end)) = self.recover(bounds) else {
            self.with_variable(&name.name, Term::UNKNOWN, value);
            return Err(Halt::Unknown);
        };
        let turn = |this: &mut Self, index: &Node| {
            let bound = match &walked {
                Term::Range(..) => index.clone().into(),
                _ => this.item(&walked, index, over.span)?,
            };
            Ok(this.with_variable(&name.name, bound, value))
        };
        let (outer_need, mistakes, traced) =
            (std::mem::take(&mut self.needs_constant), self.mistakes.len(), self.trace.len());
        let vectorised = self.sweep(start.clone(), end.clone(), value.span, turn);
        let (true, Some(start), Some(end)) = (self.needs_constant, start.integer(), end.integer()) else {
            self.needs_constant |= outer_need;
            return vectorised;
        };

        // Objects, texts and queries cannot be columns, so each turn is compiled by itself.
        self.needs_constant = outer_need;
        self.mistakes.truncate(mistakes);
        let count = self.turns(end.saturating_sub(start), over.span)?;
        let mut items = Vec::new();
        let (mut first_false, mistakes, parts) = (None, self.mistakes_met, self.expansion.parts());
        for index in (0..count).map(|turn| start + turn as i128) {
            self.trace.truncate(traced);
            self.expansion.start_turn(parts);
            let item = turn(self, &Node::whole(index, name.span))?;
            if self.mistakes_met > mistakes {
                return Err(Halt::Unknown);
            }
            if first_false.is_none() && super::explain::is_false(&item) {
                first_false = Some(self.trace.split_off(traced));
            }
            items.push(item);
        }
        self.trace.truncate(traced);
        self.trace.extend(first_false.unwrap_or_default());
        let (start, end) = (Node::whole(start, over.span), Node::whole(end, over.span));
        let sequence = self.sweep(start.clone(), end, value.span, |this, index| {
            let position = this.arithmetic(BinaryOp::Subtract, index, &start, value.span);
            this.item(&Term::List(items), &position, value.span)
        })?;
        Ok(Sequence { traced, ..sequence })
    }

    /// Lists that name each other can multiply without end; those that are written out cannot.
    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Ran<Term> {
        if let [Expr { kind: ExprKind::Comprehension { value, name, over }, .. }] = items {
            return self.built_list(value, name, over, span);
        }
        let mut taken = 0;
        let entry = |item: &Expr| {
            let term = self.term(item);
            taken += if matches!(item.kind, ExprKind::List(_)) { 0 } else { entries(&term) };
            if taken <= limits::NESTED_ENTRIES { Ok(term) } else { Err(too_many_entries(span).into()) }
        };
        items.iter().map(entry).collect::<Ran<_>>().map(Term::List)
    }

    /// `[value for name in over]`.
    fn built_list(&mut self, value: &Expr, name: &Ident, over: &Expr, span: Span) -> Ran<Term> {
        let walked = self.term(over);
        let turns = match &walked {
            Term::List(items) => self.turns((items.len() as u64).into(), over.span).map(|_| items.clone()),
            _ => self.items(&walked, over.span),
        };
        let Some(turns) = self.recover(turns) else {
            self.with_variable(&name.name, Term::UNKNOWN, value);
            return Err(Halt::Unknown);
        };
        if turns.is_empty() {
            self.variables.push((name.name.clone(), Term::UNKNOWN));
            self.check_names(value);
            self.variables.pop();
        }
        let (mut items, mut taken, mistakes, parts) = (Vec::new(), 0, self.mistakes_met, self.expansion.parts());
        let mut bytes = 0;
        for bound in turns {
            self.expansion.start_turn(parts);
            let item = self.with_variable(&name.name, bound, value);
            taken += entries(&item);
            if self.mistakes_met > mistakes {
                return Err(Halt::Unknown);
            }
            if taken > limits::NESTED_ENTRIES {
                return Err(too_many_entries(span).into());
            }
            bytes += own_bytes(&item);
            if bytes > limits::JOINED_BYTES {
                let title = format!("this list holds more than {} MiB of texts and arrays", limits::JOINED_BYTES >> 20);
                return Err(Diagnostic::error(span, title)
                    .help("make each where it is needed, in a `for` step")
                    .into());
            }
            items.push(item);
        }
        Ok(Term::List(items))
    }

    /// Counts turns that are compiled one by one, and refuses too many.
    fn turns(&mut self, count: ethnum::I256, span: Span) -> Ran<usize> {
        let count = usize::try_from(count.max(0.into())).unwrap_or(usize::MAX);
        self.unrolled_turns = self.unrolled_turns.saturating_add(count);
        if self.unrolled_turns > limits::LOOP_TURNS {
            let title = format!("this walks more than the limit of {} entries one by one", limits::LOOP_TURNS);
            return Err(Diagnostic::error(span, title).help("walk fewer, or let one array's data cover them").into());
        }
        Ok(count)
    }

    /// The number of entries: of an array, those of its outermost dimension.
    pub(super) fn outer_length(&mut self, term: &Term, span: Span) -> Ran<Node> {
        match (term, self.view(term, span)) {
            (_, Some(view)) => Ok(view.axes.first().ok_or(Halt::Unknown)?.length.clone()),
            (Term::List(items), _) => Ok(Node::count(items.len(), span)),
            (Term::Number(vector), _) if vector.lanes.len() > 1 => Ok(Node::count(vector.lanes.len(), span)),
            (Term::Range(start, end), _) => {
                let length = self.arithmetic(BinaryOp::Subtract, end, start, span);
                Ok(self.branch(
                    Op::If,
                    &self.by(&length, BinaryOp::Less, 0),
                    vec![Node::count(0, span), length.clone()],
                    span,
                ))
            }
            _ => Err(self.unexpected(term, span, "a list, an array or a range", "a range is written `0..n`")),
        }
    }

    /// The number of elements, through all dimensions.
    pub fn total_length(&mut self, term: &Term, span: Span) -> Ran<Node> {
        let outer = self.outer_length(term, span)?;
        let inner = self.view(term, span).into_iter().flat_map(|view| view.axes.into_iter().skip(1));
        Ok(inner.fold(outer, |total, axis| self.arithmetic(BinaryOp::Multiply, &total, &axis.length, span)))
    }

    /// The entry at a valid index.
    fn item(&mut self, term: &Term, index: &Node, span: Span) -> Ran<Term> {
        let indices = Number::untyped(index.clone());
        match (term, self.view(term, span)) {
            (_, Some(view)) => self.read(self.step(view, 0, index), span),
            (Term::List(items), _) => self.pick(&indices, items, span),
            (Term::Number(vector), _) => Ok(self.pick_lanes(&indices, vector, span).into()),
            (Term::Range(start, _), _) => Ok(self
                .node(Op::Arithmetic(BinaryOp::Add), vec![start.clone(), index.clone()], Kind::Integer, span)
                .into()),
            _ => Err(Halt::Unknown),
        }
    }

    /// The element at a valid position, counted through all dimensions.
    pub fn flat_item(&mut self, term: &Term, position: &Node, span: Span) -> Ran<Term> {
        match self.view(term, span) {
            Some(view) => self.flat_element(view, position, span),
            None => self.item(term, position, span),
        }
    }

    pub fn items(&mut self, term: &Term, span: Span) -> Ran<Vec<Term>> {
        if let Term::List(items) = term {
            return Ok(items.clone());
        }
        let length = self.outer_length(term, span)?;
        let length = self.known(&length)?.integer();
        (0..self.turns(length, span)?).map(|index| self.item(term, &Node::count(index, span), span)).collect()
    }

    /// An array as `count` entries, if it has that many rows, elements or lanes.
    pub(super) fn items_like(&mut self, term: &Term, count: usize, span: Span) -> Ran<Option<Vec<Term>>> {
        let (outer, total) = (self.outer_length(term, span)?, self.total_length(term, span)?);
        if self.known(&outer)?.integer() == count as i128 {
            return self.items(term, span).map(Some);
        }
        let lanes = match self.view(term, span) {
            Some(view) => view.element.ok_or(Halt::Unknown)?.lanes(),
            None => 1,
        };
        let total = self.known(&total)?.integer();
        if total != count as i128 && total * lanes as i128 != count as i128 {
            return Ok(None);
        }
        let mut items = Vec::new();
        for position in 0..total.as_usize() {
            match self.flat_item(term, &Node::count(position, span), span)? {
                vector if total != count as i128 => items.extend(self.items(&vector, span)?),
                element => items.push(element),
            }
        }
        Ok(Some(items))
    }
}
