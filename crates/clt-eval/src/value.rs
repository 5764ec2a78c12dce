//! What an expression gives.

use std::sync::Arc;

use clt_value::{Array, Type};

/// Something of the host's: a handle, memory, a callback's record. Only the host knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object(pub usize);

#[derive(Clone, Debug)]
pub enum Value {
    /// Needs a device, or follows from a mistake that is already reported.
    Unknown,
    Null,
    Bool(bool),
    Text(Arc<str>),
    Type(Type),
    List(Arc<[Value]>),
    Array(Array),
    Object(Object),
    /// `address(base[n])`, with the offset in bytes.
    Address {
        base: Object,
        offset: u64,
    },
}
