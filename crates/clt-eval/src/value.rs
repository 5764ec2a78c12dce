//! What an expression gives.

use std::sync::Arc;

use clt_syntax::Span;
use clt_value::{Array, POISON, Scalar, StructType, Type};

use crate::node::{Atom, Kind, Node};
use crate::{Host, describe};

/// Something of the host's: a handle, memory, a callback's record. Only the host knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object(pub usize);

#[derive(Clone, Debug)]
pub enum Value {
    /// Needs a device, or follows from a mistake that is already reported.
    Unknown,
    Null,
    Bool(bool),
    Text(Arc<str>),
    Type(Type),
    List(Arc<[Value]>),
    Array(Array),
    Object(Object),
    /// `address(base[n])`, with the offset in bytes.
    Address {
        base: Object,
        offset: u64,
    },
    Number(Number),
    Struct(Arc<StructType>, Arc<Vec<u8>>),
    /// Named values without a layout.
    Record(Arc<[(Arc<str>, Value)]>),
    /// A `cl_bool`.
    Flag(u32),
    /// Major and minor.
    Version(u8, u8),
    /// The end is excluded.
    Range(i128, i128),
    /// Such as `float[64]`.
    ArrayType(Type, Vec<usize>),
}

/// A scalar or a vector, typed or not.
#[derive(Clone, Debug)]
pub struct Number {
    /// All of one kind, unless some are patterns.
    pub(crate) lanes: Vec<Node>,
    pub(crate) scalar: Option<Scalar>,
}

impl Number {
    pub(crate) fn untyped(node: Node) -> Self {
        Self { lanes: vec![node], scalar: None }
    }

    pub(crate) fn typed(node: Node, scalar: Scalar) -> Self {
        Self { lanes: vec![node], scalar: Some(scalar) }
    }

    /// A scalar stands for every lane.
    pub(crate) fn lane(&self, lane: usize) -> &Node {
        &self.lanes[lane % self.lanes.len()]
    }

    pub(crate) fn kind(&self) -> Kind {
        self.lanes[0].kind
    }

    pub(crate) fn ty(&self) -> Option<Type> {
        Type::vector(self.scalar?, self.lanes.len())
    }
}

impl Value {
    pub fn integer(value: i128) -> Self {
        Self::Number(Number::untyped(Node::whole(value, Span::default())))
    }

    /// The value that `bytes` start with. They hold at least one of the type.
    pub fn decode(ty: &Type, bytes: &[u8]) -> Self {
        let scalar = match ty {
            Type::Struct(layout) => return Self::Struct(layout.clone(), Arc::new(bytes[..layout.size].to_vec())),
            Type::Scalar(scalar) | Type::Vector(scalar, _) => *scalar,
        };
        let lane = |bytes| Node::constant(Atom::decode(scalar, scalar.read_bits(bytes)), Span::default());
        let lanes = bytes.chunks(scalar.size()).take(ty.lanes()).map(lane).collect();
        Self::Number(Number { lanes, scalar: Some(scalar) })
    }

    /// One element or, with dimensions, an array, from the start of `bytes`.
    pub fn array_field(element: &Type, dimensions: &[usize], bytes: &[u8]) -> Self {
        if dimensions.is_empty() {
            return Self::decode(element, bytes);
        }
        let bytes = Arc::new(bytes[..element.size() * dimensions.iter().product::<usize>()].to_vec());
        Self::Array(Array { element: element.clone(), dimensions: dimensions.to_vec(), bytes })
    }

    pub fn record(fields: Vec<(Arc<str>, Value)>) -> Self {
        Self::Record(fields.into())
    }

    pub fn flag(value: u32) -> Self {
        Self::Flag(value)
    }

    pub fn version(major: u8, minor: u8) -> Self {
        Self::Version(major, minor)
    }

    /// A scalar integer or a flag.
    pub fn as_integer(&self) -> Option<i128> {
        match self {
            Self::Flag(flag) => Some((*flag).into()),
            Self::Number(number) if number.lanes.len() == 1 => number.lanes[0].integer()?.try_into().ok(),
            _ => None,
        }
    }

    /// Whether this is a real as it was written, which takes the type of what it is compared with.
    pub fn is_real_literal(&self) -> bool {
        matches!(self, Self::Number(number) if matches!(&number.lanes[..], [only] if only.literal().is_some()))
    }

    /// The type and bytes of a typed scalar, vector or struct. Padding holds poison.
    pub fn typed_bytes(&self) -> Option<(Type, Vec<u8>)> {
        match self {
            Self::Flag(flag) => Some((Type::Scalar(Scalar::UInt), flag.to_ne_bytes().into())),
            Self::Struct(layout, bytes) => Some((Type::Struct(layout.clone()), bytes.to_vec())),
            Self::Number(number) => {
                let (ty, scalar) = (number.ty()?, number.scalar?);
                let mut bytes = vec![POISON; ty.size()];
                for (lane, room) in number.lanes.iter().zip(bytes.chunks_mut(scalar.size())) {
                    scalar.write_bits(lane.atom()?.bits(scalar), room);
                }
                Some((ty, bytes))
            }
            _ => None,
        }
    }

    /// The bytes of a type such as `float[64]` or `int`.
    pub fn array_type_size(&self) -> Option<usize> {
        match self {
            Self::Type(ty) => Some(ty.size()),
            Self::ArrayType(ty, dimensions) => dimensions.iter().try_fold(ty.size(), |size, &n| size.checked_mul(n)),
            _ => None,
        }
    }

    /// The entries of a list, or of an array's outermost dimension.
    pub fn elements(&self) -> Option<Vec<Value>> {
        match self {
            Self::List(items) => Some(items.to_vec()),
            Self::Array(array) => Some(array_entries(array).collect()),
            _ => None,
        }
    }

    /// A few words, for messages.
    pub fn describe(&self, host: &dyn Host) -> String {
        describe::value(self, host)
    }
}

pub(crate) fn array_entries(array: &Array) -> impl ExactSizeIterator<Item = Value> {
    let (length, inner) = array.dimensions.split_first().map_or((1, &[][..]), |(length, inner)| (*length, inner));
    let stride = array.element.size() * inner.iter().product::<usize>();
    (0..length).map(move |entry| Value::array_field(&array.element, inner, &array.bytes[entry * stride..]))
}
