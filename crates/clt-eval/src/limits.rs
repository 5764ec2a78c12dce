//! How much an expression may ask for.

pub use clt_value::limits::ARRAY_BYTES;

/// Entries that `for`, or a comprehension that cannot be vectorised, may walk.
pub const LOOP_TURNS: usize = 1 << 17;
/// Entries that a list takes from other lists, at any depth.
pub const NESTED_ENTRIES: usize = 1 << 17;
/// Turns of all the comprehensions and reductions of one expression, over all its elements.
pub const WORK: u64 = 1 << 34;
/// Entries of an array that `sorted` or `scan` builds.
pub const BUILT_ENTRIES: usize = 1 << 28;
/// Scalars in one struct.
pub const STRUCT_SCALARS: usize = 1 << 16;
/// Dimensions of a declaration.
pub const DIMENSIONS: usize = 3;
/// Comprehensions inside one another.
pub const NESTED_COMPREHENSIONS: usize = 16;
/// Bytes of a text that `${...}` or `+` builds.
pub const TEXT_BYTES: usize = 1 << 26;
/// Bytes of an array that `concat` builds, and of the texts and arrays that `[value for n in range]` does.
pub const JOINED_BYTES: usize = 1 << 28;
/// A spec's functions that call one another, in a chain.
pub const NESTED_CALLS: usize = 32;
/// Names, literals, operators and calls in one call of a spec's function, when it is written out.
pub const CALL_PARTS: usize = 1 << 17;
/// Levels of such a call.
pub const CALL_LEVELS: usize = 256;
/// Parts of all such calls in one expression, with each turn that is compiled by itself.
pub const ALL_CALL_PARTS: usize = 1 << 22;
/// Bytes of a compiled regular expression.
pub const REGEX_BYTES: usize = 1 << 22;

/// The work that sampling spends on one expression before it gives up.
pub(crate) const SAMPLING_WORK: u64 = 1 << 16;
/// Data of up to this many scalars is evaluated whole even when sampling.
pub(crate) const SAMPLED_WHOLE: usize = 1024;
/// Elements sampled at each end of larger data.
pub(crate) const SAMPLED_ENDS: usize = 8;
/// The work that the wide reference may spend on one element.
pub(crate) const WIDE_WORK: u64 = 1 << 24;
/// After this many failures the verdict is certain, and the wide reference is no longer consulted.
pub(crate) const CONFIRMED_FAILURES: u64 = 64;
/// A `let` whose value in double may be this many ulp from the true one is not taken as exact by a verdict.
pub(crate) const TRUSTED_ULPS: f64 = 8.0;
/// Inputs are flushed in every subset of this many groups.
pub(crate) const FLUSH_GROUPS: u8 = 4;
