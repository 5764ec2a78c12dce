//! What all the parsers share: tokens, places, limits and the wording of surprises.

use std::cell::Cell;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::{not, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::ast::{Expr, ExprKind, Ident};
use crate::{Diagnostic, Span, Text, limits};

/// A token that is not there has no diagnostic; a mistake has one.
pub struct Fault(Option<Diagnostic>);

impl<I> ParseError<I> for Fault {
    fn from_error_kind(_: I, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: I, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Fault>;
pub type Checked<T> = Result<T, nom::Err<Fault>>;

pub fn refuse<T>(mistake: Diagnostic) -> Checked<T> {
    Err(nom::Err::Failure(Fault(Some(mistake))))
}

/// An expression, with what only the parser needs to know of it.
pub struct Tree {
    pub expr: Expr,
    pub height: usize,
    pub parenthesised: bool,
}

/// Every input of its parsers is a tail of `text`.
pub struct Grammar<'a> {
    pub text: &'a Text,
    outermost: &'a Text,
    /// The name whose substitute `text` is, and the grammar that met it.
    expanding: Option<(&'a str, &'a Grammar<'a>)>,
    depth: &'a Cell<usize>,
    substituted_bytes: &'a Cell<usize>,
}

/// Runs `parser` on all of `text`.
pub fn read<T>(
    text: &Text,
    parser: impl for<'a> FnOnce(&Grammar<'a>, &'a str) -> Parsed<'a, T>,
) -> Result<T, Diagnostic> {
    let (depth, substituted_bytes) = (&Cell::new(0), &Cell::new(0));
    let grammar = Grammar { text, outermost: text, expanding: None, depth, substituted_bytes };
    grammar.finish(parser(&grammar, text.as_str()))
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether `text` is a C identifier.
pub fn is_name(text: &str) -> bool {
    word(text).is_ok_and(|(_, name)| name == text)
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(|first| first.is_ascii_alphabetic() || first == '_'), take_while(is_word_character)))
        .parse(input.trim_ascii_start())
}

pub fn keyword<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| verify(word, |found: &str| found == wanted).parse(input)
}

pub fn symbol<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| tag(wanted)(input.trim_ascii_start())
}

/// `=`, but not `==`.
pub fn assignment(input: &str) -> Parsed<'_, &str> {
    terminated(symbol("="), not(char('='))).parse(input)
}

impl<'a> Grammar<'a> {
    fn finish<T>(&self, parsed: Parsed<'a, T>) -> Result<T, Diagnostic> {
        match parsed {
            Ok((rest, value)) if rest.trim_ascii().is_empty() => Ok(value),
            Ok((rest, _)) => Err(self.surprise(rest, "an operator or the end")),
            Err(nom::Err::Failure(Fault(Some(mistake)))) => Err(mistake),
            Err(_) => Err(self.surprise(self.text.as_str(), "a value")),
        }
    }

    pub fn offset(&self, rest: &str) -> usize {
        self.text.as_str().len() - rest.len()
    }

    /// The place of what was read on the way from `input` to `rest`, less the space before it.
    pub fn span(&self, input: &str, rest: &str) -> Span {
        self.text.span(self.offset(input.trim_ascii_start())..self.offset(rest))
    }

