//! A tree of keys and comments.

use clt_syntax::Span;
use clt_syntax::ast::Template;

#[derive(Debug)]
pub enum Value {
    Text(String),
    /// Unlike text, it means the same if YAML reads it as a list.
    Expression(String),
    List(Vec<Value>),
    Map(Vec<Entry>),
}

#[derive(Debug)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    comment: String,
    /// Written as a comment, for the reader to complete.
    is_suggestion: bool,
}

impl Value {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn expression(expression: impl ToString) -> Self {
        Self::Expression(expression.to_string())
    }

    /// Text in which `${` inserts nothing.
    pub fn literal(text: &str) -> Self {
        Self::text(Template::plain(text, Span::default()))
    }

    pub fn each_scalar(&mut self, visit: &mut impl FnMut(&mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.each_scalar(visit)),
            Self::Map(entries) => entries.iter_mut().for_each(|entry| entry.value.each_scalar(visit)),
            scalar => visit(scalar),
        }
    }
}

impl Entry {
    pub fn new(key: impl ToString, value: Value) -> Self {
        Self { key: key.to_string(), value, comment: String::new(), is_suggestion: false }
    }

    /// `None` if there are no entries.
    pub fn map(key: &str, entries: impl IntoIterator<Item = Self>) -> Option<Self> {
        let entries = Vec::from_iter(entries);
        (!entries.is_empty()).then(|| Self::new(key, Value::Map(entries)))
    }

    /// `None` if there are no items.
    pub fn list(key: &str, items: impl IntoIterator<Item = Value>) -> Option<Self> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| Self::new(key, Value::List(items)))
    }

    pub fn comment(self, comment: impl Into<String>) -> Self {
        Self { comment: comment.into(), ..self }
    }

    pub fn suggested(self) -> Self {
        Self { is_suggestion: true, ..self }
    }

    pub(crate) fn annotate(&self, text: String) -> String {
        commented(&self.comment) + &if self.is_suggestion { commented(&text) } else { text }
    }
}

pub fn commented(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(letter);
    text.lines().map(|line| format!("# {}\n", line.replace(is_unfit, " "))).collect()
}
