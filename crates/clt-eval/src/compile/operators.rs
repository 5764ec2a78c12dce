//! C's operators, lane by lane.

use clt_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use super::{Compiler, Term};
use crate::node::{Atom, Kind, Node, Op, Origin};
use crate::run::{Halt, Ran};
use crate::{Number, Value, describe};

impl Compiler<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr, span: Span) -> Ran<Term> {
        let term = self.term(operand);
        Ok(match op {
            UnaryOp::Plus => self.number(&term, operand.span)?,
            UnaryOp::Not => {
                let truths = self.truths(&term, operand.span)?;
                self.lanewise(&[truths], span, |lanes| self.node(Op::Not, lanes, Kind::Bool, span))?
            }
            UnaryOp::Negate => {
                let number = self.number(&term, operand.span)?;
                // `-1.5f` and `-FLT_MAX` are read as literals, and keep their type.
                let written = self.written_out(operand);
                let is_written = matches!(written.kind, ExprKind::Integer(..) | ExprKind::Real(..) | ExprKind::Name(_));
                let keeps = |scalar: &Scalar| is_written && (scalar.is_real() || scalar.is_signed_integer());
                let scalar = number.scalar.filter(keeps);
                let number = self.promote(number, Kind::Integer);
                let negated = self.lanewise(&[number], span, |lanes| self.negate(lanes, span))?;
                let fits = |scalar: &Scalar| {
                    let is_held = |lane: &Node| lane.integer().is_some_and(|value| scalar.wrap(value) == value);
                    scalar.is_real() || negated.lanes.iter().all(is_held)
                };
                Number { scalar: scalar.filter(fits), ..negated }
            }
            UnaryOp::Complement => {
                let number = self.integers(&term, operand.span)?;
                let scalar = number.scalar.ok_or_else(|| needs_type("~", operand.span, "uint"))?;
                let ones = Node::whole(scalar.wrap((-1).into()), span);
                let flip = |lanes: Vec<Node>| self.arithmetic(BinaryOp::BitXor, &lanes[0], &ones, span);
                Number { scalar: Some(scalar), ..self.lanewise(&[number], span, flip)? }
            }
        }
        .into())
    }

    fn negate(&self, operands: Vec<Node>, span: Span) -> Node {
        match operands[0].literal() {
            Some((value, text)) => {
                Node::leaf(Op::Constant(Atom::Real(-value), Origin::Literal(text.clone())), Kind::Real, span)
            }
            None => {
                let kind = operands[0].kind;
                self.node(Op::Negate, operands, kind, span)
            }
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Ran<Term> {
        if matches!(op, BinaryOp::And | BinaryOp::Or) {
            return self.logic(op, left, right, span);
        }
        let (a, b) = (self.term(left), self.term(right));
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            let equal = self.equal((&a, left.span), (&b, right.span), span)?;
            let not = |lanes| self.node(Op::Not, lanes, Kind::Bool, span);
            return Ok(if op == BinaryOp::Equal { equal } else { self.lanewise(&[equal], span, not)? }.into());
        }
        if let (BinaryOp::Add, Term::Value(Value::Text(_)), _) = (op, &a, &b) {
            let mut joined = self.text(&a, left.span)?.to_string();
            describe::insert(&Value::Text(self.text(&b, right.span)?), self.host, span, &mut joined)?;
            return Ok(Term::Value(Value::Text(joined.into())));
        }
        if op == BinaryOp::Add && a.is_unknown() {
            return Err(Halt::Unknown);
        }
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        let is_on_bits = is_bitwise || matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let numbers = self.all_of([(&a, left.span), (&b, right.span)], |this, (term, span)| match term {
            Term::Number(number) if is_on_bits && number.kind() == Kind::Real => this.integers(term, span),
            _ => this.number(term, span),
        })?;
        let are_truths = numbers.iter().all(|number| number.kind() == Kind::Bool);
        let mut result = self.lanewise(&numbers, span, |lanes| {
            if op.compares() {
                return self.node(Op::Compare(op), lanes, Kind::Bool, span);
            }
            let value = self.arithmetic(op, &lanes[0], &lanes[1], span);
            if is_bitwise && are_truths { self.is_nonzero(&value) } else { value }
        })?;
        result.scalar = numbers[0].scalar.filter(|_| is_bitwise && numbers[0].scalar == numbers[1].scalar);
        Ok(result.into())
    }

    fn logic(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Ran<Term> {
        let settled = Node::truth(op == BinaryOp::Or, span);
        let first = self.truths_of(left);
        if let [only] = &first.lanes[..]
            && (only.atom() == settled.atom() || matches!(only.op, Op::Fault(_)))
        {
            self.check_names(right);
            return Ok(first.into());
        }
        let second = self.truths_of(right);
        let join = |lanes: Vec<Node>| {
            let (yes, no) = if op == BinaryOp::And { (&lanes[1], &settled) } else { (&settled, &lanes[1]) };
            self.node(Op::If, vec![lanes[0].clone(), yes.clone(), no.clone()], Kind::Bool, span)
        };
        Ok(self.lanewise(&[first, second], span, join)?.into())
    }

    /// A condition, which is unknown if it has a mistake.
    pub(super) fn truths_of(&mut self, expr: &Expr) -> Number {
        let term = self.term(expr);
        let truths = self.truths(&term, expr.span);
        self.recover(truths).unwrap_or_else(|| Number::untyped(Node::leaf(Op::Unknown, Kind::Bool, expr.span)))
    }

    /// Tries every item, even after one has a mistake or needs a device.
    pub fn all_of<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut convert: impl FnMut(&mut Self, I) -> Ran<T>,
    ) -> Ran<Vec<T>> {
        let attempt = |item| {
            let converted = convert(self, item);
            self.recover(converted)
        };
        items.into_iter().map(attempt).collect::<Vec<_>>().into_iter().collect::<Option<_>>().ok_or(Halt::Unknown)
    }

    /// Builds each lane of an untyped result from that lane of every operand.
    pub(super) fn lanewise(&self, operands: &[Number], span: Span, build: impl Fn(Vec<Node>) -> Node) -> Ran<Number> {
        let lane = |lane| build(operands.iter().map(|operand| operand.lane(lane).clone()).collect());
        Ok(Number { lanes: (0..width(operands, span)?).map(lane).collect(), scalar: None })
    }

    pub fn arithmetic(&self, op: BinaryOp, left: &Node, right: &Node, span: Span) -> Node {
        let kind = left.kind.max(right.kind).max(Kind::Integer);
        self.node(Op::Arithmetic(op), vec![self.widen(left, kind), self.widen(right, kind)], kind, span)
    }

    /// `position * stride + offset`, without the steps that change nothing.
    pub fn scaled(&self, position: &Node, stride: &Node, offset: &Node) -> Node {
        let span = position.span;
        let product = if stride.size() == Some(1) {
            position.clone()
        } else {
            self.arithmetic(BinaryOp::Multiply, position, stride, span)
        };
        if offset.size() == Some(0) && offset.poison.is_none() {
            product
        } else {
            self.arithmetic(BinaryOp::Add, &product, offset, span)
        }
    }

    /// An operation with a constant on its right.
    pub fn by(&self, left: &Node, op: BinaryOp, right: usize) -> Node {
        let right = Node::count(right, left.span);
        match op.compares() {
            true => self.node(Op::Compare(op), vec![left.clone(), right], Kind::Bool, left.span),
            false => self.arithmetic(op, left, &right, left.span),
        }
    }

    pub(super) fn is_nonzero(&self, node: &Node) -> Node {
        if node.kind == Kind::Bool { node.clone() } else { self.by(node, BinaryOp::NotEqual, 0) }
    }

    /// The same value, of at least this kind.
    pub fn widen(&self, node: &Node, kind: Kind) -> Node {
        match kind {
            _ if node.kind >= kind || node.is_pattern => node.clone(),
            Kind::Real => self.node(Op::ToReal, vec![node.clone()], kind, node.span),
            _ => self.node(Op::Count, vec![node.clone()], kind, node.span),
        }
    }

    pub(super) fn promote(&self, number: Number, kind: Kind) -> Number {
        let scalar = number.scalar.filter(|_| number.kind() >= kind);
        Number { lanes: number.lanes.iter().map(|lane| self.widen(lane, kind)).collect(), scalar }
    }
}

/// The lanes of operands that work together: scalars go with any vector.
pub(super) fn width(operands: &[Number], span: Span) -> Ran<usize> {
    let widths = || operands.iter().map(|operand| operand.lanes.len());
    let widest = widths().max().unwrap_or(1);
    match widths().find(|&lanes| lanes != 1 && lanes != widest) {
        None => Ok(widest),
        Some(lanes) => {
            Err(Diagnostic::error(span, format!("vectors of {lanes} and {widest} lanes do not go together"))
                .help("pick lanes with a swizzle such as `.xy`, or build a wider vector")
                .into())
        }
    }
}

pub(super) fn needs_type(what: &str, span: Span, example: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(span, format!("`{what}` depends on the width of its operand, and this has no type"))
        .note("elements and casts have a type; bare numbers and the results of arithmetic have none")
        .help(format!("cast it, as in `{example}(...)`"))
}

/// A vector type's name for a message, or the scalar's if there is no such vector.
pub(super) fn type_name(scalar: Scalar, lanes: usize) -> String {
    Type::vector(scalar, lanes).unwrap_or(Type::Scalar(scalar)).to_string()
}
