//! `sum`, `min`, `max`, `all`, `any`, `count`, `sorted` and `scan`.

use std::sync::Arc;

use clt_syntax::ast::ExprKind;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Estimate, POISON, Precision, Scalar, Total, Type, Wide};

use super::calls::Call;
use super::sequence::Sequence;
use super::{Compiler, Term, View};
use crate::column::{Column, Integers};
use crate::node::{Atom, Kind, Node, Op, Reduction};
use crate::run::{Frame, Mode, Ran, Use, empty_all, misfit};
use crate::{Number, Stop, limits};

impl Compiler<'_> {
    pub(super) fn extreme(&mut self, reduction: Reduction, call: &Call) -> Ran<Term> {
        if call.arguments.len() == 1 { self.reduction(reduction, call) } else { self.reference(call) }
    }

    pub(super) fn reduction(&mut self, reduction: Reduction, call: &Call) -> Ran<Term> {
        let ([argument], span) = (call.exactly()?, call.span);
        let (sequence, variable) = match &argument.kind {
            ExprKind::Comprehension { name, .. } => (self.sequence(argument)?, &*name.name),
            _ => match self.term(argument) {
                Term::Number(number) => return self.across_lanes(reduction, number, span),
                term => (self.sequence_of(&term, argument.span)?, "element"),
            },
        };
        if reduction == Reduction::All
            && let (Some(start), Some(end)) = (sequence.start.integer(), sequence.end.integer())
            && start >= end
        {
            return Ok(Node::leaf(Op::Fault(Stop::Failures(vec![empty_all(span)])), Kind::Bool, span).into());
        }
        Ok(self.reduce(reduction, sequence, variable, span)?.into())
    }

    /// A scalar counts as a vector of one lane, so that a matrix can go through all widths.
    fn across_lanes(&mut self, reduction: Reduction, number: Number, span: Span) -> Ran<Term> {
        let Number { lanes, scalar } = self.number(&number.into(), span)?;
        let lanes = match (reduction, scalar) {
            (Reduction::All | Reduction::Any, Some(scalar)) if !scalar.is_real() => {
                lanes.iter().map(|lane| self.has_top_bit(lane, Some(scalar))).collect()
            }
            _ => lanes,
        };
        Ok(self.reduce_nodes(reduction, lanes, span)?.into())
    }

    pub(super) fn reduce_nodes(&mut self, reduction: Reduction, mut nodes: Vec<Node>, span: Span) -> Ran<Node> {
        if nodes.len() == 1 && nodes[0].kind == Kind::Bool && matches!(reduction, Reduction::All | Reduction::Any) {
            return Ok(nodes.remove(0));
        }
        let list = Term::List(nodes.into_iter().map(Term::from).collect());
        let Sequence { slot, start, end, item, .. } = self.sequence_of(&list, span)?;
        let item = self.operand(reduction, &item.lanes[0]);
        Ok(self.node(Op::Reduce(reduction, slot), vec![start, end, item.clone()], item.kind, span))
    }

    fn operand(&self, reduction: Reduction, item: &Node) -> Node {
        match reduction {
            Reduction::All | Reduction::Any => self.is_nonzero(item),
            _ => self.widen(item, Kind::Integer),
        }
    }

    /// `all` and `any` give one boolean; the others work lane by lane.
    pub(super) fn reduce(
        &mut self,
        reduction: Reduction,
        sequence: Sequence,
        variable: &str,
        span: Span,
    ) -> Ran<Number> {
        let mut items: Vec<Node> = sequence.item.lanes.iter().map(|lane| self.operand(reduction, lane)).collect();
        if matches!(reduction, Reduction::All | Reduction::Any) {
            // The item reads the sequence's slot, so the lanes need another.
            self.next_slot += 1;
            let joined = self.reduce_nodes(reduction, items, span);
            self.next_slot -= 1;
            items = vec![joined?];
        }
        let reduce = |item: &Node| {
            let operands = vec![sequence.start.clone(), sequence.end.clone(), item.clone()];
            self.node(Op::Reduce(reduction, sequence.slot), operands, item.kind, span)
        };
        let lanes: Vec<Node> = items.iter().map(reduce).collect();
        if reduction == Reduction::All && lanes[0].atom() == Some(Atom::Bool(false)) {
            let job = self.job;
            job.poison.set_aside(|| self.explain_all(&sequence, &items[0], variable, span));
        }
        Ok(Number {
            lanes,
            scalar: sequence.item.scalar.filter(|_| matches!(reduction, Reduction::Min | Reduction::Max)),
        })
    }

    pub(super) fn count(&mut self, call: &Call) -> Ran<Term> {
        let [argument] = call.exactly()?;
        let mut sequence = self.sequence(argument)?;
        sequence.item.lanes = sequence.item.lanes.iter().map(|lane| self.is_nonzero(lane)).collect();
        Ok(self.reduce(Reduction::Sum, sequence, "", call.span)?.into())
    }

    /// Every entry of a call's sequence, as a column for each lane.
    fn collect(&mut self, call: &Call) -> Ran<(Vec<Column>, Option<Scalar>)> {
        let [argument] = call.exactly()?;
        let Sequence { slot, start, end, item, .. } = self.sequence(argument)?;
        let (start, end) = (self.known_integer(&start)?, self.known_integer(&end)?);
        let range = match (i64::try_from(start), i64::try_from(end)) {
            (Ok(first), Ok(last)) if (1..=limits::BUILT_ENTRIES as i128).contains(&(end - start)) => first..last,
            _ => {
                let title = format!("`{}` takes 1 to {} entries", call.name, limits::BUILT_ENTRIES);
                return Err(Diagnostic::error(call.span, title)
                    .help("give it a shorter array or range, but not an empty one")
                    .into());
            }
        };
        self.job.spend((end - start) as u64 * item.lanes.len() as u64, call.span)?;
        let mut columns = Vec::new();
        for lane in self.promote(item.clone(), Kind::Integer).lanes {
            if lane.uses & !(1 << slot) != 0 {
                self.known(&lane)?;
            }
            let frame = Frame::new(1, Mode::plain(self.job));
            let chunks = frame.along_row(lane.uses, slot, 0, range.clone()).map(|it| it.settled(&lane, f64::EPSILON));
            columns.push(Column::concatenate(chunks.collect::<Ran<_>>()?));
        }
        Ok((columns, item.scalar))
    }

    /// NaNs come last, and -0 before +0.
    pub(super) fn sorted(&mut self, call: &Call) -> Ran<Term> {
        let (mut columns, scalar) = self.collect(call)?;
        match &mut columns[..] {
            [Column::Reals(reals)] => reals.sort_unstable_by(|a, b| a.is_nan().cmp(&b.is_nan()).then(a.total_cmp(b))),
            [Column::Integers(Integers::Small(integers))] => integers.sort_unstable(),
            [Column::Integers(Integers::Big(integers))] => integers.sort_unstable(),
            _ => {
                let mistake = Diagnostic::error(call.span, "vectors have no order");
                return Err(mistake.help("sort one lane, or expect the data `unordered`").into());
            }
        }
        array(columns, scalar, call.span)
    }

    pub(super) fn scan(&mut self, call: &Call) -> Ran<Term> {
        let (mut columns, _) = self.collect(call)?;
        for column in &mut columns {
            match column {
                Column::Reals(reals) if self.job.used_for == Use::Data => {
                    (1..reals.len()).for_each(|entry| reals[entry] += reals[entry - 1]);
                }
                Column::Reals(reals) => {
                    *reals = running_sums::<f64>(reals).or_else(|| running_sums::<Wide>(reals)).ok_or_else(|| {
                        Frame::new(1, Mode::plain(self.job)).cannot_tell(&Node::truth(false, call.span), 0)
                    })?;
                }
                Column::Integers(integers) => *integers = integers.running_sums(),
                _ => unreachable!("entries are integers or reals"),
            }
        }
        array(columns, None, call.span)
    }
}

