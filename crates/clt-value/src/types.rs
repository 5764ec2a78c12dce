//! OpenCL C's data types and their layout.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use ethnum::I256;

use crate::{Error, Format, limits};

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
    pub const ALL: [Self; 12] = [
        Self::Char,
        Self::UChar,
        Self::Short,
        Self::UShort,
        Self::Int,
        Self::UInt,
        Self::Long,
        Self::ULong,
        Self::Half,
        Self::Float,
        Self::Double,
        Self::Pointer,
    ];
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

    #[inline]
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

    #[inline]
    pub fn bits(self) -> u32 {
        self.size() as u32 * 8
    }

    pub fn format(self) -> Option<Format> {
        match self {
            Self::Half => Some(Format::Half),
            Self::Float => Some(Format::Float),
            Self::Double => Some(Format::Double),
            _ => None,
        }
    }

    /// The lowest and highest value, unless the type is real.
    #[inline]
    pub fn integer_range(self) -> Option<(i128, i128)> {
        let count = 1 << self.bits();
        let lowest = if self.is_signed_integer() { -count / 2 } else { 0 };
        (!self.is_real()).then_some((lowest, lowest + count - 1))
    }

    /// The signed integer type of the same size.
    pub fn signed(self) -> Self {
        [Self::Char, Self::Short, Self::Int, Self::Long][self.size().ilog2() as usize]
    }

    /// The unsigned integer type of the same size.
    pub fn unsigned(self) -> Self {
        [Self::UChar, Self::UShort, Self::UInt, Self::ULong][self.size().ilog2() as usize]
    }

    /// Keeps the low bits, as a C cast does. A real type gives its bits, unsigned.
    #[inline]
    pub fn wrap(self, value: I256) -> I256 {
        let spare = 64 - self.bits();
        let top = value.as_u64() << spare;
        if self.is_signed_integer() { I256::from(top.cast_signed() >> spare) } else { I256::from(top >> spare) }
    }

    /// The nearest value of an integer type.
    #[inline]
    pub(crate) fn saturate(self, value: I256) -> I256 {
        self.integer_range().map_or(value, |(lowest, highest)| value.clamp(lowest.into(), highest.into()))
    }

    /// The bits of the scalar that `bytes` start with, extended with zeros.
    #[inline]
    pub fn read_bits(self, bytes: &[u8]) -> u64 {
        match self.size() {
            1 => bytes[0].into(),
            2 => bytemuck::pod_read_unaligned::<u16>(&bytes[..2]).into(),
            4 => bytemuck::pod_read_unaligned::<u32>(&bytes[..4]).into(),
            _ => bytemuck::pod_read_unaligned(&bytes[..8]),
        }
    }

    /// Puts the low bits at the start of `bytes`.
    #[inline]
    pub fn write_bits(self, bits: u64, bytes: &mut [u8]) {
        match self.size() {
            1 => bytes[0] = bits as u8,
            2 => bytes[..2].copy_from_slice(&(bits as u16).to_ne_bytes()),
            4 => bytes[..4].copy_from_slice(&(bits as u32).to_ne_bytes()),
            _ => bytes[..8].copy_from_slice(&bits.to_ne_bytes()),
        }
    }

    fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scalar| scalar.name() == name)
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

/// One scalar inside a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub scalar: Scalar,
    pub offset: usize,
    /// What follows an element's name to reach it, such as `.b[1].s2`. Empty for a scalar type.
    pub path: String,
}

