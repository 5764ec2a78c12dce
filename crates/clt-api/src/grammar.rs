//! The part of C that prototypes, types and constants are written in. Names are not looked up here.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, eof, opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0, many0_count, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{Finish, Parser};

use crate::mistake::{Mistake, Result};

/// A type and, usually, a name.
pub struct Declaration<'a> {
    pub text: &'a str,
    /// Such as `cl_uint` or `unsigned long`.
    pub base: &'a str,
    /// For each star, whether what it points to is `const`.
    pub pointers: Vec<bool>,
    /// Whether the declared thing, or each of its elements, is `const`.
    pub constant: bool,
    pub name: Option<&'a str>,
    /// What stands in each pair of brackets, which may be nothing.
    pub dimensions: Vec<&'a str>,
    /// The parameters, if it is a pointer to a function.
    pub callback: Option<Vec<Declaration<'a>>>,
}

pub struct Prototype<'a> {
    /// The result and the function's name.
    pub head: Declaration<'a>,
    pub parameters: Vec<Declaration<'a>>,
}

pub enum Definition<'a> {
    Alias(Declaration<'a>),
    /// The fields. Those of one union are together.
    Struct(Vec<Vec<Declaration<'a>>>),
}

/// `value << shift`, each a number or a name.
pub struct Term<'a> {
    pub value: &'a str,
    pub shift: Option<&'a str>,
}

pub fn prototype(text: &str) -> Result<'_, Prototype<'_>> {
    let list = |input| parameters(input, true);
    let parser = (expect("the type of the result", simple), expect("`(`", symbol('(')), list, opt(symbol(';')));
    let remedy = "write a C prototype, such as `cl_int clFlushACME(cl_command_queue command_queue)`";
    whole(text, parser, remedy).map(|(head, _, parameters, _)| Prototype { head, parameters })
}

pub fn definition(text: &str) -> Result<'_, Definition<'_>> {
    let union = preceded((keyword("union"), symbol('{')), (many0(field), close, opt(symbol(';'))));
    let group = alt((union.map(|(fields, ..)| fields), field.map(|field| vec![field])));
    let body = delimited((keyword("struct"), opt(word), symbol('{')), many0(group), (close, opt(symbol(';'))));
    let parser = alt((body.map(Definition::Struct), expect("a type", simple).map(Definition::Alias)));
    whole(text, parser, "write a C type, such as `cl_uint` or `struct { cl_uint count; size_t sizes[3]; }`")
}

pub fn answer(text: &str) -> Result<'_, Declaration<'_>> {
    whole(text, expect("a type", simple), "write the type of the answer, such as `cl_uint`, `size_t[3]` or `char[]`")
}

/// Terms joined by `|`, each perhaps in parentheses.
pub fn constant(text: &str) -> Result<'_, Vec<Term<'_>>> {
    let term = || alt((delimited(symbol('('), shift, expect("`)`", symbol(')'))), shift));
    let parser = (term(), many0(preceded(symbol('|'), term())));
    let (first, mut terms) = whole(text, parser, "write an integer, such as `0x4003`, `-1138` or `1 << 4`")?;
    terms.insert(0, first);
    Ok(terms)
}

pub fn name(text: &str) -> Result<'_, &str> {
    let remedy = "a name has only letters, digits and `_`, and does not start with a digit";
    whole(text, expect("a name", word), remedy)
}

struct Expected<'a> {
    rest: &'a str,
    what: &'static str,
}

impl<'a> ParseError<&'a str> for Expected<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, what: "something else" }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, Expected<'a>>;

fn whole<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = Expected<'a>>,
    remedy: &str,
) -> Result<'a, T> {
    match (parser, expect("nothing more", preceded(blank, eof))).parse(text).finish() {
        Ok((_, (value, _))) => Ok(value),
        Err(Expected { rest, what }) => {
            let rest = rest.trim_start();
            let found = word(rest).map_or(&rest[..rest.ceil_char_boundary(1)], |(_, word)| word);
            let title = match found {
                "" => format!("expected {what} at the end"),
                _ => format!("expected {what}, found `{found}`"),
            };
            Err(Mistake::new(found, title, remedy))
        }
    }
}

/// Makes it a mistake for `parser` not to match.
fn expect<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Expected<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |rest| {
        parser.parse(rest).map_err(|error| match error {
            nom::Err::Error(_) => nom::Err::Failure(Expected { rest, what }),
            failure => failure,
        })
    }
}