    pub fn name(&self, input: &'a str) -> Parsed<'a, Ident> {
        let (rest, name) = self.require(word, input, "a name")?;
        Ok((rest, Ident { name: name.into(), span: self.span(input, rest) }))
    }

    /// A name that is being given to something.
    pub fn new_name(&self, input: &'a str) -> Parsed<'a, Ident> {
        let (rest, ident) = self.name(input)?;
        match self.substitute_for(&ident.name) {
            None => Ok((rest, ident)),
            Some((name, value)) => refuse(
                Diagnostic::error(ident.span, format!("`{name}` is already a name of the matrix"))
                    .also(value.whole(), "one of its values")
                    .help("choose another name"),
            ),
        }
    }

    /// Reads a token that has to be there.
    pub fn require<T>(&self, token: impl Fn(&'a str) -> Parsed<'a, T>, input: &'a str, what: &str) -> Parsed<'a, T> {
        token(input).or_else(|_| refuse(self.surprise(input, what)))
    }

    pub fn surprise(&self, input: &'a str, expected: &str) -> Diagnostic {
        let before = self.text.as_str()[..self.offset(input)].trim_ascii_end();
        let input = input.trim_ascii_start();
        let token = alt((tag("${"), word, recognize(satisfy(|_| true)))).parse(input);
        let Ok((rest, found)) = token else {
            let last = self.text.span(before.floor_char_boundary(before.len().saturating_sub(1))..before.len());
            return Diagnostic::error(last, format!("expected {expected}, but nothing follows"));
        };
        let span = self.span(input, rest);
        let shown =
            if found.is_ascii() { format!("`{found}`") } else { format!("`{found}` ({})", found.escape_unicode()) };
        let mistake = Diagnostic::error(span, format!("expected {expected}, found {shown}"));
        match found {
            "?" => Diagnostic::error(span, "there is no `?:` operator").help("write `if(condition, a, b)`"),
            "and" => mistake.help("write `&&`"),
            "or" => mistake.help("write `||`"),
            "=" => mistake.help("to compare, write `==`"),
            "*" if before.ends_with('*') => mistake.help("for a power, write `pow(x, y)`"),
            "{" => mistake.help("a list is written `[1, 2]`, and a struct's value `Pair(1, 2)`"),
            "${" => mistake.help("in an expression, write the value without `${}`"),
            "&" => mistake.help("`&name` is only an argument of `call`; a pointer into memory is `address(x[4])`"),
            "for" => mistake.help("`for` goes inside a call or a list, once: `sum(x[n] for n in 0..4)`"),
            "within" | "unordered" | "outliers" => {
                mistake.help(format!("`{found}` may only end the data of an `expect`"))
            }
            _ if found.starts_with(is_word_character) && before.ends_with(')') => {
                mistake.help("an operator or a comma is missing; a cast is written as a call, `float(x)`")
            }
            _ if found.starts_with(is_word_character) && before.ends_with(is_word_character) => {
                mistake.help("an operator or a comma is missing")
            }
            _ => mistake,
        }
    }

    fn too_deep(span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("this expression is more than {} levels deep", limits::EXPRESSION_DEPTH))
            .help("name its parts with `let`, or use `sum(... for n in ...)` for a long chain")
    }

    /// A node over children of which the highest has the height `below`.
    pub fn tree(&self, kind: ExprKind, span: Span, below: usize) -> Checked<Tree> {
        if below >= limits::EXPRESSION_DEPTH {
            return refuse(Self::too_deep(span));
        }
        Ok(Tree { expr: Expr { kind, span }, height: below + 1, parenthesised: false })
    }

    /// Runs a parser that may come back here, and so bounds the recursion.
    pub fn nested<T>(&self, input: &'a str, parser: impl FnOnce(&'a str) -> Parsed<'a, T>) -> Parsed<'a, T> {
        if self.depth.get() >= limits::EXPRESSION_DEPTH {
            return refuse(Self::too_deep(self.span(input, input)));
        }
        self.depth.update(|depth| depth + 1);
        let parsed = parser(input);
        self.depth.update(|depth| depth - 1);
        parsed
    }

    fn is_expanding(&self, name: &str) -> bool {
        self.expanding.is_some_and(|(expanding, outer)| expanding == name || outer.is_expanding(name))
    }

    fn substitute_for(&self, name: &str) -> Option<(&'a str, &'a Text)> {
        let (name, value) = self.outermost.substitutes().iter().find(|(known, _)| **known == *name)?;
        (!self.is_expanding(name)).then_some((name, value))
    }

    /// A name in use, or what it stands for.
    pub fn named_value(&self, name: &str, span: Span) -> Checked<Tree> {
        let Some((name, text)) = self.substitute_for(name) else {
            return self.tree(ExprKind::Name(name.into()), span, 0);
        };
        self.substituted_bytes.update(|bytes| bytes + text.as_str().len());
        if self.substituted_bytes.get() > limits::SUBSTITUTED_BYTES {
            return refuse(Diagnostic::too_much_substituted(span));
        }
        let inner = Grammar { text, expanding: Some((name, self)), ..*self };
        match inner.finish(inner.data(text.as_str())) {
            Ok(tree) => Ok(Tree { expr: Expr { span, ..tree.expr }, parenthesised: true, ..tree }),
            Err(mistake) => refuse(mistake.also(span, format!("`{name}` is used as an expression here"))),
        }
    }
}
