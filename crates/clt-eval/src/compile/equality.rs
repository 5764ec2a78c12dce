//! `==`, on every kind of value.

use clt_syntax::ast::BinaryOp;
use clt_syntax::{Diagnostic, Span};
use clt_value::Scalar;

use super::{Compiler, Purpose, Term, check_dimensions};
use crate::node::{Kind, Node, Op, Origin, Reduction};
use crate::run::{Halt, Ran};
use crate::{Number, Stop, Value};

type Side<'t> = (&'t Term, Span);

impl Compiler<'_> {
    /// Numbers are compared lane by lane, and everything else as a whole.
    pub(super) fn equal(&mut self, left: Side, right: Side, span: Span) -> Ran<Number> {
        match self.equal_wholes(left, right, span)? {
            Some(truth) => Ok(Number::untyped(truth)),
            None => {
                let numbers = self.comparable(left, right)?;
                self.lanewise(&numbers, span, |lanes| self.node(Op::Compare(BinaryOp::Equal), lanes, Kind::Bool, span))
            }
        }
    }

    /// As entries of lists and fields of structs are equal: in every lane, and NaN equals NaN.
    pub(super) fn same(&mut self, left: Side, right: Side, span: Span) -> Ran<Node> {
        if let Some(truth) = self.equal_wholes(left, right, span)? {
            return Ok(truth);
        }
        let numbers = self.comparable(left, right)?;
        let lanes = self.lanewise(&numbers, span, |lanes| self.same_nodes(&lanes[0], &lanes[1], span))?.lanes;
        self.reduce_nodes(Reduction::All, lanes, span)
    }

    fn same_nodes(&self, a: &Node, b: &Node, span: Span) -> Node {
        let compare = |op, a: &Node, b: &Node| self.node(Op::Compare(op), vec![a.clone(), b.clone()], Kind::Bool, span);
        let equal = compare(BinaryOp::Equal, a, b);
        if a.kind != Kind::Real || b.kind != Kind::Real {
            return equal;
        }
        let (a_is_nan, b_is_nan) = (compare(BinaryOp::NotEqual, a, a), compare(BinaryOp::NotEqual, b, b));
        self.node(Op::If, vec![a_is_nan, b_is_nan, equal], Kind::Bool, span)
    }

    /// Beside a typed value, a real literal and `poison` take its type.
    fn comparable(&mut self, left: Side, right: Side) -> Ran<Vec<Number>> {
        let numbers = self.all_of([left, right], |this, (term, span)| this.pattern(term, span))?;
        let sides = [(&numbers[0], &numbers[1], left.1), (&numbers[1], &numbers[0], right.1)];
        self.all_of(sides, |this, (number, other, span)| {
            let term = match (&number.lanes[..], other.scalar) {
                ([only], Some(scalar)) if matches!(only.op, Op::Poison) => super::store::poison(scalar, span).into(),
                ([only], Some(scalar)) if only.literal().is_some() && scalar.is_real() => {
                    this.stored(only, scalar, Purpose::Expect)?.into()
                }
                _ => beside_poison(number, other).into(),
            };
            this.number(&term, span)
        })
    }

    /// `None` if both are numbers.
    fn equal_wholes(&mut self, left: Side, right: Side, span: Span) -> Ran<Option<Node>> {
        let truth = |truth| Ok(Some(Node::truth(truth, span)));
        let are_arrays = self.is_array(left.0) && self.is_array(right.0);
        match (left.0, right.0) {
            (Term::Value(Value::Unknown), _) | (_, Term::Value(Value::Unknown)) => Err(Halt::Unknown),
            (Term::Value(Value::Text(a)), Term::Value(Value::Text(b))) => truth(a == b),
            (
                Term::Value(a @ (Value::Type(_) | Value::ArrayType(..))),
                Term::Value(b @ (Value::Type(_) | Value::ArrayType(..))),
            ) => truth(a.describe(self.host) == b.describe(self.host)),
            (Term::Value(Value::Record(a)), Term::Value(Value::Record(b))) => {
                if !a.iter().map(|field| &field.0).eq(b.iter().map(|field| &field.0)) {
                    return truth(false);
                }
                let [a, b] = [a, b].map(|fields| Value::List(fields.iter().map(|field| field.1.clone()).collect()));
                let (a, b) = (self.import(a, span), self.import(b, span));
                self.equal_wholes((&a, left.1), (&b, right.1), span)
            }
            (Term::Struct(a_type, a), Term::Struct(b_type, b)) if a_type == b_type => {
                let mut fields = Vec::new();
                for (a, b) in a.iter().zip(b).filter(|(a, b)| !matches!((&a.op, &b.op), (Op::Any, _) | (_, Op::Any))) {
                    fields.push(self.same((&a.clone().into(), left.1), (&b.clone().into(), right.1), span)?);
                }
                self.reduce_nodes(Reduction::All, fields, span).map(Some)
            }
            (Term::List(a), Term::List(b)) if a.len() != b.len() => truth(false),
            (Term::List(a), Term::List(b)) => {
                let entries =
                    self.all_of(a.iter().zip(b), |this, (a, b)| this.same((a, left.1), (b, right.1), span))?;
                if entries.is_empty() {
                    truth(true)
                } else {
                    self.reduce_nodes(Reduction::All, entries, span).map(Some)
                }
            }
            _ if are_arrays => self.equal_arrays(left, right, span).map(Some),
            (Term::View(_), Term::Value(Value::Text(_))) | (Term::Value(Value::Text(_)), Term::View(_)) => {
                self.equal_arrays(left, right, span).map(Some)
            }
            (a, b) if a.is_number() && b.is_number() => Ok(None),
            (a, b) if self.is_identity(a, b) && self.is_identity(b, a) => {
                let (a, b) = (self.pointer(a, left.1)?, self.pointer(b, right.1)?);
                Ok(Some(self.same_nodes(&a.lanes[0], &b.lanes[0], span)))
            }
            (a, b) => {
                let help = match self.is_array(a) || self.is_array(b) {
                    true => "compare element by element: `all(x[n] == 0 for n in 0..len(x))`",
                    false => "compare two values of one kind",
                };
                let title = format!("{} cannot be compared with {}", self.noun(a), self.noun(b));
                Err(Diagnostic::error(span, title).help(help).into())
            }
        }
    }

    /// Whether a term means a handle or an address, when it is compared with `other`.
    fn is_identity(&self, term: &Term, other: &Term) -> bool {
        match term {
            Term::Value(Value::Object(_) | Value::Null | Value::Address { .. }) => true,
            Term::Number(number) => {
                let is_handle = matches!(other, Term::Value(Value::Object(_))) && !self.is_array(other);
                number.scalar == Some(Scalar::Pointer) || (is_handle && number.kind() == Kind::Integer)
            }
            _ => false,
        }
    }

    /// A number, where an object stands for its handle.
    pub(super) fn pointer(&mut self, term: &Term, span: Span) -> Ran<Number> {
        let Term::Value(Value::Object(object)) = term else { return self.pattern(term, span) };
        Ok(Number::typed(Node::whole(self.host.identity(*object).ok_or(Halt::Unknown)?, span), Scalar::Pointer))
    }

    fn equal_arrays(&mut self, left: Side, right: Side, span: Span) -> Ran<Node> {
        let is_list = |side: Side| matches!(side.0, Term::List(_));
        if is_list(left) || is_list(right) {
            let (list, array) = if is_list(left) { (left, right) } else { (right, left) };
            let Term::List(entries) = list.0 else { unreachable!("one side is a list") };
            if let Some(items) = self.items_like(array.0, entries.len(), array.1)? {
                return self.same(list, (&Term::List(items), array.1), span);
            }
            let length = self.total_length(array.0, array.1)?;
            return unequal_lengths([(list.0, &Node::count(entries.len(), span)), (array.0, &length)], span);
        }
        let lengths = self.all_of([left, right], |this, (term, span)| this.total_length(term, span))?;
        if lengths.iter().all(|length| length.size() == Some(0)) {
            let failure = Diagnostic::error(span, "both sides are empty, so nothing is compared");
            return Ok(Node::leaf(Op::Fault(Stop::Failures(vec![failure])), Kind::Bool, span));
        }
        let entries = self.sweep(Node::count(0, span), lengths[0].clone(), span, |this, position| {
            let items = this.all_of([left, right], |this, (term, span)| this.flat_item(term, position, span))?;
            Ok(this.same((&items[0], left.1), (&items[1], right.1), span)?.into())
        })?;
        let lengths_agree = self.same_nodes(&lengths[0], &lengths[1], span);
        if lengths_agree.atom().is_some_and(|agree| agree.integer() == 0) {
            return unequal_lengths([(left.0, &lengths[0]), (right.0, &lengths[1])], span);
        }
        if let [Some(given), Some(wanted)] = [right, left].map(|(term, span)| self.view(term, span)?.dimensions()) {
            check_dimensions(&given, &wanted, right.1)?;
        }
        let entries_agree = self.reduce(Reduction::All, entries, "element", span)?.lanes.remove(0);
        Ok(self.node(Op::If, vec![lengths_agree, entries_agree, Node::truth(false, span)], Kind::Bool, span))
    }
}