pub fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Spaces, comments, and the macros with which headers decorate a prototype.
fn blank(input: &str) -> Parsed<'_, ()> {
    // This runs before every token of the core table, at every start.
    let input = input.trim_ascii_start();
    if !matches!(input.as_bytes(), [b'/', ..] | [b'C', b'L', ..] | [b'e', b'x', ..]) {
        return Ok((input, ()));
    }
    let decoration = verify(take_while1(is_word), |word: &str| {
        ["extern", "CL_CALLBACK"].contains(&word)
            || ["CL_API_", "CL_EXT_PREFIX__", "CL_EXT_SUFFIX__"].iter().any(|start| word.starts_with(start))
    });
    let block_comment = delimited(tag("/*"), take_until("*/"), tag("*/"));
    let line_comment = preceded(tag("//"), take_till(|letter| letter == '\n'));
    many0_count(alt((take_while1(char::is_whitespace), block_comment, line_comment, decoration))).map(drop).parse(input)
}

fn symbol<'a>(wanted: char) -> impl Parser<&'a str, Output = char, Error = Expected<'a>> {
    preceded(blank, char(wanted))
}

fn word(input: &str) -> Parsed<'_, &str> {
    let (input, ()) = blank(input)?;
    let length = input.bytes().position(|byte| !is_word(byte.into())).unwrap_or(input.len());
    match input.split_at(length) {
        (word, rest) if length > 0 && !word.as_bytes()[0].is_ascii_digit() => Ok((rest, word)),
        _ => Err(nom::Err::Error(Expected { rest: input, what: "a name" })),
    }
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Expected<'a>> {
    verify(word, move |word: &str| word == wanted)
}

/// Whether `const` is among any qualifiers here.
fn qualifiers(input: &str) -> Parsed<'_, bool> {
    let qualifier = verify(word, |word: &str| matches!(word, "const" | "volatile" | "restrict" | "struct"));
    many0(qualifier).map(|words| words.contains(&"const")).parse(input)
}

fn base(input: &str) -> Parsed<'_, &str> {
    let part = verify(word, |word: &str| matches!(word, "signed" | "unsigned" | "char" | "short" | "int" | "long"));
    preceded(blank, alt((recognize(many1_count(part)), word))).parse(input)
}

fn dimension(input: &str) -> Parsed<'_, &str> {
    delimited((symbol('['), blank), take_while(is_word), expect("`]`", symbol(']'))).parse(input)
}

/// Any declaration but a callback's.
fn simple(input: &str) -> Parsed<'_, Declaration<'_>> {
    let stars = many0(preceded(symbol('*'), qualifiers));
    let parts = (qualifiers, base, qualifiers, stars, opt(word), many0(dimension));
    let (rest, (text, (before, base, after, mut pointers, name, dimensions))) =
        preceded(blank, consumed(parts)).parse(input)?;
    pointers.insert(0, before || after);
    let constant = pointers.pop() == Some(true);
    Ok((rest, Declaration { text, base, pointers, constant, name, dimensions, callback: None }))
}

fn parameter(input: &str, may_be_callback: bool) -> Parsed<'_, Declaration<'_>> {
    let (rest, mut declaration) = expect("a parameter", simple)(input)?;
    if !may_be_callback || declaration.name.is_some() {
        return Ok((rest, declaration));
    }
    let name = delimited(expect("`*`", symbol('*')), opt(word), expect("`)`", symbol(')')));
    let list = preceded(expect("`(`", symbol('(')), |input| parameters(input, false));
    let (rest, callback) = opt(preceded(symbol('('), (name, list))).parse(rest)?;
    if let Some((name, parameters)) = callback {
        declaration.name = name;
        declaration.callback = Some(parameters);
    }
    Ok((rest, declaration))
}

/// What follows the opening parenthesis, up to and with the closing one.
fn parameters(input: &str, may_be_callbacks: bool) -> Parsed<'_, Vec<Declaration<'_>>> {
    let (mut input, mut closed) = opt((opt(keyword("void")), symbol(')'))).map(|end| end.is_some()).parse(input)?;
    let mut list = Vec::new();
    while !closed {
        let (rest, declaration) = parameter(input, may_be_callbacks)?;
        list.push(declaration);
        (input, closed) = expect("`,` or `)`", preceded(blank, one_of(",)"))).map(|next| next == ')').parse(rest)?;
    }
    Ok((input, list))
}

fn field(input: &str) -> Parsed<'_, Declaration<'_>> {
    (simple, expect("`;`", symbol(';'))).map(|(field, _)| field).parse(input)
}

fn close(input: &str) -> Parsed<'_, char> {
    expect("a field or `}`", symbol('}'))(input)
}

fn shift(input: &str) -> Parsed<'_, Term<'_>> {
    let operand = || expect("a number", preceded(blank, recognize((opt(one_of("+-")), take_while1(is_word)))));
    (operand(), opt(preceded((blank, tag("<<")), operand()))).map(|(value, shift)| Term { value, shift }).parse(input)
}
