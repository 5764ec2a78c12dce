//! Terms that are one of several: `if`, an index into a list, and `one_of`.

use clt_syntax::ast::Expr;
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use super::operators::width;
use super::{Compiler, Purpose, Term};
use crate::node::{Atom, Kind, Node, Op};
use crate::run::{Halt, Ran};
use crate::{Number, Value};

impl Compiler<'_> {
    pub(super) fn conditional(&mut self, [condition, yes, no]: [&Expr; 3], span: Span) -> Ran<Term> {
        let truths = self.truths_of(condition);
        match &truths.lanes[..] {
            [only] if only.atom().is_some() => {
                let (taken, other) = if only.atom() == Some(Atom::Bool(true)) { (yes, no) } else { (no, yes) };
                self.use_constant(only);
                self.check_names(other);
                Ok(self.term(taken))
            }
            _ => {
                let branches = [self.term(yes), self.term(no)];
                self.merge(&Op::If, &truths, &branches, span)
            }
        }
    }

    /// The item at a valid index.
    pub(super) fn pick(&mut self, indices: &Number, items: &[Term], span: Span) -> Ran<Term> {
        match &indices.lanes[..] {
            [only] if only.size().is_some() => Ok(items[self.known(only)?.integer().as_usize()].clone()),
            _ if items.is_empty() => Ok(indices.clone().into()),
            _ => self.merge(&Op::Pick, indices, items, span),
        }
    }

    pub(super) fn merge(&mut self, op: &Op, selector: &Number, branches: &[Term], span: Span) -> Ran<Term> {
        if branches.iter().any(Term::is_unknown) {
            return Err(Halt::Unknown);
        }
        let count = |branch: &Term| if let Term::Either(options) = branch { options.len() } else { 0 };
        if let Some(most @ 1..) = branches.iter().map(count).max() {
            let option = |nth: usize, branch: &Term| match branch {
                Term::Either(options) => options[nth % options.len()].clone(),
                other => other.clone(),
            };
            let merged = |nth| {
                self.merge(op, selector, &branches.iter().map(|branch| option(nth, branch)).collect::<Vec<_>>(), span)
            };
            return (0..most).map(merged).collect::<Ran<_>>().map(Term::Either);
        }
        let layout =
            branches.iter().find_map(|branch| if let Term::Struct(layout, _) = branch { Some(layout) } else { None });
        if let (Some(layout), [selector]) = (layout, &selector.lanes[..]) {
            let ty = Type::Struct(layout.clone());
            let rows = self.all_of(branches, |this, branch| this.scalars(branch, &ty, &[], Purpose::Field, span))?;
            let field =
                |nth: usize| self.branch(op.clone(), selector, rows.iter().map(|row| row[nth].clone()).collect(), span);
            return Ok(Term::Struct(layout.clone(), (0..ty.scalar_count()).map(field).collect()));
        }
        if let Some(columns) = transpose(branches) {
            return columns
                .iter()
                .map(|column| self.merge(op, selector, column, span))
                .collect::<Ran<_>>()
                .map(Term::List);
        }
        if !branches.iter().all(Term::is_number) {
            selector.lanes.iter().try_for_each(|lane| self.known(lane).map(drop))?;
        }
        // A boolean would hide a `cl_bool` that is neither 0 nor 1, so a comprehension takes that turn by turn.
        self.needs_constant |= branches.iter().any(|branch| matches!(branch, Term::Value(Value::Flag(2..))));
        let mut numbers = self.all_of(branches, |this, branch| match branch {
            Term::Value(Value::Flag(0 | 1)) => this.truths(branch, span),
            _ => this.pattern(branch, span),
        })?;
        let mut valued = numbers.iter().filter(|number| number.scalar.is_some() || !number.lanes[0].is_pattern);
        let first = valued.next().and_then(|number| number.scalar);
        let scalar = first.filter(|_| valued.all(|number| number.scalar == first));
        numbers.insert(0, selector.clone());
        let build = |mut lanes: Vec<Node>| {
            let selector = lanes.remove(0);
            self.branch(op.clone(), &selector, lanes, span)
        };
        let merged = self.lanewise(&numbers, span, build)?;
        let kind =
            merged.lanes.iter().filter(|lane| !lane.is_pattern).map(|lane| lane.kind).max().unwrap_or(Kind::Bool);
        Ok(Number { scalar, ..self.promote(merged, kind) }.into())
    }

    /// An `If` or `Pick`, whose branches are brought to one kind unless a pattern is among them.
    pub fn branch(&self, op: Op, selector: &Node, branches: Vec<Node>, span: Span) -> Node {
        let kind = branches.iter().map(|branch| branch.kind).max().unwrap_or(Kind::Integer);
        let is_pattern = branches.iter().any(|branch| branch.is_pattern);
        let branches = branches.into_iter().map(|branch| if is_pattern { branch } else { self.widen(&branch, kind) });
        self.node(op, std::iter::once(selector.clone()).chain(branches).collect(), kind, span)
    }

    /// Changes each value that a choice may give.
    pub(super) fn map_branches(&self, node: &Node, change: &mut impl FnMut(&Node) -> Ran<Node>) -> Ran<Node> {
        let mut all =
            |nodes: &[Node]| nodes.iter().map(|node| self.map_branches(node, change)).collect::<Ran<Vec<_>>>();
        match node.op {
            Op::If | Op::Pick => {
                Ok(self.branch(node.op.clone(), &node.operands[0], all(&node.operands[1..])?, node.span))
            }
            Op::OneOf => Ok(Node::new(Op::OneOf, all(&node.operands)?, node.kind, node.span)),
            _ => change(node),
        }
    }

    /// A value of this type that a pattern accepts.
    pub fn first_accepted(&self, node: &Node, scalar: clt_value::Scalar) -> Node {
        match node.op {
            Op::Any | Op::Poison => super::poison(scalar, node.span),
            Op::OneOf => self.first_accepted(&node.operands[0], scalar),
            Op::If | Op::Pick if node.is_pattern => {
                let branches = node.operands[1..].iter().map(|branch| self.first_accepted(branch, scalar)).collect();
                self.branch(node.op.clone(), &node.operands[0], branches, node.span)
            }
            _ => self.cast(node, scalar),
        }
    }

    pub(super) fn one_of(&mut self, options: Vec<Term>, span: Span) -> Ran<Term> {
        if options.is_empty() {
            return Err(Diagnostic::error(span, "`one_of` has nothing to accept").help("write `one_of(a, b)`").into());
        }
        if options
            .iter()
            .any(|option| self.is_array(option) || matches!(option, Term::Struct(..) | Term::Value(Value::Text(_))))
        {
            return Ok(Term::Either(options));
        }
        let numbers = self.all_of(&options, |this, option| this.pointer(option, span))?;
        width(&numbers, span)?;
        Ok(self.lanewise(&numbers, span, |lanes| Node::new(Op::OneOf, lanes, Kind::Integer, span))?.into())
    }
}

/// The columns of lists of one length.
fn transpose(rows: &[Term]) -> Option<Vec<Vec<Term>>> {
    let rows: Vec<&Vec<Term>> =
        rows.iter().map(|row| if let Term::List(row) = row { Some(row) } else { None }).collect::<Option<_>>()?;
    let length = rows.first()?.len();
    let column = |nth: usize| rows.iter().map(|row| row[nth].clone()).collect();
    rows.iter().all(|row| row.len() == length).then(|| (0..length).map(column).collect())
}
