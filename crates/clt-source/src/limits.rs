//! A program past these limits is not read.

use std::time::Duration;

/// Headers inside headers.
pub const INCLUDE_DEPTH: usize = 64;
/// The bytes of a program's headers, and their number. One that is included again counts again.
pub const INCLUDED_BYTES: usize = 64 << 20;
pub const INCLUSIONS: usize = 1 << 14;
/// The bytes that macros may make of a program, and of one `#if`. Both are estimated from above.
pub const EXPANDED_BYTES: f64 = 3e7;
pub const CONDITION_BYTES: f64 = 1e5;
/// Brackets inside brackets, macros inside macros, and structs inside structs.
pub const NESTING: usize = 256;
/// For the preprocessor, and again for the grammar. Only a text that is made to defeat the other limits gets here.
pub const TIME: Duration = Duration::from_secs(60);
