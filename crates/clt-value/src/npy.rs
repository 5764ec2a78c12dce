//! NumPy's `.npy` files.

use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, multispace0, usize as length};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::separated_list0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::array::ByteOrder;
use crate::{Array, Error, Scalar, Type, limits};

const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy starts the data at a multiple of this.
const DATA_ALIGNMENT: usize = 64;

/// Reads an array of scalars, outermost dimension first whichever way the file holds it. Booleans become `uchar`.
pub fn decode(file: &[u8]) -> Result<Array, Error> {
    let (header, data) = split(file)?;
    let Header { descr, fortran_order, shape } = Header::parse(header).ok_or_else(|| {
        Error("the .npy header does not describe a plain array of numbers; save one with numpy.save".to_owned())
    })?;
    let (order, scalar) = parse_descr(descr).ok_or_else(|| {
        Error(format!("OpenCL has no type for NumPy's {descr:?}; convert the array with astype before saving it"))
    })?;
    let element = Type::Scalar(scalar);
    let dimensions = if shape.is_empty() { vec![1] } else { shape };
    if dimensions.contains(&0) {
        return Err(Error("the .npy file holds an empty array".to_owned()));
    }
    let size = Array::size_of(&element, &dimensions)?;
    if data.len() != size {
        return Err(Error(format!(
            "the .npy file holds {} bytes of data, but its header promises {size}; save it again",
            data.len()
        )));
    }
    let mut bytes = if fortran_order { from_fortran_order(data, &dimensions, scalar.size()) } else { data.to_vec() };
    order.exchange_with_host(scalar, &mut bytes);
    Ok(Array { element, dimensions, bytes: Arc::new(bytes) })
}

/// Writes an array of scalars or vectors. A vector's lanes become the last dimension.
pub fn encode(array: &Array) -> Result<Vec<u8>, Error> {
    let scalar = array.element.scalar().ok_or_else(|| {
        Error(format!("a .npy file cannot hold the struct `{}`; use another ending, for raw bytes", array.element))
    })?;
    let lanes = Some(array.element.lanes()).filter(|&lanes| lanes > 1);
    let lengths: Vec<_> = array.dimensions.iter().copied().chain(lanes).map(|length| length.to_string()).collect();
    let shape = lengths.join(", ") + if lengths.len() == 1 { "," } else { "" };
    let header = format!("{{'descr': '<{}', 'fortran_order': False, 'shape': ({shape}), }}", type_code(scalar));
    let start = MAGIC.len() + 4;
    let width = (start + header.len() + 1).next_multiple_of(DATA_ALIGNMENT) - start - 1;
    let header = format!("{header:width$}\n");
    let mut data = array.unpadded_bytes(scalar);
    ByteOrder::Little.exchange_with_host(scalar, &mut data);
    Ok([MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes(), &data].concat())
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

fn type_code(scalar: Scalar) -> String {
    let kind = match scalar {
        _ if scalar.is_real() => 'f',
        _ if scalar.is_signed_integer() => 'i',
        _ => 'u',
    };
    format!("{kind}{}", scalar.size())
}

fn parse_descr(descr: &str) -> Option<(ByteOrder, Scalar)> {
    let (order, code) = match descr.split_at_checked(1)? {
        ("<", code) => (ByteOrder::Little, code),
        (">", code) => (ByteOrder::Big, code),
        ("=" | "|", code) => (ByteOrder::HOST, code),
        _ => (ByteOrder::HOST, descr),
    };
    let code = if code == "b1" { "u1" } else { code };
    Some((order, Scalar::ALL.into_iter().find(|&scalar| type_code(scalar) == code)?))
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

struct Header<'a> {
    descr: &'a str,
    fortran_order: bool,
    shape: Vec<usize>,
}

#[derive(Clone)]
enum Literal<'a> {
    Text(&'a str),
    Bool(bool),
    Tuple(Vec<usize>),
}

impl<'a> Header<'a> {
    /// The header is a Python dictionary with just these three keys.
    fn parse(header: &'a str) -> Option<Self> {
        let entry = (terminated(text, symbol(':')), literal);
        let (_, mut entries) = all_consuming(list('{', entry, '}')).parse(header).ok()?;
        entries.sort_by_key(|&(key, _)| key);
        match <[_; 3]>::try_from(entries).ok()? {
            [
                ("descr", Literal::Text(descr)),
                ("fortran_order", Literal::Bool(fortran_order)),
                ("shape", Literal::Tuple(shape)),
            ] => Some(Self { descr, fortran_order, shape }),
            _ => None,
        }
    }
}

fn symbol<'a>(symbol: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    delimited(multispace0, char(symbol), multispace0)
}

fn list<'a, T>(
    open: char,
    item: impl Parser<&'a str, Output = T, Error = ()>,
    close: char,
) -> impl Parser<&'a str, Output = Vec<T>, Error = ()> {
    delimited(symbol(open), separated_list0(symbol(','), item), preceded(opt(symbol(',')), symbol(close)))
}

fn text(input: &str) -> IResult<&str, &str, ()> {
    let quoted = |quote| delimited(char(quote), take_till(move |letter| letter == quote), char(quote));
    alt((quoted('\''), quoted('"'))).parse(input)
}

fn literal(input: &str) -> IResult<&str, Literal<'_>, ()> {
    alt((
        text.map(Literal::Text),
        value(Literal::Bool(true), tag("True")),
        value(Literal::Bool(false), tag("False")),
        // Python 2 wrote `3L`.
        list('(', terminated(length, opt(char('L'))), ')').map(Literal::Tuple),
    ))
    .parse(input)
}
