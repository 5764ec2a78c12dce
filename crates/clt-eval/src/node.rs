//! The compiled form of a number. Vectors and structs are taken apart while compiling, so a node is one scalar.

use std::ops::Deref;
use std::sync::Arc;

use clt_syntax::Span;
use clt_syntax::ast::{BinaryOp, Expr};
use clt_value::{Conversion, Format, GeometricFunction, IntegerFunction, Random, RealFunction, Rounding, Scalar};
use ethnum::I256;

use crate::Stop;
use crate::accuracy::{Accuracy, Folding, accuracy, exponents};
use crate::pixel::PixelLane;
use crate::poison::{Reads, Watched};
use crate::recurrence::Recurrence;

/// The variables that nodes read, by number. `i`, `j` and `k` come first.
pub(crate) mod slot {
    pub const INDEX_NAMES: [&str; 3] = ["i", "j", "k"];
    /// The element's number in the whole array.
    pub const FLAT: usize = 3;
    /// The element's number in the window.
    pub const POSITION: usize = 4;
    pub const FIRST_COMPREHENSION: usize = 5;
    /// Never bound: it marks the nodes that read the array that is being made.
    pub const EARLIER: usize = 63;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Bool,
    Integer,
    Real,
}

impl Kind {
    pub fn of(scalar: Scalar) -> Self {
        if scalar.is_real() { Self::Real } else { Self::Integer }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Atom {
    Bool(bool),
    Integer(I256),
    Real(f64),
}

impl Atom {
    pub fn decode(scalar: Scalar, bits: u64) -> Self {
        match scalar.format() {
            Some(format) => Self::Real(format.decode(bits)),
            None => Self::Integer(scalar.wrap(bits.into())),
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Bool(_) => Kind::Bool,
            Self::Integer(_) => Kind::Integer,
            Self::Real(_) => Kind::Real,
        }
    }

    pub fn integer(self) -> I256 {
        match self {
            Self::Bool(truth) => truth.into(),
            Self::Integer(integer) => integer,
            Self::Real(real) => (real as i128).into(),
        }
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Real(real) => real,
            other => Format::Double.round_integer(other.integer(), Rounding::Nearest),
        }
    }

    /// The operand of an `If` or `Pick` that this selects.
    pub fn branch(self) -> usize {
        match self {
            Self::Bool(truth) => 2 - usize::from(truth),
            index => 1 + index.integer().as_usize(),
        }
    }

    pub fn bits(self, scalar: Scalar) -> u64 {
        match scalar.format() {
            Some(format) => format.encode(self.real()),
            None => self.integer().as_u64() & (u64::MAX >> (64 - scalar.bits())),
        }
    }
}

/// Where a constant came from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Given,
    /// The text of a real literal, without its sign.
    Literal(Arc<str>),
    /// Kept for a second look, with the wide reference or with flushed inputs.
    Folded(Arc<Folding>),
    /// A stored real that may be this far from what its formula truly gives.
    Spoiled(f64),
    /// The spec's own `poison`, in some type.
    Poison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reduction {
    Sum,
    Min,
    Max,
    All,
    Any,
}

#[derive(Clone)]
pub(crate) enum Op {
    Constant(Atom, Origin),
    Variable(usize),
    /// Needs a device.
    Unknown,
    /// Raised only if a row gets here.
    Fault(Stop),
    /// Operand: the offset in bytes. Without bytes, only the offset is checked.
    Load(Option<Arc<Vec<u8>>>, Scalar, Option<Arc<Watched>>),
    /// Operands: an offset in the array that is being made, and the number of the element that reads there.
    Earlier(Arc<Recurrence>, Scalar),
    /// A value that a device may flush to zero, with the group that it is flushed with.
    Input(Format, u8),
    /// Operands: an index into this array, and the length.
    Index(Expr),
    /// Operands: the start and end of a slice of this array, and the length. Gives the start.
    Slice(Expr),
    Negate,
    Not,
    Arithmetic(BinaryOp),
    Compare(BinaryOp),
    /// Operands: the condition and two lazy branches.
    If,
    /// Operands: a valid index and lazy branches.
    Pick,
    /// A boolean as 0 or 1.
    Count,
    ToReal,
    Round(Format, Rounding),
    Wrap(Scalar),
    ToInteger(Conversion),
    /// The same value, which must be whole and fit the type.
    Fit(Scalar),
    /// The same integer, which must fit the bits of this type, signed or not.
    FitBits(Scalar),
    ToBits(Format),
    FromBits(Format),
    Real(&'static RealFunction, Format),
    Integer(&'static IntegerFunction, Option<Scalar>),
    /// Operands: every lane of each argument. Gives one lane of the result.
    Geometric(&'static GeometricFunction, usize),
    /// Operands: the coordinates.
    Pixel(PixelLane),
    /// Operands: start, end, and the value for each turn of this slot.
    Reduce(Reduction, usize),
    /// Operand: the position.
    RandomBits(Random, Scalar),
    /// Operands: the position and the bounds.
    RandomInteger(Random),
    RandomReal(Random, Format),
    /// Operands: the position, the mean and the deviation.
    RandomNormal(Random, Format),
    Any,
    Poison,
    OneOf,
}

/// The costliest reduction in a node: its turns, and the variables that make it run again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub turns: u64,
    pub uses: u64,
}

#[derive(Clone)]
pub(crate) struct Parts {
    pub op: Op,
    pub operands: Vec<Node>,
    pub kind: Kind,
    pub span: Span,
    /// One bit for each slot that is read.
    pub uses: u64,
    /// Holds `_`, `poison` or `one_of`, so it has no value of its own.
    pub is_pattern: bool,
    /// Reals take part, so a second look may change it.
    pub has_reals: bool,
    /// If a double holds it exactly, the most significant bits that it has.
    pub digits: Option<u32>,
    /// If it can neither overflow nor underflow, the largest magnitude of its exponent.
    pub exponents: Option<u32>,
    pub accuracy: Accuracy,
    /// For what was folded, the poison that went into it.
    pub poison: Option<Arc<Reads>>,
    pub work: Work,
    /// Holds a reduction, also in a branch.
    pub has_reduction: bool,
    /// An integer division that feeds it.
    pub truncation: Option<Span>,
    /// For a lane or field of a constructor, the value before it was rounded.
    pub unrounded: Option<Node>,
}

#[derive(Clone)]
pub(crate) struct Node(Arc<Parts>);

impl Deref for Node {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.atom() {
            Some(atom) => atom.fmt(out),
            None => self.kind.fmt(out),
        }
    }
}

impl Node {
    pub fn new(op: Op, operands: Vec<Node>, kind: Kind, span: Span) -> Self {
        let mut uses = operands.iter().fold(0, |uses, operand| uses | operand.uses);
        let certain = if matches!(op, Op::If | Op::Pick) { &operands[..1] } else { &operands };
        let mut work = certain.iter().map(|operand| operand.work).max_by_key(|work| work.turns).unwrap_or_default();
        match op {
            Op::Variable(slot) => uses = 1 << slot,
            Op::Earlier(..) => uses |= 1 << slot::EARLIER,
            Op::Reduce(_, slot) => {
                uses = operands[0].uses | operands[1].uses | (operands[2].uses & !(1 << slot));
                if let (Some(start), Some(end)) = (operands[0].integer(), operands[1].integer()) {
                    let turns = u64::try_from(end.saturating_sub(start).max(I256::ZERO)).unwrap_or(u64::MAX);
                    let each = if work.uses & (1 << slot) != 0 { work.turns.max(1) } else { 1 };
                    work = Work { turns: turns.saturating_mul(each), uses };
                }
            }
            _ => {}
        }
        let truncation = match op {
            Op::Arithmetic(BinaryOp::Divide) if kind == Kind::Integer => Some(span),
            Op::Arithmetic(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
            | Op::Negate
            | Op::ToReal
            | Op::Real(..) => operands.iter().find_map(|operand| operand.truncation),
            _ => None,
        };
        let (digits, exponents) = (digits(&op, &operands), exponents(&op, &operands, kind));
        Self(Arc::new(Parts {
            is_pattern: matches!(op, Op::Any | Op::Poison | Op::OneOf) || operands.iter().any(|node| node.is_pattern),
            has_reals: kind == Kind::Real || operands.iter().any(|operand| operand.has_reals),
            has_reduction: matches!(op, Op::Reduce(..)) || operands.iter().any(|operand| operand.has_reduction),
            accuracy: accuracy(&op, &operands, kind, digits.is_some() && exponents.is_some()),
            digits,
            exponents,
            poison: None,
            unrounded: None,
            op,
            operands,
            kind,
            span,
            uses,
            work,
            truncation,
        }))
    }

    pub fn leaf(op: Op, kind: Kind, span: Span) -> Self {
        Self::new(op, Vec::new(), kind, span)
    }

    pub fn constant(atom: Atom, span: Span) -> Self {
        Self::leaf(Op::Constant(atom, Origin::Given), atom.kind(), span)
    }

    pub fn whole(value: impl Into<I256>, span: Span) -> Self {
        Self::constant(Atom::Integer(value.into()), span)
    }

    pub fn count(value: usize, span: Span) -> Self {
        Self::whole(value as u64, span)
    }

    pub fn truth(value: bool, span: Span) -> Self {
        Self::constant(Atom::Bool(value), span)
    }

    /// The constant that this node comes to.
    pub fn folded(&self, atom: Atom) -> Self {
        let origin = if self.has_reals { Origin::Folded(Arc::new(Folding::of(self.clone()))) } else { Origin::Given };
        let is_exact = self.digits.is_some() || self.kind != Kind::Real;
        let divides_evenly = matches!(self.op, Op::Arithmetic(BinaryOp::Divide))
            && matches!((self.operands[0].integer(), self.operands[1].integer()), (Some(a), Some(b)) if a % b == 0);
        Self::leaf(Op::Constant(atom, origin), self.kind, self.span).with(|parts| {
            parts.has_reals = self.has_reals;
            parts.digits = parts.digits.filter(|_| is_exact);
            parts.truncation = self.truncation.filter(|_| !divides_evenly);
        })
    }

    pub fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    pub fn atom(&self) -> Option<Atom> {
        match self.op {
            Op::Constant(atom, _) => Some(atom),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<I256> {
        self.atom().filter(|_| self.kind == Kind::Integer).map(Atom::integer)
    }

    pub fn size(&self) -> Option<usize> {
        self.integer().and_then(|integer| usize::try_from(integer).ok())
    }

    pub fn literal(&self) -> Option<(f64, &Arc<str>)> {
        match &self.op {
            Op::Constant(Atom::Real(value), Origin::Literal(text)) => Some((*value, text)),
            _ => None,
        }
    }

    /// An identity for a node that several others read, so that it is evaluated once.
    pub fn shared(&self) -> Option<usize> {
        (Arc::strong_count(&self.0) > 1).then(|| Arc::as_ptr(&self.0).addr())
    }

    /// The same value, for a use that does not depend on whether anything was written there.
    pub fn unwatched(&self) -> Self {
        let read = match self.op {
            Op::Constant(atom, _) if self.poison.is_some() => return Self::constant(atom, self.span),
            Op::Input(..) => 0,
            Op::If | Op::Pick => 1,
            _ => self.operands.len(),
        };
        self.clone().with(|parts| {
            parts.operands[read..].iter_mut().for_each(|operand| *operand = operand.unwatched());
            if let Op::Load(_, _, watched) = &mut parts.op {
                *watched = None;
            }
        })
    }

    /// Whether its value in double rounds to `format` as the true value does.
    pub fn rounds_truly(&self, format: Format) -> bool {
        // Rounding twice is harmless for one basic operation on operands of the format's own precision.
        let is_basic = match &self.op {
            Op::If | Op::Pick => return self.operands[1..].iter().all(|branch| branch.rounds_truly(format)),
            Op::Constant(_, Origin::Folded(folding)) => return folding.node.rounds_truly(format),
            Op::Arithmetic(_) => true,
            Op::Real(function, _) => RealFunction::find("sqrt").is_some_and(|sqrt| std::ptr::eq(sqrt, *function)),
            _ => false,
        };
        let is_narrow = |operand: &Node| operand.digits.is_some_and(|digits| digits <= precision(format));
        self.digits.is_some() || (is_basic && self.operands.iter().all(is_narrow))
    }
}

fn precision(format: Format) -> u32 {
    match format {
        Format::Half => 11,
        Format::Float => f32::MANTISSA_DIGITS,
        Format::Double => f64::MANTISSA_DIGITS,
    }
}

fn digits(op: &Op, operands: &[Node]) -> Option<u32> {
    let digits = match op {
        Op::Constant(Atom::Real(real), _) => 53 - (real.to_bits() | 1 << 52).trailing_zeros(),
        Op::Constant(atom, _) => {
            let magnitude = atom.integer().unsigned_abs();
            256u32.saturating_sub(magnitude.leading_zeros() + magnitude.trailing_zeros()).max(1)
        }
        Op::Variable(_) => 40,
        Op::Count => 1,
        Op::Load(_, scalar, _) | Op::Wrap(scalar) | Op::RandomBits(_, scalar) => {
            scalar.format().map_or(scalar.bits(), precision)
        }
        Op::Round(format, _) | Op::FromBits(format) | Op::RandomReal(_, format) | Op::RandomNormal(_, format) => {
            precision(*format)
        }
        Op::Input(..) | Op::Negate | Op::ToReal => operands[0].digits?,
        Op::Arithmetic(BinaryOp::Multiply) => match (operands[0].digits?, operands[1].digits?) {
            (1, digits) | (digits, 1) => digits,
            (left, right) => left + right,
        },
        _ => return None,
    };
    (digits <= f64::MANTISSA_DIGITS).then_some(digits)
}