impl StructType {
    /// Lays out fields, each a name, a type and its array dimensions, as OpenCL C does.
    pub fn new(name: impl Into<String>, packed: bool, fields: Vec<(String, Type, Vec<usize>)>) -> Result<Self, Error> {
        let name = name.into();
        if fields.is_empty() {
            return Err(Error(format!("`{name}` has no fields; give it at least one")));
        }
        let mut names = HashSet::new();
        if let Some((repeated, ..)) = fields.iter().find(|(field, ..)| !names.insert(field)) {
            return Err(Error(format!("`{name}` has two fields called `{repeated}`; rename one")));
        }
        let mut layout = Self { name, fields: Vec::new(), size: 0, alignment: 1 };
        for (name, element, dimensions) in fields {
            if dimensions.contains(&0) {
                return Err(Error(format!("the field `{name}` has no elements; give it at least one")));
            }
            let alignment = if packed { 1 } else { element.alignment() };
            let offset = layout.size.next_multiple_of(alignment);
            let end = element.array_size(&dimensions).and_then(|size| size.checked_add(offset));
            layout.size = end.filter(|&end| end <= limits::STRUCT_BYTES).ok_or_else(|| {
                Error(format!(
                    "`{}` is larger than the limit of {} bytes for a struct",
                    layout.name,
                    limits::STRUCT_BYTES
                ))
            })?;
            layout.alignment = layout.alignment.max(alignment);
            layout.fields.push(Field { name, element, dimensions, offset });
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        Ok(layout)
    }
}

impl Field {
    /// The number of elements: 1 unless the field is an array.
    pub fn count(&self) -> usize {
        self.dimensions.iter().product()
    }

    /// `[1][2]` for the element at a flat position.
    fn subscripts(&self, position: usize) -> String {
        let mut stride = self.count();
        let subscript = |length: &usize| {
            stride /= length;
            format!("[{}]", position / stride % length)
        };
        self.dimensions.iter().map(subscript).collect()
    }
}

impl Type {
    /// A scalar or vector type by its OpenCL C name, or `pointer`. Types of an address's size are the host's.
    pub fn parse(name: &str) -> Option<Self> {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        match (stem, &name[stem.len()..]) {
            ("size_t" | "uintptr_t", "") => Some(Self::Scalar(Scalar::SIZE_T)),
            ("ptrdiff_t" | "intptr_t", "") => Some(Self::Scalar(Scalar::SIZE_T.signed())),
            (_, "") => Scalar::parse(stem).map(Self::Scalar),
            (_, lanes @ ("2" | "3" | "4" | "8" | "16")) => Self::vector(Scalar::parse(stem)?, lanes.parse().ok()?),
            _ => None,
        }
    }

    /// One lane gives the scalar itself. `None` where OpenCL C has no such vector.
    pub fn vector(scalar: Scalar, lanes: usize) -> Option<Self> {
        match lanes {
            1 => Some(Self::Scalar(scalar)),
            2 | 3 | 4 | 8 | 16 if scalar != Scalar::Pointer => Some(Self::Vector(scalar, lanes as u8)),
            _ => None,
        }
    }

    /// `None` for a struct.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) => Some(*scalar),
            Self::Struct(_) => None,
        }
    }

    /// 1 unless this is a vector.
    pub fn lanes(&self) -> usize {
        match self {
            Self::Vector(_, lanes) => usize::from(*lanes),
            _ => 1,
        }
    }

    pub fn alignment(&self) -> usize {
        match self {
            Self::Struct(layout) => layout.alignment,
            _ => self.size(),
        }
    }

    /// The number of [`leaves`](Self::leaves).
    pub fn scalar_count(&self) -> usize {
        match self {
            Self::Struct(layout) => {
                layout.fields.iter().map(|field| field.count() * field.element.scalar_count()).sum()
            }
            _ => self.lanes(),
        }
    }

    /// Every scalar, in the order of memory. The bytes that they do not cover are padding.
    pub fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.add_leaves(0, String::new(), &mut leaves);
        leaves
    }

    fn add_leaves(&self, offset: usize, path: String, leaves: &mut Vec<Leaf>) {
        match self {
            &Self::Scalar(scalar) => leaves.push(Leaf { scalar, offset, path }),
            &Self::Vector(scalar, _) => leaves.extend((0..self.lanes()).map(|lane| Leaf {
                scalar,
                offset: offset + lane * scalar.size(),
                path: format!("{path}.s{lane:x}"),
            })),
            Self::Struct(layout) => {
                for field in &layout.fields {
                    for position in 0..field.count() {
                        let path = format!("{path}.{}{}", field.name, field.subscripts(position));
                        field.element.add_leaves(offset + field.offset + position * field.element.size(), path, leaves);
                    }
                }
            }
        }
    }

    /// `None` on overflow.
    pub(crate) fn array_size(&self, dimensions: &[usize]) -> Option<usize> {
        dimensions.iter().try_fold(self.size(), |size, &length| size.checked_mul(length))
    }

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
