//! Casts, constructors, `convert_*` and `as_*`.

use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Argument, BinaryOp, Expr};
use clt_value::{Conversion, Field, Rounding, Scalar, StructType, Type};

use super::access::field;
use super::calls::Call;
use super::operators::{needs_type, type_name};
use super::store::poison;
use super::{Compiler, Purpose, Term};
use crate::Number;
use crate::accuracy::Accuracy;
use crate::node::{Atom, Kind, Node, Op};
use crate::run::Ran;

impl Compiler<'_> {
    /// As a C cast: integers wrap, and reals are rounded to nearest or truncated.
    pub fn cast(&self, node: &Node, scalar: Scalar) -> Node {
        let rounding = if scalar.is_real() { Rounding::Nearest } else { Rounding::Zero };
        self.convert_node(node, Conversion { scalar, lanes: 1, saturate: false, rounding })
    }

    fn convert_node(&self, node: &Node, conversion: Conversion) -> Node {
        let (scalar, span) = (conversion.scalar, node.span);
        let op = match (scalar.format(), node.literal()) {
            (Some(format), Some((value, text))) if conversion.rounding == Rounding::Nearest => {
                let rounded = format.parse(text, Rounding::Nearest).unwrap_or(value).copysign(value);
                return Node::constant(Atom::Real(rounded), span);
            }
            // A copy keeps every bit, those of a signalling NaN too.
            (Some(_), _) if is_of_format(node, scalar) => return node.clone(),
            (Some(format), _) => Op::Round(format, conversion.rounding),
            (None, _) if node.kind == Kind::Real || conversion.saturate => Op::ToInteger(conversion),
            (None, _) => Op::Wrap(scalar),
        };
        self.node(op, vec![node.clone()], Kind::of(scalar), span)
    }

    /// Gives each lane a type. `_` stays as it is.
    fn retype(&mut self, lanes: &[Node], scalar: Scalar, change: impl Fn(&Self, &Node) -> Node) -> Ran<Term> {
        let mut each = |node: &Node| {
            Ok(match node.op {
                Op::Any => node.clone(),
                Op::Poison => poison(scalar, node.span),
                _ => change(self, node),
            })
        };
        let lanes = lanes.iter().map(|lane| self.map_branches(lane, &mut each)).collect::<Ran<_>>()?;
        Ok(self.as_input(Number { lanes, scalar: Some(scalar) }).into())
    }

    /// The lanes of an operand for a result of `lanes`: a scalar fills a vector, and a scalar type takes any width.
    fn spread(&self, number: Number, lanes: usize, call: &Call) -> Ran<Vec<Node>> {
        match number.lanes.len() {
            1 => Ok(vec![number.lanes[0].clone(); lanes]),
            given if given == lanes || lanes == 1 => Ok(number.lanes),
            given => Err(wrong_lanes(call, lanes, given).into()),
        }
    }

    fn operand_for(&mut self, operand: &Expr, scalar: Scalar, lanes: usize) -> Ran<Number> {
        let term = match lanes {
            1 => self.term_of(operand, scalar),
            _ => self.term_for(operand, Type::vector(scalar, lanes), lanes),
        };
        if scalar == Scalar::Pointer { self.pointer(&term, operand.span) } else { self.pattern(&term, operand.span) }
    }

    pub(super) fn construct(&mut self, ty: &Type, call: &Call) -> Ran<Term> {
        let (scalar, lanes) = match ty {
            Type::Struct(layout) => return self.construct_struct(layout, call),
            Type::Scalar(scalar) | Type::Vector(scalar, _) => (*scalar, ty.lanes()),
        };
        let shorter = call.before_rest().filter(|_| lanes > 1);
        if lanes == 1 || call.arguments.len() == 1 && shorter.is_none() {
            let [operand] = call.exactly()?;
            let number = self.operand_for(operand, scalar, lanes)?;
            return self.retype(&self.spread(number, lanes, call)?, scalar, Self::cast_part(scalar, false));
        }
        let parts = self.all_of(shorter.as_ref().unwrap_or(call).positional()?, |this, part| {
            let term = this.term_for(part, Some(Type::Scalar(scalar)), this.lanes);
            Ok(this.pattern(&term, part.span)?.lanes)
        })?;
        let mut parts = parts.concat();
        if shorter.is_some() && parts.len() < lanes {
            parts.resize(lanes, Node::count(0, call.span));
        }
        match parts {
            parts if parts.len() == lanes => self.retype(&parts, scalar, Self::cast_part(scalar, true)),
            parts => Err(wrong_lanes(call, lanes, parts.len()).into()),
        }
    }

    fn cast_part(scalar: Scalar, is_part: bool) -> impl Fn(&Self, &Node) -> Node {
        move |this, node| if is_part { this.rounded_part(node, scalar) } else { this.cast(node, scalar) }
    }

    fn construct_struct(&mut self, layout: &Arc<StructType>, call: &Call) -> Ran<Term> {
        let shorter = call.before_rest();
        let call = shorter.as_ref().unwrap_or(call);
        let mut given: Vec<Option<&Expr>> = vec![None; layout.fields.len()];
        for (position, Argument { name, value }) in call.arguments.iter().enumerate() {
            let position = match name {
                Some(name) => {
                    let named = field(layout, name)?.1;
                    layout.fields.iter().take_while(|other| other.name != named.name).count()
                }
                None => position,
            };
            let title = match given.get_mut(position) {
                Some(slot @ None) => {
                    *slot = Some(value);
                    continue;
                }
                Some(_) => format!("the field `{}` is given twice", layout.fields[position].name),
                None => format!("`{}` has only {}", layout.name, counted(layout.fields.len(), "field")),
            };
            return Err(Diagnostic::error(value.span, title)
                .help("give each field once; an array field takes a list")
                .into());
        }
        let fields = self.all_of(layout.fields.iter().zip(given), |this, (field, value)| {
            if value.is_none() && shorter.is_some() {
                let zero = Node::count(0, call.span).into();
                return this.scalars(&zero, &field.element, &field.dimensions, Purpose::Field, call.span);
            }
            let value = value.ok_or_else(|| {
                Diagnostic::error(call.span, format!("the field `{}` of `{}` is not given", field.name, layout.name))
                    .help("give every field, or end with `...` for zeros; in an expectation, `_` accepts anything")
            })?;
            this.field_scalars(field, value)
        })?;
        Ok(Term::Struct(layout.clone(), fields.concat()))
    }

    fn field_scalars(&mut self, field: &Field, value: &Expr) -> Ran<Vec<Node>> {
        let (streams, element) = (self.draws(), &field.element);
        let compile = |this: &mut Self| this.term_for(value, Some(element.clone()), element.lanes());
        let term = compile(self);
        if streams == self.draws() || field.dimensions.is_empty() || self.is_array(&term) {
            return self.scalars(&term, element, &field.dimensions, Purpose::Field, value.span);
        }
        // Each entry of a random array field is drawn afresh.
        let entries = Term::List((0..field.count()).map(|_| compile(self)).collect());
        self.scalars(&entries, element, &[field.count()], Purpose::Field, value.span)
    }

    pub(super) fn convert(&mut self, conversion: Conversion, call: &Call) -> Ran<Term> {
        let [operand] = call.exactly()?;
        let number = self.operand_for(operand, conversion.scalar, conversion.lanes)?;
        let lanes = self.spread(number, conversion.lanes, call)?;
        self.retype(&lanes, conversion.scalar, |this, node| this.convert_node(node, conversion))
    }

    /// `as_T`. An untyped operand has lanes as wide as the result's, unless one integer makes a small vector.
    pub(super) fn reinterpret(&mut self, scalar: Scalar, lanes: usize, call: &Call) -> Ran<Term> {
        let [operand] = call.exactly()?;
        let number = self.operand_for(operand, scalar.unsigned(), lanes)?;
        let number = self.number(&number.into(), operand.span)?;
        let size = scalar.size() * lanes.next_power_of_two();
        let of_size =
            |size, is_real| Scalar::ALL.into_iter().find(|other| other.size() == size && other.is_real() == is_real);
        let source = match (number.scalar, number.kind()) {
            (Some(source), _) => Some(source),
            (None, Kind::Real) => of_size(scalar.size(), true),
            (None, _) if number.lanes.len() == 1 => of_size(size, false).or(Some(scalar.unsigned())),
            (None, _) => Some(scalar.unsigned()),
        };
        let source = source.ok_or_else(|| needs_type(call.name, operand.span, "float"))?;
        let bits_of = |lane: &Node| match number.scalar {
            None if !source.is_real() => self.node(Op::FitBits(source), vec![lane.clone()], Kind::Integer, lane.span),
            None => self.to_bits(&self.cast(lane, source), source),
            Some(_) => self.to_bits(lane, source),
        };
        let bits = Number { lanes: number.lanes.iter().map(bits_of).collect(), scalar: None };
        let source_size = source.size() * bits.lanes.len().next_power_of_two();
        let parts = if source_size == size {
            (0..lanes).map(|lane| self.regroup(&bits.lanes, source, scalar, lane)).collect()
        } else if source.size() == scalar.size() {
            self.spread(bits, lanes, call)?
        } else {
            let from = type_name(source, bits.lanes.len());
            let title = format!("`{}` takes {}, and `{from}` has {source_size}", call.name, counted(size, "byte"));
            return Err(Diagnostic::error(call.span, title)
                .help("to keep the value instead, use a cast or `convert_...`")
                .into());
        };
        self.retype(&parts, scalar, |this, bits| this.with_bits(bits, scalar))
    }

    /// The low bits of the result are those of the value.
    pub(super) fn to_bits(&self, node: &Node, scalar: Scalar) -> Node {
        let Some(format) = scalar.format() else { return node.clone() };
        // Bits are never flushed.
        let node = match &node.op {
            Op::Input(..) => &node.operands[0],
            Op::Constant(atom, _) if node.accuracy == Accuracy::Exact => {
                &Node::constant(*atom, node.span).with(|parts| parts.poison = node.poison.clone())
            }
            _ => node,
        };
        match &node.op {
            Op::Load(bytes, _, watched) => {
                let load = Op::Load(bytes.clone(), scalar.unsigned(), watched.clone());
                Node::new(load, node.operands.clone(), Kind::Integer, node.span)
            }
            _ => self.node(Op::ToBits(format), vec![node.clone()], Kind::Integer, node.span),
        }
    }

    pub(super) fn with_bits(&self, bits: &Node, scalar: Scalar) -> Node {
        self.node(
            scalar.format().map_or(Op::Wrap(scalar), Op::FromBits),
            vec![bits.clone()],
            Kind::of(scalar),
            bits.span,
        )
    }

    /// The bits of one lane of another width, low lanes first. What comes from padding is `_`.
    fn regroup(&self, bits: &[Node], from: Scalar, to: Scalar, lane: usize) -> Node {
        let (first, span) = (lane * to.size() / from.size(), bits[0].span);
        let Some(parts) = bits.get(first..first + to.size().div_ceil(from.size())) else {
            return Node::leaf(Op::Any, Kind::Integer, span);
        };
        if to.size() <= from.size() {
            let shift = lane * to.size() % from.size() * 8;
            return if shift == 0 { parts[0].clone() } else { self.by(&parts[0], BinaryOp::ShiftRight, shift) };
        }
        parts.iter().rfold(Node::count(0, span), |high, part| {
            let high = self.by(&high, BinaryOp::ShiftLeft, from.size() * 8);
            self.arithmetic(BinaryOp::BitOr, &high, &self.cast(part, from.unsigned()), span)
        })
    }
}

fn is_of_format(node: &Node, scalar: Scalar) -> bool {
    match node.op {
        Op::Input(format, _) | Op::Round(format, _) | Op::FromBits(format) => format.scalar() == scalar,
        Op::Load(_, loaded, _) | Op::Earlier(_, loaded) | Op::RandomBits(_, loaded) => loaded == scalar,
        Op::Constant(atom @ Atom::Real(real), _) if real.is_nan() => {
            Atom::decode(scalar, atom.bits(scalar)).real().to_bits() == real.to_bits()
        }
        _ => false,
    }
}

fn wrong_lanes(call: &Call, lanes: usize, given: usize) -> Diagnostic {
    Diagnostic::error(call.span, format!("`{}` takes {lanes} lanes, and is given {given}", call.name))
        .help("give every lane, or one scalar for all of them")
}
