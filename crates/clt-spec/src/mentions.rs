//! Which names a text may use, found without parsing it.

use clt_syntax::Text;

/// The parts of a text such as `F, ULPS`.
pub fn comma_separated(text: &Text) -> impl Iterator<Item = Text> {
    let mut start = 0;
    text.as_str().split(',').map(move |written| {
        let mut part = text.empty_at(start);
        part.push_part(text, start..start + written.len());
        start += written.len() + 1;
        part
    })
}

/// The words of `text` that could be names.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

/// What a key such as `weight(d, s)` defines.
pub fn defined_name(head: &str) -> &str {
    head.split('(').next().unwrap_or(head).trim()
}

/// The length of the `${...}` that `text` starts with, if it is closed.
pub fn insert_length(text: &str) -> Option<usize> {
    // For each `${` that is open, whether it stands in a string literal.
    let (mut open, mut in_string, mut at) = (Vec::new(), false, 0);
    while at < text.len() {
        at += match &text.as_bytes()[at..] {
            [b'\\', _, ..] => 2,
            [b'$', b'$', b'{', ..] => 3,
            [b'\'', _, b'\'', ..] if !in_string => 3,
            [b'$', b'{', ..] => {
                open.push(std::mem::take(&mut in_string));
                2
            }
            [b'}', ..] if !in_string => {
                in_string = open.pop()?;
                if open.is_empty() {
                    return Some(at + 1);
                }
                1
            }
            rest => {
                in_string ^= rest.starts_with(b"\"");
                1
            }
        };
    }
    None
}

/// The words inside the `${...}`s of `text`.
pub fn inserted_words(mut text: &str) -> impl Iterator<Item = &str> {
    let inserts = std::iter::from_fn(move || {
        let from = &text[text.find("${")?..];
        let insert;
        (insert, text) = from.split_at(insert_length(from).unwrap_or(from.len()));
        Some(insert)
    });
    inserts.flat_map(words)
}
