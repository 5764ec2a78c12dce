//! What one case may ask for.

/// Bytes of declared memory and constant arrays.
pub const CASE_MEMORY: usize = 8 << 30;
/// Turns of a `for` with `threads`, times those of any around it.
pub const THREADS: usize = 256;
/// Definitions that wait for each other's values.
pub const DEFINITION_DEPTH: usize = 64;
/// Bytes of a source, IL or data file.
pub const FILE_SIZE: u64 = 1 << 30;
/// Steps that checking visits before it follows only the first turn of each loop.
pub const CHECKED_STEPS: usize = 2000;
/// Entries that a list is padded to.
pub const PADDED_ENTRIES: usize = 1 << 16;
/// Turns of one `while`.
pub const WHILE_TURNS: usize = 1 << 14;
/// Different outcomes of one `tally`.
pub const OUTCOMES: usize = 4096;
/// Repeats of one `atomic` step.
pub const ATOMIC_TIMES: u64 = 1 << 28;
/// For one call of a reference, and for compiling it.
pub const REFERENCE_TIME: std::time::Duration = std::time::Duration::from_secs(120);
/// Bytes that a comparison keeps on disk of the reference's memory, for one run of one case.
pub const JOURNAL_BYTES: u64 = 16 << 30;
/// Launches of one case that are timed.
pub const TIMED_LAUNCHES: usize = 100_000;
/// Times that one run of a case reports, which must fit into one answer of a worker.
pub const SAMPLES: usize = 500_000;
