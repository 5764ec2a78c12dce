//! What is known before evaluation about how near a node's value in double is to the true one.

use std::sync::OnceLock;

use clt_syntax::ast::BinaryOp;
use clt_value::{Behaviour, Estimate, Format, Rounding, Wide};

use crate::node::{Atom, Kind, Node, Op, Origin, Reduction};

/// Values within 2 to this power and its inverse are normal doubles.
const SAFE_EXPONENT: u32 = 1000;
/// A literal of more bits than this was rounded when it was read.
const SHORT_DIGITS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Accuracy {
    /// Also every integer and boolean: where a real decides one, its error is looked at there and then.
    Exact,
    /// One operation on exact operands, so within an ulp.
    Rounded,
    /// Errors may grow, so a verdict needs a bound on them.
    Compound,
}

/// What a constant was folded from, for a second look. Every element may need that, so it is taken once.
#[derive(Debug)]
pub(crate) struct Folding {
    pub node: Node,
    pub in_double: OnceLock<Estimate<f64>>,
    pub wide: OnceLock<Estimate<Wide>>,
}

impl Folding {
    pub fn of(node: Node) -> Self {
        Self { node, in_double: OnceLock::new(), wide: OnceLock::new() }
    }
}

fn worst(nodes: &[Node]) -> Accuracy {
    nodes.iter().map(|node| node.accuracy).max().unwrap_or(Accuracy::Exact)
}

/// The worst among the operands of a comparison, a cast to an integer or a function such as `floor`.
///
/// The double 0.7 is not what was written, and its product with 10 is just below 7. Rounding that product loses no
/// more than reading the literal did, so it is taken as it is rounded.
pub(crate) fn worst_to_decide(nodes: &[Node]) -> Accuracy {
    fn is_scaled_by_literal(node: &Node) -> bool {
        let is_long_literal = |operand: &Node| operand.literal().is_some() && operand.digits > Some(SHORT_DIGITS);
        match &node.op {
            Op::Constant(_, Origin::Folded(folding)) => is_scaled_by_literal(&folding.node),
            Op::Arithmetic(BinaryOp::Multiply | BinaryOp::Divide) => node.operands.iter().any(is_long_literal),
            _ => false,
        }
    }
    let counts = |node: &&Node| !(node.accuracy == Accuracy::Rounded && is_scaled_by_literal(node));
    nodes.iter().filter(counts).map(|node| node.accuracy).max().unwrap_or(Accuracy::Exact)
}

/// `is_held` says that a double has room for every digit of the result, and for its exponent.
pub(crate) fn accuracy(op: &Op, operands: &[Node], kind: Kind, is_held: bool) -> Accuracy {
    let worst = worst(operands);
    match op {
        _ if kind != Kind::Real => Accuracy::Exact,
        Op::Constant(_, Origin::Folded(folding)) => folding.node.accuracy,
        Op::Constant(_, Origin::Spoiled(_)) => Accuracy::Compound,
        Op::RandomReal(..) | Op::RandomNormal(..) | Op::Pixel(_) => Accuracy::Exact,
        Op::Negate | Op::Input(..) | Op::If | Op::Pick | Op::Reduce(Reduction::Min | Reduction::Max, _) => worst,
        Op::Round(format, Rounding::Nearest) if worst == Accuracy::Rounded && operands[0].rounds_truly(*format) => {
            Accuracy::Exact
        }
        Op::Real(function, _)
            if function.behaviour == Behaviour::Steps && worst_to_decide(operands) == Accuracy::Exact =>
        {
            Accuracy::Exact
        }
        _ if worst != Accuracy::Exact => Accuracy::Compound,
        Op::Reduce(..) => Accuracy::Compound,
        Op::Real(function, _) if function.behaviour.is_formula() => Accuracy::Compound,
        Op::Geometric(function, _) if function.sums_products() => Accuracy::Compound,
        Op::Real(function, _) if function.behaviour.is_exact() => Accuracy::Exact,
        Op::Arithmetic(BinaryOp::Remainder) => Accuracy::Exact,
        Op::Arithmetic(_) | Op::ToReal if !is_held => Accuracy::Rounded,
        Op::Real(..) | Op::Geometric(..) => Accuracy::Rounded,
        _ => Accuracy::Exact,
    }
}

/// A bound on the exponent of a value whose digits a double holds, if that keeps it from overflow and underflow.
pub(crate) fn exponents(op: &Op, operands: &[Node], kind: Kind) -> Option<u32> {
    let of_format = |format: Format| (format.max_exponent() + format.fraction_bits()).unsigned_abs();
    let bound = match op {
        _ if kind != Kind::Real => 256,
        Op::Constant(Atom::Real(real), _) if *real == 0.0 || !real.is_finite() => 0,
        Op::Constant(Atom::Real(real), _) => ((real.abs().to_bits() >> 52) as u32).abs_diff(1023) + 1,
        Op::Load(_, scalar, _) | Op::RandomBits(_, scalar) => of_format(scalar.format()?),
        Op::Round(format, _) | Op::FromBits(format) | Op::RandomReal(_, format) | Op::RandomNormal(_, format) => {
            of_format(*format)
        }
        Op::Input(..) | Op::Negate | Op::ToReal => operands[0].exponents?,
        Op::Arithmetic(BinaryOp::Multiply) => operands[0].exponents? + operands[1].exponents?,
        _ => return None,
    };
    (bound <= SAFE_EXPONENT).then_some(bound)
}
