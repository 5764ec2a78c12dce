//! A `clGet*Info` query.

use std::fmt;
use std::sync::Arc;

use crate::{CType, Version};

#[derive(Clone, Debug)]
pub struct Query {
    /// Such as `CL_DEVICE_NAME`.
    pub constant: Arc<str>,
    pub value: u32,
    /// The function that answers it.
    pub function: Arc<str>,
    /// The handle type that it asks about.
    pub object: Arc<str>,
    /// The name in `object.name`.
    pub member: Arc<str>,
    pub answer: Answer,
    /// `None` for an extension's.
    pub since: Option<Version>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    One(CType),
    /// Any number of them.
    List(CType),
    /// Exactly that many.
    Array(CType, usize),
    Text,
    /// `CL_PROGRAM_BINARIES`: the caller supplies room for each.
    Binaries,
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(ty) => write!(out, "{ty}"),
            Self::List(ty) => write!(out, "{ty}[]"),
            Self::Array(ty, length) => write!(out, "{ty}[{length}]"),
            Self::Text => out.write_str("char[]"),
            Self::Binaries => out.write_str("unsigned char *[]"),
        }
    }
}
