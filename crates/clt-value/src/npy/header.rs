//! The header of a `.npy` file: a Python dictionary.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, multispace0, usize as length};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::separated_list0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

/// Brackets inside one another. A struct inside a struct takes two.
const DEPTH: usize = 34;

pub(super) struct Header<'a> {
    pub descr: Literal<'a>,
    pub fortran_order: bool,
    pub shape: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum Literal<'a> {
    Text(&'a str),
    Bool(bool),
    Length(usize),
    Tuple(Vec<Self>),
    List(Vec<Self>),
}

impl Literal<'_> {
    pub fn shape(&self) -> Option<Vec<usize>> {
        let Self::Tuple(lengths) = self else { return None };
        lengths.iter().map(|length| if let Self::Length(length) = length { Some(*length) } else { None }).collect()
    }
}

impl<'a> Header<'a> {
    /// The dictionary has just these three keys.
    pub fn parse(header: &'a str) -> Option<Self> {
        let entry = (terminated(text, symbol(':')), |input| literal(input, DEPTH));
        let (_, mut entries) = all_consuming(list('{', entry, '}')).parse(header).ok()?;
        entries.sort_by_key(|&(key, _)| key);
        match <[_; 3]>::try_from(entries).ok()? {
            [("descr", descr), ("fortran_order", Literal::Bool(fortran_order)), ("shape", shape)] => {
                Some(Self { descr, fortran_order, shape: shape.shape()? })
            }
            _ => None,
        }
    }
}

/// As Python writes it.
pub(super) fn tuple(lengths: &[usize]) -> String {
    let texts: Vec<_> = lengths.iter().map(usize::to_string).collect();
    format!("({}{})", texts.join(", "), if texts.len() == 1 { "," } else { "" })
}

fn symbol<'a>(symbol: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    delimited(multispace0, char(symbol), multispace0)
}

fn list<'a, T>(
    open: char,
    item: impl Parser<&'a str, Output = T, Error = ()>,
    close: char,
) -> impl Parser<&'a str, Output = Vec<T>, Error = ()> {
    delimited(symbol(open), separated_list0(symbol(','), item), preceded(opt(symbol(',')), symbol(close)))
}

fn text(input: &str) -> IResult<&str, &str, ()> {
    let quoted = |quote| delimited(char(quote), take_till(move |letter| letter == quote), char(quote));
    alt((quoted('\''), quoted('"'))).parse(input)
}

fn literal(input: &str, room: usize) -> IResult<&str, Literal<'_>, ()> {
    let room = room.checked_sub(1).ok_or(nom::Err::Failure(()))?;
    alt((
        text.map(Literal::Text),
        value(Literal::Bool(true), tag("True")),
        value(Literal::Bool(false), tag("False")),
        // Python 2 wrote `3L`.
        terminated(length, opt(char('L'))).map(Literal::Length),
        list('(', |input| literal(input, room), ')').map(Literal::Tuple),
        list('[', |input| literal(input, room), ']').map(Literal::List),
    ))
    .parse(input)
}
