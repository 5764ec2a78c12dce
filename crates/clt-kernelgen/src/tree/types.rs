//! The types of a generated kernel. A value of any of them is the list of its scalars' bits.

use std::fmt;
use std::sync::Arc;

use clt_value::Scalar;

/// A scalar, which has one lane, or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Number {
    pub const INT: Self = Self::one(Scalar::Int);
    pub const UINT: Self = Self::one(Scalar::UInt);

    pub const fn one(scalar: Scalar) -> Self {
        Self { scalar, lanes: 1 }
    }

    pub fn of(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn with_lanes(self, lanes: usize) -> Self {
        Self { lanes, ..self }
    }

    pub fn signed(self) -> Self {
        self.of(self.scalar.signed())
    }

    pub fn unsigned(self) -> Self {
        self.of(self.scalar.unsigned())
    }

    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn is_real(self) -> bool {
        self.scalar.is_real()
    }

    pub fn size(self) -> usize {
        self.scalar.size() * self.lanes.next_power_of_two()
    }

    /// After C's integer promotions, which leave vectors alone.
    pub fn promoted(self) -> Self {
        if self.is_vector() || self.is_real() || self.scalar.size() >= 4 { self } else { Self::INT }
    }

    /// After the usual arithmetic conversions.
    pub fn common(self, other: Self) -> Self {
        let rank = |it: &Self| (it.lanes, it.is_real(), it.scalar.size(), !it.scalar.is_signed_integer());
        std::cmp::max_by_key(self.promoted(), other.promoted(), rank)
    }

    /// What comparing two of these gives.
    pub fn truth(self) -> Self {
        if self.is_vector() { self.signed() } else { Self::INT }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.scalar.name())?;
        if self.is_vector() { write!(out, "{}", self.lanes) } else { Ok(()) }
    }
}

/// The integer that these bits stand for.
pub fn integer(scalar: Scalar, bits: u64) -> i128 {
    let spare = 64 - scalar.bits();
    if scalar.is_signed_integer() { ((bits << spare).cast_signed() >> spare).into() } else { bits.into() }
}

/// The low bits of an integer.
pub fn wrapped(scalar: Scalar, value: i128) -> u64 {
    value as u64 & u64::MAX >> (64 - scalar.bits())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Private,
    Local,
    Global,
    Constant,
    Generic,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Number(Number),
    Array(Arc<Type>, usize),
    Record(Arc<Record>),
    Pointer(Space, Arc<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// Tells records apart. Those of its fields are lower.
    pub number: usize,
    pub layout: Layout,
    pub fields: Vec<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Struct,
    Packed,
    /// All members have one size and no padding, and the first holds integers. Its value is that of the first.
    Union,
}

impl Record {
    pub fn offset(&self, field: usize) -> usize {
        let place = |end: usize, next: &Type| match self.layout {
            Layout::Struct => end.next_multiple_of(next.alignment()),
            Layout::Packed => end,
            Layout::Union => 0,
        };
        place(self.fields[..field].iter().fold(0, |end, it| place(end, it) + it.size()), &self.fields[field])
    }

    /// The fields that make up its value.
    pub fn stored_fields(&self) -> &[Type] {
        if self.layout == Layout::Union { &self.fields[..1] } else { &self.fields }
    }
}

impl From<Number> for Type {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Type {
    pub fn array(self, length: usize) -> Self {
        Self::Array(self.into(), length)
    }

    pub fn pointer(self, space: Space) -> Self {
        Self::Pointer(space, self.into())
    }

    pub fn number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// What indexing it gives.
    pub fn element(&self) -> Option<&Self> {
        if let Self::Array(element, _) | Self::Pointer(_, element) = self { Some(element) } else { None }
    }

    pub fn length(&self) -> Option<usize> {
        if let Self::Array(_, length) = self { Some(*length) } else { None }
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self, Self::Pointer(..))
    }

    pub fn is_union(&self) -> bool {
        matches!(self, Self::Record(record) if record.layout == Layout::Union)
    }

    /// The elements or fields that make up the value of an array or a record.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Array(element, length) => vec![element; *length],
            Self::Record(record) => record.stored_fields().iter().collect(),
            Self::Number(_) | Self::Pointer(..) => Vec::new(),
        }
    }

    /// A pointer's size is the interpreter's own: no kernel can observe it.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(number) => number.size(),
            Self::Array(element, length) => element.size() * length,
            Self::Pointer(..) => 8,
            Self::Record(record) => {
                let last = record.fields.len() - 1;
                (record.offset(last) + record.fields[last].size()).next_multiple_of(self.alignment())
            }
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Self::Array(element, _) => element.alignment(),
            Self::Record(record) if record.layout == Layout::Packed => 1,
            Self::Record(record) => record.fields.iter().map(Self::alignment).max().unwrap_or(1),
            _ => self.size(),
        }
    }

    /// The offset and type of each scalar of its value.
    pub fn leaves(&self) -> Vec<(usize, Scalar)> {
        let moved = |part: &Self, by: usize| part.leaves().into_iter().map(move |(at, scalar)| (at + by, scalar));
        match self {
            Self::Number(it) => (0..it.lanes).map(|lane| (lane * it.scalar.size(), it.scalar)).collect(),
            Self::Pointer(..) => vec![(0, Scalar::Pointer)],
            Self::Array(element, length) => (0..*length).flat_map(|at| moved(element, at * element.size())).collect(),
            Self::Record(record) => {
                record.stored_fields().iter().enumerate().flat_map(|(at, it)| moved(it, record.offset(at))).collect()
            }
        }
    }

    /// Visits itself and the types that it is made from.
    pub fn each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Number(_) => {}
            Self::Array(element, _) | Self::Pointer(_, element) => element.each_part(visit),
            Self::Record(record) => record.fields.iter().for_each(|field| field.each_part(visit)),
        }
    }

    pub fn has_part(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.each_part(&mut |part| found |= test(part));
        found
    }

    /// Whether each of its bytes belongs to an integer, so that any may be read or written alone.
    pub fn is_plain_bytes(&self) -> bool {
        let leaves = self.leaves().into_iter().map(|(_, scalar)| scalar);
        leaves.filter(|&it| !it.is_real() && it != Scalar::Pointer).map(Scalar::size).sum::<usize>() == self.size()
    }

    /// Whether a spec can declare a buffer of it. It declares a union as the first member, so none may be in a struct.
    pub fn suits_host(&self) -> bool {
        match self {
            Self::Array(element, _) => element.suits_host(),
            _ => self.is_union() || !self.has_part(|part| part.is_pointer() || part.is_union()),
        }
    }
}
