//! Regular expressions, for `regcomp`.

/// The POSIX pattern that matches the same ASCII texts; `None` where the two dialects may differ.
pub fn posix_pattern(pattern: &str) -> Option<String> {
    let (mut posix, mut letters) = (String::new(), pattern.chars().peekable());
    let mut in_brackets = false;
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        match (letter, in_brackets) {
            _ if !letter.is_ascii() => return None,
            ('\\', _) => posix += &escape(letters.next()?, in_brackets)?,
            ('[', false) => {
                in_brackets = true;
                posix.push('[');
                posix.extend(letters.next_if_eq(&'^'));
                posix.extend(letters.next_if_eq(&']'));
            }
            ('[', true) => return None,
            ('&' | '~' | '-', true) if next == Some(letter) => return None,
            (']', true) => {
                in_brackets = false;
                posix.push(']');
            }
            ('.', false) => posix += "[^\n]",
            ('(', false) if letters.next_if_eq(&'?').is_some() => posix.push(letters.next_if_eq(&':').map(|_| '(')?),
            // Laziness changes what is matched, never whether.
            ('*' | '+' | '?' | '}', false) => {
                letters.next_if_eq(&'?');
                posix.push(letter);
            }
            _ => posix.push(letter),
        }
    }
    Some(posix)
}

fn escape(letter: char, in_brackets: bool) -> Option<String> {
    let class = match letter.to_ascii_lowercase() {
        'd' => "0-9",
        's' => "[:space:]",
        'w' => "[:alnum:]_",
        _ => "",
    };
    Some(match (letter, in_brackets) {
        ('n', _) => "\n".to_owned(),
        ('t', _) => "\t".to_owned(),
        ('d' | 's' | 'w', true) => class.to_owned(),
        ('d' | 's' | 'w', false) => format!("[{class}]"),
        ('D' | 'S' | 'W', false) => format!("[^{class}]"),
        ('.' | '*' | '+' | '?' | '(' | ')' | '{' | '}' | '|' | '$', true) => letter.to_string(),
        ('.' | '*' | '+' | '?' | '(' | ')' | '{' | '|' | '$' | '^' | '[' | '\\', false) => format!("\\{letter}"),
        (']' | '}' | '-' | '/', false) => letter.to_string(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::posix_pattern;

    #[test]
    fn a_pattern_is_rewritten_or_refused() {
        assert_eq!(posix_pattern(r"^(?:\d+?\.[\w.]).$").as_deref(), Some("^([0-9]+\\.[[:alnum:]_.])[^\n]$"));
        for different in [r"\bword", "(?i)a", r"[a\]]", "[a&&b]", "é"] {
            assert_eq!(posix_pattern(different), None, "{different}");
        }
    }
}
