//! Data as a device stores it.

use std::sync::Arc;

use crate::{Error, Scalar, Type, limits};

/// The byte that fills memory without data: large and finite in every floating type.
pub const POISON: u8 = 0x7B;

/// How many low bytes of a scalar may differ from poison while it is still suspect. Counting on top of a wide integer's
/// poison leaves its upper half as it was. A real's is so large that it swallows what is added.
pub fn counting_room(scalar: crate::Scalar) -> usize {
    if scalar.is_real() || scalar.size() < 4 { 0 } else { scalar.size() / 2 }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub element: Type,
    /// Outermost first.
    pub dimensions: Vec<usize>,
    pub bytes: Arc<Vec<u8>>,
}

impl Array {
    /// An array that was given no data.
    pub fn poison(element: Type, dimensions: Vec<usize>) -> Result<Self, Error> {
        let size = Self::size_of(&element, &dimensions)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).map_err(|_| Error(format!("the host has no room for {size} bytes")))?;
        bytes.resize(size, POISON);
        Ok(Self { element, dimensions, bytes: Arc::new(bytes) })
    }

    /// The bytes that such an array takes.
    pub fn size_of(element: &Type, dimensions: &[usize]) -> Result<usize, Error> {
        element
            .array_size(dimensions)
            .filter(|&size| size <= limits::ARRAY_BYTES)
            .ok_or_else(|| Error(format!("the array is larger than the limit of {} GiB", limits::ARRAY_BYTES >> 30)))
    }

    /// The number of elements, over all dimensions.
    pub fn len(&self) -> usize {
        self.dimensions.iter().product()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The scalars of an array of scalars or vectors, without the padding of 3-vectors.
    pub(crate) fn unpadded_bytes(&self, scalar: Scalar) -> Vec<u8> {
        let used = scalar.size() * self.element.lanes();
        self.bytes.chunks_exact(self.element.size()).flat_map(|element| &element[..used]).copied().collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub(crate) const HOST: Self = if cfg!(target_endian = "little") { Self::Little } else { Self::Big };

    /// Turns scalars in this order into the host's, or back.
    pub(crate) fn exchange_with_host(self, scalar: Scalar, bytes: &mut [u8]) {
        if self != Self::HOST {
            bytes.chunks_exact_mut(scalar.size()).for_each(<[u8]>::reverse);
        }
    }
}