/// Each within an ulp; `None` if this precision cannot promise that.
fn running_sums<R: Precision>(terms: &[f64]) -> Option<Vec<f64>> {
    let mut total = Total::<R>::default();
    let next = |&term: &f64| {
        total.add(Estimate::exact(term.into()));
        let sum = total.estimate();
        sum.is_within(f64::EPSILON).then(|| sum.value.nearest_double())
    };
    terms.iter().map(next).collect()
}

/// An array of this type or, without one, of the widest of its kind.
fn array(columns: Vec<Column>, scalar: Option<Scalar>, span: Span) -> Ran<Term> {
    let outside = |scalar: Scalar| {
        let (low, high) = scalar.integer_range()?;
        columns.iter().find_map(|column| match column {
            Column::Integers(integers) => integers.first_outside(low, high).map(|row| column.atom(row)),
            _ => None,
        })
    };
    let scalar = scalar.unwrap_or_else(|| match columns[0] {
        Column::Reals(_) => Scalar::Double,
        _ if outside(Scalar::Long).is_none() => Scalar::Long,
        _ => Scalar::ULong,
    });
    let length = columns[0].len();
    if let Some(atom) = outside(scalar) {
        // Sums of 64-bit values may outgrow every type, and a cast around each entry may yet wrap them.
        if columns.len() > 1 || length > limits::LOOP_TURNS {
            return Err(misfit(span, atom, scalar).into());
        }
        return Ok(Term::List((0..length).map(|row| Node::constant(columns[0].atom(row), span).into()).collect()));
    }
    let element = Type::vector(scalar, columns.len()).unwrap_or(Type::Scalar(scalar));
    let mut bytes = vec![POISON; length * element.size()];
    for (lane, column) in columns.into_iter().enumerate() {
        column.store(scalar, &mut bytes, lane * scalar.size(), element.size());
    }
    let array = Array { element, dimensions: vec![length], bytes: Arc::new(bytes) };
    Ok(Term::View(Box::new(View::of_array(array, span))))
}
