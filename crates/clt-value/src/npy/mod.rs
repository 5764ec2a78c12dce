//! NumPy's `.npy` files.

mod dtype;
mod fields;
mod header;

use std::sync::Arc;

use dtype::Dtype;
pub use fields::fit;
use header::Header;

use crate::{Array, Error, limits};

const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy starts the data at a multiple of this.
const DATA_ALIGNMENT: usize = 64;

/// How `float2` and `double2` are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    Complex,
    /// As any vector is: its lanes are the last dimension.
    Lanes,
}

/// Reads an array, outermost dimension first whichever way the file holds it. Booleans become `uchar`, complex numbers
/// vectors of two, and records packed structs.
pub fn decode(file: &[u8]) -> Result<Array, Error> {
    let (header, data) = split(file)?;
    let Header { descr, fortran_order, shape } = Header::parse(header).ok_or_else(|| {
        Error("the .npy header does not describe an array, or nests too deeply; save one with numpy.save".to_owned())
    })?;
    let dtype = Dtype::parse(&descr)?;
    let dimensions = if shape.is_empty() { vec![1] } else { shape };
    if dimensions.contains(&0) {
        return Err(Error("the .npy file holds an empty array".to_owned()));
    }
    let size = (Array::size_of(&dtype.element, &dimensions)? / dtype.element.size()).saturating_mul(dtype.size);
    if data.len() != size {
        return Err(Error(format!(
            "the .npy file holds {} bytes of data, but its header promises {size}; save it again",
            data.len()
        )));
    }
    let bytes = dtype.unpack(data);
    let bytes = if fortran_order { from_fortran_order(&bytes, &dimensions, dtype.element.size()) } else { bytes };
    Ok(Array { element: dtype.element, dimensions, bytes: Arc::new(bytes) })
}

/// Writes what [`decode`] read so that it reads the same again.
pub fn encode(array: &Array) -> Result<Vec<u8>, Error> {
    encode_with(array, Pairs::Complex)
}

/// Padding is left out, so a struct becomes a packed record.
pub fn encode_with(array: &Array, pairs: Pairs) -> Result<Vec<u8>, Error> {
    let (descr, shape) = dtype::describe(&array.element, &array.dimensions, pairs);
    let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {}, }}", header::tuple(&shape));
    let start = MAGIC.len() + 4;
    let width = (start + header.len() + 1).next_multiple_of(DATA_ALIGNMENT) - start - 1;
    if width >= limits::NPY_HEADER_BYTES || Header::parse(&header).is_none() {
        let element = &array.element;
        return Err(Error(format!("`{element}` is too much for a .npy header; use another ending, for raw bytes")));
    }
    let header = format!("{header:width$}\n");
    let mut file = [MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat();
    let leaves = array.element.leaves();
    for element in array.bytes.chunks_exact(array.element.size()) {
        for leaf in &leaves {
            file.extend(&leaf.scalar.read_bits(&element[leaf.offset..]).to_le_bytes()[..leaf.scalar.size()]);
        }
    }
    Ok(file)
}

/// The header's text and the data.
fn split(file: &[u8]) -> Result<(&str, &[u8]), Error> {
    let cut_short = || Error("the .npy file ends inside its header; save it again".to_owned());
    let rest = file.strip_prefix(MAGIC).ok_or_else(|| {
        Error("this is not a .npy file; save it with numpy.save, or use another ending for raw bytes".to_owned())
    })?;
    let (length, rest) = match *rest {
        [1, _, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        [version @ (0 | 4..), ..] => {
            return Err(Error(format!("the .npy file has version {version}; versions 1 to 3 can be read")));
        }
        _ => return Err(cut_short()),
    };
    if length > limits::NPY_HEADER_BYTES {
        return Err(Error(format!("the .npy header is longer than the limit of {} bytes", limits::NPY_HEADER_BYTES)));
    }
    let (header, data) = rest.split_at_checked(length).ok_or_else(cut_short)?;
    let header =
        str::from_utf8(header).map_err(|_| Error("the .npy header is not text; save the file again".to_owned()))?;
    Ok((header, data))
}

/// In Fortran's order the first index changes fastest.
fn from_fortran_order(data: &[u8], dimensions: &[usize], size: usize) -> Vec<u8> {
    let lengths: Vec<usize> = dimensions.iter().copied().filter(|&length| length > 1).collect();
    let mut bytes = Vec::with_capacity(data.len());
    for position in 0..data.len() / size {
        let (source, _) = lengths
            .iter()
            .rev()
            .fold((0, position), |(source, rest), length| (source * length + rest % length, rest / length));
        bytes.extend_from_slice(&data[source * size..][..size]);
    }
    bytes
}
