//! What the readers and parsers refuse to go beyond.

/// Levels of an expression's tree. Each operator of a chain such as `a + b + c` is a level.
pub const EXPRESSION_DEPTH: usize = 100;
/// Bytes of matrix values that may be put into one text or expression.
pub const SUBSTITUTED_BYTES: usize = 4 << 20;
/// Lists and maps inside each other.
pub const DOCUMENT_DEPTH: usize = 64;
/// Keys and values in one file, with its aliases expanded. In YAML, a long list of numbers counts as one.
pub const DOCUMENT_VALUES: usize = 600_000;
/// Bytes of keys and values in one file, with its aliases expanded.
pub const DOCUMENT_BYTES: usize = 64 << 20;
