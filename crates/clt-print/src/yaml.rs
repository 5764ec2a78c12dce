//! A document as YAML.

use crate::{Entry, Value};

/// A longer expression is folded after its commas.
const WIDTH: usize = 100;
/// Characters for private use, to stand in for a tab and a space.
const MASKS: [&str; 2] = ["\u{f0009}", "\u{f0020}"];

pub fn map(entries: &[Entry]) -> String {
    let entry = |entry: &Entry| {
        let key = if entry.key.contains('\n') { in_double_quotes(&entry.key) } else { scalar(&entry.key) };
        let value = value(&entry.value);
        let rest = if is_nested(&entry.value) { format!("\n{}", indented(&value)) } else { format!(" {value}") };
        entry.annotate(format!("{}:{rest}", key.trim_end_matches('\n')))
    };
    entries.iter().map(entry).collect()
}

fn is_nested(value: &Value) -> bool {
    matches!(value, Value::List(items) if !items.is_empty()) || matches!(value, Value::Map(all) if !all.is_empty())
}

fn indented(text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { "  " }, line, "\n"]).collect()
}

fn value(this: &Value) -> String {
    let item = |item: &Value| match is_nested(item) {
        true => indented(&value(item)).replacen(' ', "-", 1),
        false => format!("- {}", value(item)),
    };
    match this {
        Value::Text(text) => scalar(text),
        Value::Expression(text) if is_read_as_written(text) => format!("{text}\n"),
        Value::Expression(text) => folded(scalar(text)),
        Value::List(items) if items.is_empty() => "[]\n".into(),
        Value::List(items) => items.iter().map(item).collect(),
        Value::Map(entries) if entries.is_empty() => "{}\n".into(),
        Value::Map(entries) => map(entries),
    }
}

/// A number, a truth value or a list of words: the serialiser would quote it, to keep it text.
fn is_read_as_written(text: &str) -> bool {
    let is_word = |word: &str| {
        word.strip_prefix('-').unwrap_or(word).starts_with(|first: char| first.is_ascii_alphanumeric())
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-".contains(letter))
    };
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    list.map_or_else(|| is_word(text), |inside| text.len() <= WIDTH && inside.split(", ").all(is_word))
}

fn serialised(text: &str) -> String {
    serde_yaml::to_string(text).expect("any text is a scalar")
}

/// The serialiser has no choice of style, but escapes a text that has a NUL in it.
fn in_double_quotes(text: &str) -> String {
    format!("{}\"\n", serialised(&format!("{text}\0")).strip_suffix("\\0\"\n").expect("a NUL is escaped"))
}

/// A call that needs no quotes, or its key. A recording has little else, and the serialiser is slow to start.
fn is_plain_call(text: &str) -> bool {
    let is_plain = |letter: u8| letter.is_ascii_alphanumeric() || b"_()[], =&|.-/\"".contains(&letter);
    text == "call"
        || text.starts_with(|it: char| it.is_ascii_alphabetic()) && text.ends_with(')') && text.bytes().all(is_plain)
}

/// With the end of its last line.
fn scalar(text: &str) -> String {
    if is_plain_call(text) {
        return [text, "\n"].concat();
    }
    // The serialiser breaks a line at these, as YAML did before version 1.2.
    if text.contains(['\u{85}', '\u{2028}', '\u{2029}']) || MASKS.iter().any(|mask| text.contains(mask)) {
        return in_double_quotes(text);
    }
    // It would put a source on one quoted line for a tab, or a space at the end of a line, so it is not shown those.
    let (margin, rest) = text.split_at(text.len() - text.trim_start().len());
    let block =
        serialised(&[margin, &rest.replace('\t', MASKS[0]).replace(" \n", &[MASKS[1], "\n"].concat())].concat());
    match block.starts_with('|') {
        true => block.replace(MASKS[0], "\t").replace(MASKS[1], " ").replace("\n...\n", "\n"),
        false if text.contains('\t') || text.contains(" \n") => serialised(text),
        false => block,
    }
}

fn folded(scalar: String) -> String {
    if scalar.starts_with('|') || scalar.contains('"') || scalar.contains("  ") || scalar.ends_with(" '\n") {
        return scalar;
    }
    let (mut text, mut start) = (String::new(), 0);
    for part in scalar.split_inclusive(", ") {
        if text.len() - start + part.len() > WIDTH && text.pop().is_some() {
            text.push_str("\n  ");
            start = text.len();
        }
        text.push_str(part);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{scalar, serialised};

    #[test]
    fn a_call_is_written_as_the_serialiser_would() {
        for (a, b) in (' '..='~').flat_map(|a| [' ', 'x', a].map(|b| (a, b))) {
            for text in [format!("{a}{b})"), format!("f({a}{b})"), format!("f({b}{a})"), "call".to_owned()] {
                assert_eq!(scalar(&text), serialised(&text));
            }
        }
    }
}
