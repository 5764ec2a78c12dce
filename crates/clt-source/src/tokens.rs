//! The tokens of a text as it is written, before any macro or `#if`.

use std::ops::Range;

use rucc_base::Interner;
use rucc_lex::{Options, PpToken, Punct, TokenFlags, tokenize};

/// The bytes to give the lexer, which panics where a text ends in a continued line.
pub fn ended(text: &str) -> Vec<u8> {
    [text.as_bytes(), b"\n\n"].concat()
}

pub fn read(text: &str, names: &mut Interner) -> Vec<PpToken> {
    let (mut tokens, _) = tokenize(&ended(text), 0, Options::new(), names);
    tokens.retain(|token| !token.is_eof());
    tokens
}

pub fn lines(tokens: &[PpToken]) -> impl Iterator<Item = &[PpToken]> {
    tokens.chunk_by(|_, next| !next.flags.has(TokenFlags::START_OF_LINE))
}

/// The name of the directive that a line is, and what follows it.
pub fn directive<'a, 'n>(line: &'a [PpToken], names: &'n Interner) -> Option<(&'n str, &'a [PpToken])> {
    let [hash, name, rest @ ..] = line else { return None };
    Some((names.resolve(name.value?), rest)).filter(|_| hash.punct() == Some(Punct::Hash))
}

pub fn place(token: &PpToken) -> Range<usize> {
    token.span.lo as usize..token.span.hi as usize
}

/// The names in the conditions of `#if` and its kin.
pub fn tested_names(text: &str) -> Vec<String> {
    let mut names = Interner::new();
    let tokens = read(text, &mut names);
    let directives = lines(&tokens).filter_map(|line| directive(line, &names));
    let conditions = directives.filter(|(name, _)| ["if", "ifdef", "ifndef", "elif"].contains(name));
    conditions.flat_map(|(_, rest)| rest).filter_map(|token| Some(names.resolve(token.value?).to_owned())).collect()
}

/// The code in a file that is a C++ raw string, `R"(` to `)"`, made for a host program to include. `None` for any other.
pub fn without_raw_string(text: &str) -> Option<&str> {
    let first = read(text, &mut Interner::new()).first().map(place)?;
    let (delimiter, rest) = text.get(first.start..)?.strip_prefix("R\"")?.split_once('(')?;
    Some(rest.rsplit_once(&format!("){delimiter}\""))?.0)
}

/// For each place where `name` is followed by a list in parentheses and then a body: the bytes of each parameter.
pub fn parameter_lists(text: &str, name: &str) -> Vec<Vec<Range<usize>>> {
    let tokens = read(text, &mut Interner::new());
    // The places of the commas and the parenthesis before them, for each parenthesis that is open.
    let (mut open, mut lists) = (Vec::<Vec<usize>>::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match token.punct() {
            Some(Punct::LParen) => open.push(vec![at]),
            Some(Punct::Comma) => open.last_mut().into_iter().for_each(|marks| marks.push(at)),
            Some(Punct::RParen) => {
                let Some(mut marks) = open.pop() else { continue };
                let is_named = tokens[..marks[0]].last().is_some_and(|before| text.get(place(before)) == Some(name));
                if is_named && tokens.get(at + 1).is_some_and(|next| next.punct() == Some(Punct::LBrace)) {
                    marks.push(at);
                    let between = |pair: &[usize]| place(&tokens[pair[0]]).end..place(&tokens[pair[1]]).start;
                    lists.push(marks.windows(2).map(between).collect());
                }
            }
            _ => {}
        }
    }
    lists
}
