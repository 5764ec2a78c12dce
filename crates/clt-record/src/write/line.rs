//! A step as text with holes for its numbers and data, so that steps which differ only in those can share a loop.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::io;

use clt_print::{Entry, Value};
use clt_value::Scalar;

use crate::data::{Files, Sort};

/// Each mark is a NUL, which no C string holds, and a letter.
const HOLE: &str = "\0h";
const KEY: &str = "\0k";
const NAME: &str = "\0n";
const VALUE: &str = "\0v";
const COMMENT: &str = "\0c";
/// Longer data goes into a file.
const MOST_LISTED: usize = 8;
const MOST_HEX_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hole<'a> {
    /// By its bits. Sizes and the numbers of files are `ulong`.
    Scalar(Scalar, u64),
    /// Data for an array of these.
    Elements(Scalar, Cow<'a, [u8]>),
    /// Bytes for a pointer.
    Bytes(Cow<'a, [u8]>),
}

/// What holes must have in common to be a column of a table: the scalar and, unless each is one, how many.
pub type Column = (Scalar, Option<usize>);

impl Hole<'_> {
    pub fn column(&self) -> Column {
        match self {
            Self::Scalar(scalar, _) => (*scalar, None),
            Self::Elements(scalar, bytes) => (*scalar, Some(bytes.len() / scalar.size())),
            Self::Bytes(bytes) => (Scalar::UChar, Some(bytes.len())),
        }
    }

    pub fn literal(&self, files: &mut Files) -> io::Result<String> {
        Ok(match self {
            Self::Scalar(scalar, bits) => literal(*scalar, *bits),
            Self::Elements(scalar, bytes) if bytes.chunks(scalar.size()).all(|it| *it == bytes[..scalar.size()]) => {
                literal(*scalar, scalar.read_bits(bytes))
            }
            Self::Elements(scalar, bytes) if bytes.len() <= MOST_LISTED * scalar.size() => {
                let entries = bytes.chunks(scalar.size()).map(|it| literal(*scalar, scalar.read_bits(it)));
                format!("[{}]", Vec::from_iter(entries).join(", "))
            }
            Self::Bytes(bytes) if bytes.len() <= MOST_HEX_BYTES => {
                let word = |word: &[u8]| String::from_iter(word.iter().map(|byte| format!("{byte:02x}")));
                format!("hex(\"{}\")", Vec::from_iter(bytes.chunks(4).map(word)).join(" "))
            }
            Self::Elements(_, bytes) | Self::Bytes(bytes) => file(Sort::Data, files.add(Sort::Data, bytes)?),
        })
    }
}

pub fn file(sort: Sort, number: u32) -> String {
    format!("file(\"{}\")", sort.path(number))
}

/// An expression that gives exactly these bits when it is stored as that scalar.
pub fn literal(scalar: Scalar, bits: u64) -> String {
    let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
    // A cast reads its literal as a double first.
    let survives_double =
        || format!("{single:?}").parse().is_ok_and(|read: f64| (read as f32).to_bits() == bits as u32);
    match scalar {
        Scalar::Float if single.is_finite() && survives_double() => format!("{single:?}"),
        Scalar::Double if double.is_finite() => format!("{double:?}"),
        _ if scalar.is_real() => format!("as_{}({}({bits:#x}))", scalar.name(), scalar.unsigned().name()),
        _ if scalar.is_signed_integer() => scalar.wrap(bits.into()).as_i64().to_string(),
        _ => bits.to_string(),
    }
}

#[derive(Default)]
pub struct Line<'a> {
    pub text: String,
    pub holes: Vec<Hole<'a>>,
}

impl<'a> Line<'a> {
    /// Starts the value of a key.
    pub fn key(&mut self, key: &str) -> &mut Self {
        self.add(KEY).add(key).add(VALUE)
    }

    /// Starts the name of the one entry of a key's map. [`Self::value`] ends it.
    pub fn map(&mut self, key: &str) -> &mut Self {
        self.add(KEY).add(key).add(NAME)
    }

    pub fn value(&mut self) -> &mut Self {
        self.add(VALUE)
    }

    /// For the key before it.
    pub fn comment(&mut self, comment: &str) -> &mut Self {
        self.add(COMMENT).add(comment)
    }

    pub fn add(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub fn format(&mut self, text: fmt::Arguments) -> &mut Self {
        self.text.write_fmt(text).expect("a string takes any text");
        self
    }

    pub fn hole(&mut self, hole: Hole<'a>) -> &mut Self {
        self.holes.push(hole);
        self.add(HOLE)
    }

    pub fn number(&mut self, number: u64) -> &mut Self {
        self.hole(Hole::Scalar(Scalar::ULong, number))
    }

    /// The text with its holes filled as they are.
    pub fn finish(&self, files: &mut Files) -> io::Result<String> {
        Ok(filled(&self.text, &self.holes.iter().map(|hole| hole.literal(files)).collect::<io::Result<Vec<_>>>()?))
    }
}

pub fn filled(text: &str, fillings: &[String]) -> String {
    let mut whole = String::new();
    for (part, filling) in text.split(HOLE).zip(fillings.iter().map(String::as_str).chain([""])) {
        whole.push_str(part);
        // The number of a file stands inside its name.
        match part.ends_with("data/") && !filling.bytes().all(|byte| byte.is_ascii_digit()) {
            true => whole.extend(["${", filling, "}"]),
            false => whole.push_str(filling),
        }
    }
    whole
}

/// The keys of a step whose holes are filled.
pub fn entries(text: &str) -> Vec<Entry> {
    let entry = |text: &str| {
        let (text, comment) = text.split_once(COMMENT).unwrap_or((text, ""));
        let (key, value) = text.split_once(VALUE).unwrap_or((text, ""));
        match key.split_once(NAME) {
            Some((key, name)) => Entry::new(key, Value::Map(vec![Entry::new(name, Value::expression(value))])),
            None => Entry::new(key, Value::expression(value)),
        }
        .comment(comment)
    };
    text.split(KEY).skip(1).map(entry).collect()
}
