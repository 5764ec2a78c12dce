//! What the messages of all crates say alike.

/// Such as `1 case` or `2 cases`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
