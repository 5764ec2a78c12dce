//! The remedy for an expression that YAML takes for its own syntax: the same line, quoted.

use std::ops::Range;

use crate::{Span, limits};

/// Longer lines are not worth showing twice.
const LONGEST_LINE: usize = 400;

fn line_around(source: &str, at: usize) -> Range<usize> {
    let at = source.floor_char_boundary(at);
    source[..at].rfind('\n').map_or(0, |end| end + 1)..source[at..].find('\n').map_or(source.len(), |end| at + end)
}

fn quoted(value: &str) -> String {
    format!("'{}'", value.replace('\'', "''"))
}

fn help(line: &str) -> String {
    format!("quote it, so that YAML reads it as one value: {}", line.trim())
}

/// The remedy that quotes all of a line from `start` on.
pub fn quoting_help(source: &str, start: usize) -> String {
    let line = line_around(source, start);
    if line.len() > LONGEST_LINE {
        return "put the value in single quotes, so that YAML reads it as one".to_owned();
    }
    let (before, value) = source[line.clone()].split_at(source.floor_char_boundary(start) - line.start);
    help(&format!("{before}{}", quoted(value.trim())))
}

/// What YAML dropped as a comment, after the `#`, on the line on which `value` ends.
pub fn comment_after(source: &str, value: Span) -> Option<&str> {
    source.get(value.end as usize..)?.trim_start_matches([' ', '\t']).strip_prefix('#')?.split('\n').next()
}

/// The remedy for the line that holds `at`, if quotes would change it.
pub fn line_help(source: &str, at: usize) -> Option<String> {
    let line = source[line_around(source, at)].trim();
    if line.len() > LONGEST_LINE {
        return None;
    }
    let entry = line.trim_start_matches("- ").trim_start();
    let (key, value) = split_key(entry).unwrap_or(("", entry));
    let mended = requoted(value, 0);
    let is_entry = !key.is_empty() || entry != line;
    (is_entry && mended != value).then(|| help(&format!("{}{key}{mended}", &line[..line.len() - entry.len()])))
}

/// Splits `key: value` after the space.
fn split_key(entry: &str) -> Option<(&str, &str)> {
    let (key, _) = entry.split_once(": ")?;
    let plausible = !key.starts_with(['[', '{']) && !key.contains(['?', '"', '(']);
    plausible.then(|| entry.split_at(key.len() + 2))
}

/// The commas of `text` that are outside all brackets and quotes, if its brackets are balanced.
fn outer_commas(text: &str) -> Option<Vec<usize>> {
    let (mut commas, mut depth, mut quote) = (Vec::new(), 0usize, None);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.checked_sub(1)?,
            (None, ',') if depth == 0 => commas.push(at),
            _ => {}
        }
    }
    (depth == 0).then_some(commas)
}

/// The entries of `value`, if all of it is one pair of these brackets.
fn entries(value: &str, open: char, close: char) -> Option<Vec<&str>> {
    let inside = value.strip_prefix(open)?.strip_suffix(close)?;
    let starts_entry = |comma: &usize| {
        open == '[' || split_key(&inside[comma + 1..]).is_some_and(|(key, _)| !key.contains([',', '{']))
    };
    let mut start = 0;
    let ends = outer_commas(inside)?.into_iter().filter(starts_entry).chain([inside.len()]);
    Some(ends.map(|end| inside[std::mem::replace(&mut start, end + 1)..end].trim()).collect())
}

/// `value`, inside `depth` brackets, with quotes around each part that needs them.
fn requoted(value: &str, depth: usize) -> String {
    let entry = |entry: &str| {
        let (key, value) = split_key(entry).unwrap_or(("", entry));
        format!("{key}{}", requoted(value, depth + 1))
    };
    for (open, close, space) in [('[', ']', ""), ('{', '}', " ")] {
        if let Some(entries) = entries(value, open, close).filter(|_| depth < limits::DOCUMENT_DEPTH) {
            let entries: Vec<_> = entries.into_iter().map(entry).collect();
            return format!("{open}{space}{}{space}{close}", entries.join(", "));
        }
    }
    let is_quoted = ['"', '\''].into_iter().any(|quote| {
        value
            .strip_prefix(quote)
            .and_then(|rest| rest.strip_suffix(quote))
            .is_some_and(|inside| !inside.contains(quote))
    });
    let is_block_header = value.starts_with(['|', '>']) && value.len() <= 3;
    let trips = value.starts_with(['[', '{', '"', '\'', '!', '&', '*', '%', '@', '`', '|', '>'])
        || value.contains(": ")
        || depth > 0 && value.contains([',', '[', ']', '{', '}']);
    if trips && !is_quoted && !is_block_header { quoted(value) } else { value.to_owned() }
}
