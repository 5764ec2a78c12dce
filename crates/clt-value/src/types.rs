//! OpenCL C's data types and their layout.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
    /// A host or SVM address.
    Pointer,
}

impl Scalar {
    pub const SIZE_T: Self = if usize::BITS == 64 { Self::ULong } else { Self::UInt };

    pub fn name(self) -> &'static str {
        match self {
            Self::Char => "char",
            Self::UChar => "uchar",
            Self::Short => "short",
            Self::UShort => "ushort",
            Self::Int => "int",
            Self::UInt => "uint",
            Self::Long => "long",
            Self::ULong => "ulong",
            Self::Half => "half",
            Self::Float => "float",
            Self::Double => "double",
            Self::Pointer => "pointer",
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Char | Self::UChar => 1,
            Self::Short | Self::UShort | Self::Half => 2,
            Self::Int | Self::UInt | Self::Float => 4,
            Self::Long | Self::ULong | Self::Double => 8,
            Self::Pointer => size_of::<usize>(),
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Self::Char | Self::Short | Self::Int | Self::Long)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Scalar(Scalar),
    /// 2, 3, 4, 8 or 16 lanes.
    Vector(Scalar, u8),
    Struct(Arc<StructType>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct StructType {
    pub name: String,
    pub fields: Vec<Field>,
    pub size: usize,
    pub alignment: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub element: Type,
    /// Empty unless the field is an array.
    pub dimensions: Vec<usize>,
    pub offset: usize,
}

impl Type {
    /// Padding included: a 3-vector takes the room of 4.
    pub fn size(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.size(),
            Self::Vector(scalar, lanes) => scalar.size() * usize::from(*lanes).next_power_of_two(),
            Self::Struct(layout) => layout.size,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => out.write_str(scalar.name()),
            Self::Vector(scalar, lanes) => write!(out, "{}{lanes}", scalar.name()),
            Self::Struct(layout) => out.write_str(&layout.name),
        }
    }
}
