//! NumPy's element types, to and from OpenCL's.

use std::sync::Arc;

use super::Pairs;
use super::header::{Literal, tuple};
use crate::array::ByteOrder;
use crate::{Error, Field, Scalar, StructType, Type};

/// What messages call a struct that only a file describes.
const RECORD: &str = "record";
const RECORD_SCALARS: usize = 1 << 16;
const NAME_BYTES: usize = 255;

/// Scalars that lie side by side in an element of the file.
#[derive(Clone, Copy)]
struct Run {
    offset: usize,
    bytes: usize,
    scalar: Scalar,
    order: ByteOrder,
}

/// An element as the file stores it.
pub(super) struct Dtype {
    /// Without any padding. A complex number is a vector of two.
    pub element: Type,
    /// In the file, with its padding.
    pub size: usize,
    runs: Vec<Run>,
}

fn malformed() -> Error {
    Error("the .npy header does not describe an array of numbers or records; save one with numpy.save".to_owned())
}

fn too_large() -> Error {
    Error(format!("a record of the .npy file is larger than the limit of {RECORD_SCALARS} scalars"))
}

impl Dtype {
    pub fn parse(descr: &Literal) -> Result<Self, Error> {
        match descr {
            Literal::Text(descr) => Self::number(descr),
            Literal::List(fields) => Self::record(fields),
            _ => Err(malformed()),
        }
    }

    fn number(descr: &str) -> Result<Self, Error> {
        let (order, code) = split_order(descr);
        let (scalar, lanes) = match code {
            "b1" => (Some(Scalar::UChar), 1),
            "c8" => (Some(Scalar::Float), 2),
            "c16" => (Some(Scalar::Double), 2),
            _ => (Scalar::ALL.into_iter().find(|&scalar| type_code(scalar) == code), 1),
        };
        let (scalar, element) = scalar.zip(scalar.and_then(|scalar| Type::vector(scalar, lanes))).ok_or_else(|| {
            Error(format!("OpenCL has no type for NumPy's {descr:?}; convert the array with astype before saving it"))
        })?;
        let size = element.size();
        Ok(Self { element, size, runs: vec![Run { offset: 0, bytes: size, scalar, order }] })
    }

    fn record(entries: &[Literal]) -> Result<Self, Error> {
        let (mut fields, mut runs, mut size, mut scalars) = (Vec::new(), Vec::new(), 0usize, 0usize);
        for entry in entries {
            let (name, descr, mut dimensions) = split_field(entry).ok_or_else(malformed)?;
            let bytes = |kind| match descr {
                Literal::Text(descr) => split_order(descr).1.strip_prefix(kind)?.parse::<usize>().ok(),
                _ => None,
            };
            let product = |first: usize, lengths: &[usize]| {
                lengths.iter().try_fold(first, |product, &length| product.checked_mul(length)).ok_or_else(too_large)
            };
            if let (Some(padding), "") = (bytes('V'), name) {
                size = size.checked_add(product(padding, &dimensions)?).ok_or_else(too_large)?;
                continue;
            }
            refuse_odd_name(name)?;
            // A string of bytes is an array of `char`.
            dimensions.extend(bytes('S'));
            let inner = if bytes('S').is_some() { Self::number("i1")? } else { Self::parse(descr)? };
            scalars = scalars.saturating_add(product(inner.element.scalar_count(), &dimensions)?);
            let end = size.checked_add(product(inner.size, &dimensions)?);
            let end = end.filter(|_| scalars <= RECORD_SCALARS).ok_or_else(too_large)?;
            for start in (size..end).step_by(inner.size) {
                runs.extend(inner.runs.iter().map(|run| Run { offset: start + run.offset, ..*run }));
            }
            fields.push((name.to_owned(), inner.element, dimensions));
            size = end;
        }
        Ok(Self { element: Type::Struct(Arc::new(StructType::new(RECORD, true, fields)?)), size, runs })
    }

    /// The file's elements as the host stores [`Self::element`].
    pub fn unpack(&self, data: &[u8]) -> Vec<u8> {
        if let [Run { scalar, order, bytes, .. }] = self.runs[..]
            && bytes == self.size
        {
            let mut bytes = data.to_vec();
            order.exchange_with_host(scalar, &mut bytes);
            return bytes;
        }
        let mut bytes = Vec::with_capacity(data.len() / self.size * self.element.size());
        for (stored, run) in data.chunks_exact(self.size).flat_map(|it| self.runs.iter().map(move |run| (it, run))) {
            let start = bytes.len();
            bytes.extend_from_slice(&stored[run.offset..][..run.bytes]);
            run.order.exchange_with_host(run.scalar, &mut bytes[start..]);
        }
        bytes
    }
}

/// `(name, descr)` or `(name, descr, shape)`. The name may come with a title, and the descr with a shape of its own.
fn split_field<'l, 'a>(entry: &'l Literal<'a>) -> Option<(&'a str, &'l Literal<'a>, Vec<usize>)> {
    let Literal::Tuple(parts) = entry else { return None };
    let (name, mut descr, mut dimensions) = match &parts[..] {
        [name, descr] => (name, descr, Vec::new()),
        [name, descr, shape] => (name, descr, shape.shape()?),
        _ => return None,
    };
    while let Literal::Tuple(parts) = descr {
        let [base, shape] = &parts[..] else { return None };
        dimensions.extend(shape.shape()?);
        descr = base;
    }
    let name = if let Literal::Tuple(titled) = name { titled.get(1)? } else { name };
    if let Literal::Text(name) = name { Some((name, descr, dimensions)) } else { None }
}

fn refuse_odd_name(name: &str) -> Result<(), Error> {
    let is_word = name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
    if is_word && name.len() <= NAME_BYTES && name.starts_with(|first: char| !first.is_ascii_digit()) {
        return Ok(());
    }
    Err(Error(format!("the .npy file's field {name:?} needs a C name of at most {NAME_BYTES} characters")))
}

fn split_order(descr: &str) -> (ByteOrder, &str) {
    match descr.split_at_checked(1) {
        Some(("<", code)) => (ByteOrder::Little, code),
        Some((">", code)) => (ByteOrder::Big, code),
        Some(("=" | "|", code)) => (ByteOrder::HOST, code),
        _ => (ByteOrder::HOST, descr),
    }
}

pub(super) fn type_code(scalar: Scalar) -> String {
    let kind = match scalar {
        _ if scalar.is_real() => 'f',
        _ if scalar.is_signed_integer() => 'i',
        _ => 'u',
    };
    format!("{kind}{}", scalar.size())
}

/// The descr and the shape of an array that is stored without padding, least significant byte first.
pub(super) fn describe(element: &Type, dimensions: &[usize], pairs: Pairs) -> (String, Vec<usize>) {
    let field = |field: &Field| match describe(&field.element, &field.dimensions, pairs) {
        (descr, shape) if shape.is_empty() => format!("('{}', {descr})", field.name),
        (descr, shape) => format!("('{}', {descr}, {})", field.name, tuple(&shape)),
    };
    let (descr, lanes) = match element {
        Type::Vector(Scalar::Float | Scalar::Double, 2) if pairs == Pairs::Complex => {
            (format!("'<c{}'", element.size()), None)
        }
        Type::Scalar(scalar) => (format!("'<{}'", type_code(*scalar)), None),
        Type::Vector(scalar, _) => (format!("'<{}'", type_code(*scalar)), Some(element.lanes())),
        Type::Struct(layout) => (format!("[{}]", layout.fields.iter().map(field).collect::<Vec<_>>().join(", ")), None),
    };
    (descr, dimensions.iter().copied().chain(lanes).collect())
}
