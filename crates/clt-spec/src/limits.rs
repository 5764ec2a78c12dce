//! What loading refuses to go beyond. The limits on nesting and aliases are in `clt_syntax::limits`.

use std::time::Duration;

/// Of a spec, a suite file or a file of known results.
pub const FILE_BYTES: u64 = 32 << 20;
/// Of all the matrices of one file together, before `where`.
pub const COMBINATIONS: usize = 4_000_000;
/// Names in one matrix.
pub const MATRIX_NAMES: usize = 32;
/// `let`s that depend on each other, where a matrix needs their values.
pub const LET_CHAIN: usize = 32;
/// Mistakes shown for one file or case.
pub const FINDINGS: usize = 100;
pub const TIMEOUT: Duration = Duration::from_hours(1000);
