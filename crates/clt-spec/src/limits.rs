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
/// Functions that call each other in a chain, or procedures that do.
pub const CALL_DEPTH: usize = 32;
/// Steps inside each other, with the procedures written out.
pub const STEP_DEPTH: usize = 64;
/// The steps that one procedure, or all the `do`s of a case, stand for when written out.
pub const WRITTEN_OUT_STEPS: usize = 100_000;
/// Names and values of one case's `env` together.
pub const ENV_BYTES: usize = 64 << 10;
/// Of one function or procedure.
pub const PARAMETERS: usize = 64;
/// The libraries of one spec, imported directly or not.
pub const LIBRARIES: usize = 64;
