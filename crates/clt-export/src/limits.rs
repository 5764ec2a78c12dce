//! How much one file may hold.

/// Bytes of C for one case. A worker's message must have room for them.
pub const CASE_BYTES: usize = 32 << 20;
/// Bytes of C for all cases.
pub const FILE_BYTES: usize = 256 << 20;
/// Files that a source includes, directly or not.
pub const HEADERS: usize = 256;
