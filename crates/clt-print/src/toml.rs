//! A document as TOML.

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::{Entry, Value};

fn has_header(value: &Value) -> bool {
    match value {
        Value::List(items) => !items.is_empty() && items.iter().all(|item| matches!(item, Value::Map(_))),
        other => matches!(other, Value::Map(_)),
    }
}

/// `path` is the table's own name, with a point after it.
pub fn table(entries: &[Entry], path: &str) -> String {
    let (tables, plain): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| has_header(&entry.value));
    let section = |entry: &Entry| {
        let name = format!("{path}{}", entry.key.to_toml_key());
        let body = |value: &Value| match value {
            Value::Map(entries) => table(entries, &format!("{name}.")),
            _ => String::new(),
        };
        let text = match &entry.value {
            Value::List(items) => Vec::from_iter(items.iter().map(|it| format!("[[{name}]]\n{}", body(it)))).join("\n"),
            map => format!("[{name}]\n{}", body(map)),
        };
        format!("\n{}", entry.annotate(text))
    };
    plain.into_iter().map(|it| it.annotate(pair(it) + "\n")).chain(tables.into_iter().map(section)).collect()
}

fn pair(entry: &Entry) -> String {
    format!("{} = {}", entry.key.to_toml_key(), inline(&entry.value))
}

fn inline(value: &Value) -> String {
    match value {
        Value::Text(text) | Value::Expression(text) => text.to_toml_value(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Map(entries) => format!("{{ {} }}", Vec::from_iter(entries.iter().map(pair)).join(", ")),
    }
}
