//! What an expression compiles to, and the way from there to a [`Value`] and back.

use std::sync::Arc;

use clt_syntax::{Diagnostic, Span};
use clt_value::{POISON, Scalar, StructType, Type};

use super::Compiler;
use super::view::View;
use crate::accuracy::Accuracy;
use crate::node::{Atom, Kind, Node, Op, Origin};
use crate::run::{Frame, Halt, Mode, Ran, Use, if_known};
use crate::{Number, Value, describe};

#[derive(Clone)]
pub(crate) enum Term {
    /// A constant that is none of the others.
    Value(Value),
    /// Booleans too.
    Number(Number),
    /// One node for each scalar, in the order of memory.
    Struct(Arc<StructType>, Vec<Node>),
    View(Box<View>),
    List(Vec<Term>),
    Range(Node, Node),
    /// `one_of` for structs or arrays, which must match as a whole.
    Either(Vec<Term>),
}

impl From<Node> for Term {
    fn from(node: Node) -> Self {
        Self::Number(Number::untyped(node))
    }
}

impl From<Number> for Term {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Term {
    pub const UNKNOWN: Self = Self::Value(Value::Unknown);

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Value(Value::Unknown))
    }

    /// Whether it is a number, or stands for one.
    pub fn is_number(&self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Value(Value::Flag(_) | Value::Version(..) | Value::Null | Value::Address { .. })
        )
    }

    /// Where a term was written, if it holds a node that knows.
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Number(Number { lanes: nodes, .. }) | Self::Struct(_, nodes) => nodes.first().map(|node| node.span),
            _ => None,
        }
    }
}

