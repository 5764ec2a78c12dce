//! The `#include` lines of OpenCL C, without regard to `#if` or comments.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^\x{FEFF}?[ \t]*#[ \t]*include[ \t]*(?:["<]([^">\r\n]+)[">]|([A-Za-z_][A-Za-z_0-9]*))"#)
        .expect("a valid pattern")
});

pub struct Include<'a> {
    /// The bytes of the directive.
    pub place: Range<usize>,
    pub name: &'a str,
    /// `name` is no file, but expands to one.
    pub is_macro: bool,
}

pub fn includes(source: &str) -> impl Iterator<Item = Include<'_>> {
    INCLUDE.captures_iter(source).map(|found| Include {
        place: found.get_match().range(),
        name: found.extract::<1>().1[0],
        is_macro: found.get(2).is_some(),
    })
}
