//! Build options.

/// What follows each `flag`, such as `-I`, joined to it or not. Options with an unclosed quote have none.
pub fn option_values(options: &str, flag: &str) -> Vec<String> {
    let (mut words, mut values) = (shlex::split(options).unwrap_or_default().into_iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.strip_prefix(flag) {
            Some("") => values.extend(words.next()),
            joined => values.extend(joined.map(str::to_owned)),
        }
    }
    values
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_is_joined_apart_or_quoted() {
        assert_eq!(super::option_values("-Ia -DX -I  b -I \"c d\" -w -I", "-I"), ["a", "b", "c d"]);
    }
}