/// A lane that is compared with `poison` is asked whether it was written, so poison in it is no fault.
fn beside_poison(number: &Number, other: &Number) -> Number {
    let is_poison = |lane: &Node| matches!(lane.op, Op::Poison | Op::Constant(_, Origin::Poison));
    let lane = |(nth, lane): (usize, &Node)| if is_poison(other.lane(nth)) { lane.unwatched() } else { lane.clone() };
    Number { lanes: number.lanes.iter().enumerate().map(lane).collect(), scalar: number.scalar }
}

/// False, unless the spec itself made it so whatever the device does: `!=` would then always pass.
fn unequal_lengths(sides: [(&Term, &Node); 2], span: Span) -> Ran<Node> {
    let is_fixed = sides.iter().any(|(term, _)| matches!(term, Term::View(view) if view.is_sized_result));
    match sides.map(|(_, length)| length.size()) {
        [Some(one), Some(other)] if is_fixed => {
            let title =
                format!("these have {} and {} entries, so they are never equal", one.min(other), one.max(other));
            let mistake = Diagnostic::error(span, title).help("give both one length, with a slice such as `[0..4]`");
            Ok(Node::leaf(Op::Fault(mistake.into()), Kind::Bool, span))
        }
        _ => Ok(Node::truth(false, span)),
    }
}
