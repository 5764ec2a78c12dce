//! Build options.

use std::path::{Path, PathBuf};

/// What a compiler is given besides the source.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    /// Its working directory.
    pub folder: &'a Path,
    /// `-D`, `-U`, `-I` and `-include` count.
    pub options: &'a str,
    /// Those that the device defines, each as `NAME` or `NAME=VALUE`.
    pub macros: &'a [String],
}

impl Build<'_> {
    /// Where headers are looked for, in order.
    pub(crate) fn header_folders(&self) -> Vec<PathBuf> {
        let named = option_values(self.options, "-I").into_iter().map(|name| self.folder.join(name));
        named.chain([self.folder.to_owned()]).collect()
    }

    /// The directives that do what the macros and options do.
    pub(crate) fn directives(&self) -> String {
        let values = |flag| option_values(self.options, flag).into_iter();
        let defined = self.macros.iter().cloned().chain(values("-D")).map(|definition| {
            let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
            format!("#define {name} {value}\n")
        });
        let removed = values("-U").map(|name| format!("#undef {name}\n"));
        defined.chain(removed).chain(values("-include").map(|name| format!("#include \"{name}\"\n"))).collect()
    }
}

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
