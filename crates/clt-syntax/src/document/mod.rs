//! One tree for YAML and TOML. Every scalar is kept as text, with its place.

mod align;
mod quoting;
mod toml;
mod yaml;

use std::sync::Arc;

use crate::{Diagnostic, FileId, Span, Text, limits};

pub use self::toml::toml;
pub use quoting::{comment_after, quoting_help};
pub use yaml::yaml;

/// Cloning a node is cheap.
#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Scalar(Arc<Scalar>),
    List(Arc<[Node]>),
    /// In the order written, each key once.
    Map(Arc<[Pair]>),
}

#[derive(Debug)]
pub struct Scalar {
    pub text: Text,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// YAML without quotes, which ends at ` #`.
    Bare,
    /// YAML over several lines, which it has joined.
    Folded,
    Exact,
}

#[derive(Clone, Debug)]
pub struct Pair {
    pub key: Text,
    pub value: Node,
}

impl Node {
    fn scalar(span: Span, text: Text, style: Style) -> Self {
        Self { span, kind: Kind::Scalar(Arc::new(Scalar { text, style })) }
    }

    /// A long list of plain numbers at `start`, as one scalar: a node for each would take far more room.
    fn long_list(text: &str, file: FileId, start: usize) -> Option<Self> {
        const LONG: usize = 1 << 16;
        let inside = text[start..].strip_prefix('[')?;
        let length = inside.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !b"+-., \n".contains(&byte))?;
        let numeric = inside.trim_ascii_start().starts_with(|first: char| first.is_ascii_digit() || first == '-');
        (length >= LONG && numeric && inside[length..].starts_with(']')).then(|| {
            let list = Text::plain(&text[start..start + length + 2], file, start);
            Self::scalar(list.whole(), list, Style::Exact)
        })
    }

    /// What this is, for a message.
    pub fn describe(&self) -> &'static str {
        match self.kind {
            Kind::Scalar(_) => "a single value",
            Kind::List(_) => "a list",
            Kind::Map(_) => "a map",
        }
    }

    pub fn style(&self) -> Option<Style> {
        if let Kind::Scalar(scalar) = &self.kind { Some(scalar.style) } else { None }
    }

    /// Whether nothing at all is written here.
    pub fn is_absent(&self) -> bool {
        matches!(&self.kind, Kind::Scalar(scalar) if scalar.style == Style::Bare && scalar.text.as_str().is_empty())
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Kind::Scalar(scalar) = &self.kind { Some(&scalar.text) } else { None }
    }

    pub fn as_pairs(&self) -> Option<&[Pair]> {
        if let Kind::Map(pairs) = &self.kind { Some(pairs) } else { None }
    }

    pub fn text(&self) -> Result<&Text, Diagnostic> {
        self.as_text().ok_or_else(|| self.is_not("a single value"))
    }

    pub fn pairs(&self) -> Result<&[Pair], Diagnostic> {
        self.as_pairs().ok_or_else(|| self.is_not("a map"))
    }

    /// A list's items; anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Kind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }

    /// A short place for a message: a map's first key, else the node.
    pub fn head(&self) -> Span {
        match &self.kind {
            Kind::Map(pairs) if !pairs.is_empty() => pairs[0].key.whole(),
            Kind::List(items) if !items.is_empty() => items[0].head(),
            _ => self.span,
        }
    }

    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(self.head(), format!("expected {wanted}, found {}", self.describe()))
    }

    /// Visits the text of every scalar inside, but not the keys.
    pub fn each_text<'a>(&'a self, visit: &mut impl FnMut(&'a Text)) {
        match &self.kind {
            Kind::Scalar(scalar) => visit(&scalar.text),
            Kind::List(items) => items.iter().for_each(|item| item.each_text(visit)),
            Kind::Map(pairs) => pairs.iter().for_each(|pair| pair.value.each_text(visit)),
        }
    }
}

/// How much of a document has been read.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
}

impl Size {
    fn grow(&mut self, by: Size, span: Span) -> Result<(), Diagnostic> {
        self.values += by.values;
        self.bytes += by.bytes;
        let excess = if self.values > limits::DOCUMENT_VALUES {
            format!("{} values", limits::DOCUMENT_VALUES)
        } else if self.bytes > limits::DOCUMENT_BYTES {
            format!("{} MiB of text", limits::DOCUMENT_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(span, format!("this file expands to more than {excess}"))
            .help("split it, use a `matrix` in place of aliases, or load large data with `file(\"data.npy\")`"))
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("lists and maps are nested more than {} deep", limits::DOCUMENT_DEPTH))
        .help("flatten them")
}

/// Text pasted from a web page may hold spaces that only look like spaces. A parser stops on their line or the next.
fn odd_space_help(source: &str, at: usize) -> Option<String> {
    let number = source.as_bytes()[..at.min(source.len())].iter().filter(|byte| **byte == b'\n').count();
    source.lines().zip(1..).skip(number.saturating_sub(1)).take(2).find_map(|(line, number)| {
        let space = line.chars().find(|letter| letter.is_whitespace() && !letter.is_ascii())?;
        Some(format!("line {number} has the special space U+{:04X}; replace it with a plain one", u32::from(space)))
    })
}

fn empty_file(file: FileId) -> Diagnostic {
    Diagnostic::error(Span::new(file, 0..0), "this file is empty").help("fill it in, or delete it")
}
