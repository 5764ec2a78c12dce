//! Which names a text may use, found without parsing it.

/// The words of `text` that could be names.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

/// The length of the `${...}` that `text` starts with, if it is closed.
pub fn insert_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let close = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        byte == b'}' && depth == 0
    });
    close.map(|at| at + 1)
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
