//! Text as a scalar that reads back as it was.

/// Whether a character cannot stand for itself inside a line.
pub fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// In double quotes, with the escapes that YAML and TOML share.
pub fn escaped(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' | '\n' | '\t' => character.escape_default().to_string(),
        _ if needs_escape(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// On one line, and in quotes only where it needs them.
pub fn yaml_scalar(text: &str) -> String {
    if text.contains(needs_escape) {
        return escaped(text);
    }
    let is_plain =
        text.trim_start_matches('-').starts_with(|first: char| first.is_alphanumeric() || "$_(./".contains(first))
            && !text.ends_with([' ', ':'])
            && !text.contains(": ")
            && !text.contains(" #")
            && !text.eq_ignore_ascii_case("null");
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', "''")) }
}
