//! What a suite's `[api]` may hold.

/// Entries in each of its tables.
pub const MAX_ENTRIES: usize = 1000;
/// Bytes of one entry.
pub const MAX_ENTRY_LENGTH: usize = 16 * 1024;
pub const MAX_PARAMETERS: usize = 32;
/// Stars in one type, those of its typedefs included.
pub const MAX_POINTER_DEPTH: usize = 4;
/// Bytes of a struct, and elements of an array.
pub const MAX_TYPE_SIZE: usize = 1 << 20;
