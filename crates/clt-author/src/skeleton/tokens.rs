//! OpenCL C as tokens, with plain macros expanded. Both sides of an `#if` are kept.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let comment = r"//[^\n]*|/\*(?s:.*?)\*/";
    let literal = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(r"{comment}|{literal}|\\\r?\n|\n|\w+|[-+*/%&|^<>=!]=|->|\S")).expect("a valid pattern")
});

/// Past these, macros are left as they are: a few of them can stand for any amount of text.
const MACRO_DEPTH: usize = 32;
const EXPANSIONS: usize = 1 << 20;

#[derive(Default)]
struct Expander<'a> {
    macros: HashMap<&'a str, Vec<&'a str>>,
    open: Vec<&'a str>,
    expansions: usize,
    tokens: Vec<&'a str>,
}

impl<'a> Expander<'a> {
    fn push(&mut self, token: &'a str) {
        let may_expand = self.open.len() < MACRO_DEPTH && self.expansions < EXPANSIONS && !self.open.contains(&token);
        let Some(body) = self.macros.get(token).filter(|_| may_expand).cloned() else { return self.tokens.push(token) };
        self.expansions += body.len() + 1;
        self.open.push(token);
        body.into_iter().for_each(|token| self.push(token));
        self.open.pop();
    }
}

pub fn read(source: &str) -> Vec<&str> {
    let is_blank = |token: &str| ["//", "/*", "\\"].iter().any(|start| token.starts_with(start));
    let found: Vec<_> = TOKEN.find_iter(source).filter(|token| !is_blank(token.as_str())).collect();
    let mut expander = Expander::default();
    for line in found.split(|token| token.as_str() == "\n") {
        let words: Vec<&str> = line.iter().map(regex::Match::as_str).collect();
        match words[..] {
            ["#", "define", name, ref body @ ..] if !source[line[2].end()..].starts_with('(') => {
                expander.macros.entry(name).or_insert_with(|| body.to_vec());
            }
            ["#", ..] => {}
            _ => words.into_iter().for_each(|token| expander.push(token)),
        }
    }
    expander.tokens
}

fn nesting(token: &str) -> isize {
    isize::from(matches!(token, "(" | "[" | "{")) - isize::from(matches!(token, ")" | "]" | "}"))
}

/// For tokens that start with a bracket: those inside it, and those after its partner.
pub fn bracketed<'t, 'a>(tokens: &'t [&'a str]) -> Option<(&'t [&'a str], &'t [&'a str])> {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += nesting(token);
        depth <= 0
    })?;
    Some((tokens.get(1..end)?, &tokens[end + 1..]))
}

/// The parts between separators that no bracket encloses.
pub fn split<'t, 'a>(tokens: &'t [&'a str], separator: &str) -> impl Iterator<Item = &'t [&'a str]> {
    let mut depth = 0;
    let parts = tokens.split(move |token| {
        depth += nesting(token);
        depth == 0 && *token == separator
    });
    parts.filter(|part| !part.is_empty())
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}