impl Compiler<'_> {
    pub fn import(&mut self, value: Value, span: Span) -> Term {
        match value {
            Value::Bool(truth) => Node::truth(truth, span).into(),
            Value::Number(Number { lanes, scalar }) => {
                let lanes = lanes.into_iter().map(|lane| lane.with(|parts| parts.span = span)).collect();
                self.as_input(Number { lanes, scalar }).into()
            }
            Value::List(items) => Term::List(items.iter().map(|item| self.import(item.clone(), span)).collect()),
            Value::Array(array) => {
                self.watch(&array, span);
                Term::View(Box::new(View::of_array(array, span)))
            }
            Value::Range(start, end) => Term::Range(Node::whole(start, span), Node::whole(end, span)),
            Value::Struct(layout, bytes) => {
                let read = |scalar: Scalar, offset: usize| Atom::decode(scalar, scalar.read_bits(&bytes[offset..]));
                let leaves = Type::Struct(layout.clone()).leaves();
                Term::Struct(
                    layout,
                    leaves.iter().map(|leaf| Node::constant(read(leaf.scalar, leaf.offset), span)).collect(),
                )
            }
            other => Term::Value(other),
        }
    }

    pub fn export(&mut self, term: &Term, span: Span) -> Ran<Value> {
        Ok(match term {
            Term::Value(Value::Unknown) => return Err(Halt::Unknown),
            Term::Value(value) => value.clone(),
            Term::Number(number) => match (&number.lanes[..], number.kind()) {
                ([truth], Kind::Bool) => Value::Bool(self.known(truth)? == Atom::Bool(true)),
                _ => {
                    let lanes =
                        number.lanes.iter().map(|lane| self.detached(lane, number.scalar)).collect::<Ran<_>>()?;
                    Value::Number(Number { lanes, scalar: number.scalar })
                }
            },
            Term::Struct(layout, nodes) => {
                Value::Struct(layout.clone(), Arc::new(self.bytes(&Type::Struct(layout.clone()), nodes)?))
            }
            Term::View(view) => Value::Array(self.materialise(view, span)?),
            Term::List(items) => {
                let entry = |item| Ok(if_known(self.export(item, span))?.unwrap_or(Value::Unknown));
                Value::List(items.iter().map(entry).collect::<Ran<_>>()?)
            }
            Term::Range(start, end) => Value::Range(self.known_integer(start)?, self.known_integer(end)?),
            Term::Either(_) => return Err(misplaced_pattern(span).into()),
        })
    }

    /// A constant without the tree that it was folded from, which a chain of `let`s would grow without end.
    fn detached(&mut self, node: &Node, scalar: Option<Scalar>) -> Ran<Node> {
        let (atom, frame) = (self.known(node)?, Frame::new(1, Mode::plain(self.job)));
        Ok(match &node.op {
            _ if node.accuracy == Accuracy::Compound && self.job.used_for != Use::Data => {
                Node::constant(frame.shown(node).unwrap_or(atom), node.span)
            }
            Op::Constant(_, Origin::Folded(_) | Origin::Spoiled(_)) if scalar.is_some() => {
                Node::constant(atom, node.span)
            }
            Op::Constant(_, Origin::Folded(_)) => {
                let origin = frame.loss(node, atom.real()).map_or(Origin::Given, Origin::Spoiled);
                Node::leaf(Op::Constant(atom, origin), node.kind, node.span)
            }
            _ => node.clone().with(|parts| (parts.unrounded, parts.poison) = (None, None)),
        })
    }

    /// One element, from a constant for each of its scalars.
    pub fn bytes(&mut self, ty: &Type, nodes: &[Node]) -> Ran<Vec<u8>> {
        let mut bytes = vec![POISON; ty.size()];
        for (leaf, node) in ty.leaves().iter().zip(nodes) {
            leaf.scalar.write_bits(self.known(node)?.bits(leaf.scalar), &mut bytes[leaf.offset..]);
        }
        Ok(bytes)
    }

    /// The value of a node that may not vary.
    pub fn known(&mut self, node: &Node) -> Ran<Atom> {
        self.use_constant(node);
        match &node.op {
            Op::Constant(atom, _) => Ok(*atom),
            Op::Unknown => Err(Halt::Unknown),
            Op::Fault(stop) => Err(stop.clone().into()),
            _ if node.is_pattern => Err(misplaced_pattern(node.span).into()),
            _ => {
                self.needs_constant = true;
                let mistake = Diagnostic::error(node.span, "this must be the same for every element");
                Err(mistake.help("only numbers and structs can depend on `i`, `j`, `k` or a generator").into())
            }
        }
    }

    pub fn known_integer(&mut self, node: &Node) -> Ran<i128> {
        let integer = self.known(node)?.integer();
        let mistake = || Diagnostic::error(node.span, format!("{integer} is too large here")).help("use a smaller one");
        Ok(integer.try_into().map_err(|_| mistake())?)
    }

    /// What a term is, in a few words.
    pub fn noun(&self, term: &Term) -> String {
        match term {
            Term::Number(number) => match (number.ty(), number.lanes.len(), number.kind()) {
                (Some(ty), ..) => format!("a value of type `{ty}`"),
                (_, 1, Kind::Bool) => "a boolean".to_owned(),
                (_, 1, Kind::Integer) => "an integer".to_owned(),
                (_, 1, Kind::Real) => "a real".to_owned(),
                (_, lanes, Kind::Bool) => format!("a vector of {lanes} booleans"),
                (_, lanes, _) => format!("a vector of {lanes} numbers"),
            },
            Term::Struct(layout, _) => format!("a value of type `{}`", layout.name),
            Term::View(_) => "an array".to_owned(),
            Term::List(items) => format!("a list of {}", items.len()),
            Term::Range(..) => "a range".to_owned(),
            Term::Either(_) => "a `one_of`".to_owned(),
            Term::Value(Value::Text(_)) => "text".to_owned(),
            Term::Value(ty @ (Value::Type(_) | Value::ArrayType(..))) => {
                format!("the type `{}`", ty.describe(self.host))
            }
            Term::Value(value) => describe::value(value, self.host),
        }
    }

    /// The mistake of giving `term` where `wanted` is due.
    pub fn unexpected(&self, term: &Term, span: Span, wanted: &str, help: &str) -> Halt {
        if term.is_unknown() {
            return Halt::Unknown;
        }
        Diagnostic::error(span, format!("expected {wanted}, found {}", self.noun(term))).help(help).into()
    }

    /// A number, or a pattern that stands for one.
    pub fn pattern(&mut self, term: &Term, span: Span) -> Ran<Number> {
        let pointer = |address: u64| Number::typed(Node::whole(address, span), Scalar::Pointer);
        Ok(match term {
            Term::Number(number) => number.clone(),
            Term::Value(Value::Flag(flag)) => Number::typed(Node::whole(*flag, span), Scalar::UInt),
            Term::Value(Value::Version(major, minor)) => {
                let version = (f64::from(*major) * 10.0 + f64::from(*minor)) / 10.0;
                Number::untyped(Node::constant(Atom::Real(version), span))
            }
            Term::Value(Value::Null) => pointer(0),
            Term::Value(Value::Address { base, offset }) => {
                pointer(self.host.address(*base, span)?.ok_or(Halt::Unknown)?.wrapping_add(*offset))
            }
            Term::Either(_) => return Err(misplaced_pattern(span).into()),
            _ if self.is_array(term) => {
                return Err(self.unexpected(term, span, "a number", "take one element at a time, as in `x[i]`"));
            }
            Term::Value(Value::Type(ty)) => {
                return Err(self.unexpected(term, span, "a number", &format!("make a value of it: `{ty}(1)`")));
            }
            _ => {
                return Err(self.unexpected(term, span, "a number", "write a number, or an expression that gives one"));
            }
        })
    }

    pub fn number(&mut self, term: &Term, span: Span) -> Ran<Number> {
        let number = self.pattern(term, span)?;
        if number.lanes.iter().any(|lane| lane.is_pattern) { Err(misplaced_pattern(span).into()) } else { Ok(number) }
    }

    /// Integers, with booleans counted as 0 and 1.
    pub fn integers(&mut self, term: &Term, span: Span) -> Ran<Number> {
        let number = self.number(term, span)?;
        if number.kind() == Kind::Real {
            return Err(self.unexpected(term, span, "an integer", "convert it, as in `int(...)`"));
        }
        Ok(self.promote(number, Kind::Integer))
    }

    /// One integer, which stays an integer even if it needs a device.
    pub fn integer(&mut self, term: &Term, span: Span) -> Ran<Node> {
        match if_known(self.integers(term, span))? {
            None => Ok(Node::leaf(Op::Unknown, Kind::Integer, span)),
            Some(number) if number.lanes.len() == 1 => {
                self.use_constant(&number.lanes[0]);
                Ok(number.lanes[0].clone())
            }
            Some(_) => Err(self.unexpected(term, span, "one integer", "take one lane, as in `v.x`")),
        }
    }

    /// Booleans, which stay booleans even if they need a device.
    pub fn truths(&mut self, term: &Term, span: Span) -> Ran<Number> {
        match term {
            Term::Value(Value::Unknown) => Ok(Number::untyped(Node::leaf(Op::Unknown, Kind::Bool, span))),
            Term::Value(Value::Flag(flag)) => Ok(Number::untyped(Node::truth(*flag != 0, span))),
            Term::Number(number) if number.kind() == Kind::Bool => self.number(term, span),
            Term::Number(_) => Err(self.unexpected(term, span, "a condition", "compare it, as in `... != 0`")),
            _ => Err(self.unexpected(term, span, "a condition", "write a comparison, or ask with `has(...)`")),
        }
    }

    pub fn text(&mut self, term: &Term, span: Span) -> Ran<Arc<str>> {
        match term {
            Term::Value(Value::Text(text)) => Ok(text.clone()),
            _ => Err(self.unexpected(term, span, "text", "put it in double quotes")),
        }
    }

    pub fn ty(&mut self, term: &Term, span: Span) -> Ran<Type> {
        match term {
            Term::Value(Value::Type(ty)) => Ok(ty.clone()),
            _ => Err(self.unexpected(term, span, "a type", "name one, such as `int`, `float4` or one under `types`")),
        }
    }
}

pub(crate) fn misplaced_pattern(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`_`, `one_of` and `poison` have no value to compute with")
        .help("use them for a whole element, lane or field of data, or as a branch of `if`")
}
