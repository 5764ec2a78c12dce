//! Text with `${expression}` in it, bare or between quotes, and character literals.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take, take_while_m_n};
use nom::character::complete::{char, none_of, satisfy};
use nom::combinator::{map_opt, not, value};
use nom::sequence::{delimited, preceded, terminated};

use super::grammar::{Grammar, Parsed, Tree, refuse, symbol};
use crate::ast::{ExprKind, IntegerSuffix, Part, Template};
use crate::{Diagnostic, Text};

/// Any other backslash stays in the text, so that a regular expression needs no doubling.
fn escape(input: &str) -> Parsed<'_, char> {
    let ascii = map_opt(take_while_m_n(2, 2, |digit: char| digit.is_ascii_hexdigit()), |digits| {
        u8::from_str_radix(digits, 16).ok().filter(u8::is_ascii).map(char::from)
    });
    let escaped = alt((
        value('\n', char('n')),
        value('\r', char('r')),
        value('\t', char('t')),
        value('\0', terminated(char('0'), not(satisfy(|next| next.is_ascii_digit())))),
        preceded(char('x'), ascii),
        char('\\'),
        char('"'),
        char('\''),
    ));
    preceded(char('\\'), escaped).parse(input)
}

fn ordinary(input: &str) -> Parsed<'_, &str> {
    alt((is_not("$\\\""), take(1usize))).parse(input)
}

fn close(parts: &mut Vec<Part>, literal: Text) {
    let (text, origins) = literal.into_parts();
    if !text.is_empty() {
        parts.push(Part::Literal { text: text.into(), origins: origins.into() });
    }
}

impl<'a> Grammar<'a> {
    pub fn template(&self, input: &'a str) -> Parsed<'a, Template> {
        let (rest, (parts, _)) = self.parts(input, false)?;
        Ok((rest, Template { parts: parts.into(), span: self.text.whole() }))
    }

    /// `input` starts with a double quote.
    pub fn string(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, (parts, height)) = self.parts(&input[1..], true)?;
        let Some(rest) = rest.strip_prefix('"') else {
            let quote = self.span(input, &input[1..]);
            return refuse(Diagnostic::error(quote, "this text is never closed").help("end it with `\"`"));
        };
        let span = self.span(input, rest);
        Ok((rest, self.tree(ExprKind::Text(Template { parts: parts.into(), span }), span, height)?))
    }

    /// `input` starts with a single quote.
    pub fn character(&self, input: &'a str) -> Parsed<'a, ExprKind> {
        match delimited(char('\''), alt((escape, none_of("\\'"))), char('\'')).parse(input) {
            Ok((rest, code)) if code.is_ascii() => Ok((rest, ExprKind::Integer(code.into(), IntegerSuffix::None))),
            _ => refuse(
                Diagnostic::error(self.span(input, &input[1..]), "single quotes hold one ASCII character")
                    .help("put text in double quotes"),
            ),
        }
    }

    /// The parts up to the end or, if `quoted`, the closing quote, and the height of the highest.
    fn parts(&self, mut input: &'a str, quoted: bool) -> Parsed<'a, (Vec<Part>, usize)> {
        let (mut parts, mut height) = (Vec::new(), 0);
        let mut literal = self.text.empty_at(self.offset(input));
        while !(input.is_empty() || quoted && input.starts_with('"')) {
            let start = self.offset(input);
            let written = |rest| self.text.span(start..self.offset(rest)).bytes();
            if let Some(rest) = input.strip_prefix("$${") {
                literal.push("${", written(rest));
                input = rest;
            } else if input.starts_with("${") {
                let (rest, insert) = self.insert(input)?;
                close(&mut parts, std::mem::replace(&mut literal, self.text.empty_at(self.offset(rest))));
                height = height.max(insert.height);
                parts.push(Part::Insert(insert.expr));
                input = rest;
            } else if quoted && let Ok((rest, escaped)) = escape(input) {
                literal.push(escaped.encode_utf8(&mut [0; 4]), written(rest));
                input = rest;
            } else {
                (input, _) = ordinary(input)?;
                literal.push_part(self.text, start..self.offset(input));
            }
        }
        close(&mut parts, literal);
        Ok((input, (parts, height)))
    }

    fn insert(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, insert) = preceded(tag("${"), |rest| self.expression(rest)).parse(input)?;
        match symbol("}")(rest) {
            Ok((rest, _)) => Ok((rest, insert)),
            Err(_) => refuse(self.surprise(rest, "`}`").help("a literal `${` is written `$${`")),
        }
    }
}
