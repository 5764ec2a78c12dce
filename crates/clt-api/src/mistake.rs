//! What is wrong with a piece of C.

use clt_syntax::nearest;

#[derive(Debug)]
pub struct Mistake<'a> {
    /// The part of the text that is at fault.
    pub at: &'a str,
    pub title: String,
    pub help: String,
}

pub type Result<'a, T> = std::result::Result<T, Mistake<'a>>;

impl<'a> Mistake<'a> {
    pub fn new(at: &'a str, title: impl Into<String>, help: impl Into<String>) -> Self {
        Self { at, title: title.into(), help: help.into() }
    }

    /// An unknown name. The nearest of `known`, if one is near, is offered before `remedy`.
    pub fn unknown<'k>(kind: &str, name: &'a str, known: impl IntoIterator<Item = &'k str>, remedy: &str) -> Self {
        let help = match nearest(name, known) {
            Some(near) => format!("did you mean `{near}`? If not, {remedy}"),
            None => remedy.to_owned(),
        };
        Self::new(name, format!("unknown {kind} `{name}`"), help)
    }
}
