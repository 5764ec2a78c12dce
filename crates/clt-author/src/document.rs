//! A tree of keys and comments, as YAML or TOML that a person would write.

use clt_spec::Format;
use clt_syntax::document::{escaped, needs_escape, yaml_scalar};

pub enum Value {
    Text(String),
    /// Unlike text, it means the same if YAML reads it as a list.
    Expression(String),
    List(Vec<Value>),
    Map(Vec<Entry>),
}

pub struct Entry {
    key: String,
    value: Value,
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

    fn is_table(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::is_table),
            other => matches!(other, Self::Map(_)),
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

    fn annotate(&self, text: String) -> String {
        commented(&self.comment) + &if self.is_suggestion { commented(&text) } else { text }
    }
}

pub fn write(entries: &[Entry], format: Format) -> String {
    if format == Format::Toml { toml_table(entries, "") } else { yaml_map(entries) }
}

pub fn commented(text: &str) -> String {
    text.lines().map(|line| format!("# {}\n", line.replace(needs_escape, " "))).collect()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// Whether it can stand as it is, line by line.
fn is_block(text: &str) -> bool {
    text.ends_with('\n')
        && !text.ends_with("\n\n")
        && !text.starts_with(char::is_whitespace)
        && !text.contains(|letter: char| needs_escape(letter) && !"\n\t".contains(letter))
}

fn is_simple_list(text: &str) -> bool {
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| inside.chars().all(|letter| letter.is_alphanumeric() || "_, .-".contains(letter)))
}

fn yaml_map(entries: &[Entry]) -> String {
    let entry = |entry: &Entry| {
        let gap = if matches!(entry.value, Value::List(_) | Value::Map(_)) { ":\n" } else { ": " };
        let value = yaml_value(&entry.value);
        entry.annotate(yaml_scalar(&entry.key) + gap + &if gap == ": " { value } else { indented(&value) })
    };
    entries.iter().map(entry).collect()
}

fn yaml_value(value: &Value) -> String {
    match value {
        Value::Text(text) if is_block(text) => format!("|\n{}", indented(text)),
        Value::Expression(text) if is_simple_list(text) => format!("{text}\n"),
        Value::Text(text) | Value::Expression(text) => yaml_scalar(text) + "\n",
        Value::List(items) => items.iter().map(|item| indented(&yaml_value(item)).replacen(' ', "-", 1)).collect(),
        Value::Map(entries) => yaml_map(entries),
    }
}

fn toml_key(key: &str) -> String {
    if key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_') { key.into() } else { escaped(key) }
}

/// `path` is the table's own name, with a point after it.
fn toml_table(entries: &[Entry], path: &str) -> String {
    let (tables, plain): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.value.is_table());
    let pair = |entry: &Entry| entry.annotate(format!("{} = {}\n", toml_key(&entry.key), toml_value(&entry.value)));
    let table = |entry: &Entry| {
        let name = format!("{path}{}", toml_key(&entry.key));
        let body = |value: &Value| match value {
            Value::Map(entries) => toml_table(entries, &format!("{name}.")),
            _ => String::new(),
        };
        let text = match &entry.value {
            Value::List(items) => Vec::from_iter(items.iter().map(|it| format!("[[{name}]]\n{}", body(it)))).join("\n"),
            map => format!("[{name}]\n{}", body(map)),
        };
        format!("\n{}", entry.annotate(text))
    };
    plain.into_iter().map(pair).chain(tables.into_iter().map(table)).collect()
}

fn toml_value(value: &Value) -> String {
    match value {
        Value::Text(text) if is_block(text) && !text.contains("'''") => format!("'''\n{text}'''"),
        Value::Text(text) | Value::Expression(text) => escaped(text),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml_value)).join(", ")),
        Value::Map(_) => unreachable!("a map is written as a table"),
    }
}

#[cfg(test)]
mod tests {
    use clt_spec::Format;
    use clt_syntax::FileId;

    use super::{Entry, Value, write};

    #[test]
    fn any_text_is_read_back_as_it_was_in_both_formats() {
        let texts = [
            "-D A=1",
            "- x",
            "a: b",
            "a #b",
            "[1, 2]",
            "!x",
            "it's \"so\"",
            "a\n\n  b\n",
            " a\n",
            "a\nb",
            "a\n\n",
            "a\r\n",
            "'''\n",
            "\x7f\x01",
            "*a",
            "---",
            "a:",
            "é \\",
        ];
        for (text, format) in texts.into_iter().flat_map(|text| [(text, Format::Yaml), (text, Format::Toml)]) {
            let step = Value::Map(vec![Entry::new("y[0]", Value::text(text)).comment(text)]);
            let written = write(&[Entry::new("steps", Value::List(vec![step]))], format);
            let mut found = Vec::new();
            let root = format.read(&written, FileId::default(), &mut Vec::new()).expect(&written);
            root.each_text(&mut |text| found.push(text.as_str()));
            assert_eq!(found, [text], "{written}");
        }
    }
}
