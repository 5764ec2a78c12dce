//! What the reader refuses to go beyond. The size of a file is limited in `clt_spec::limits`.

/// Of one kernel.
pub const ARGUMENTS: usize = 4096;
/// Arguments that the tests of one file leave out, and so take from an earlier test.
pub const INHERITED_ARGUMENTS: usize = 100_000;
/// Names in one list of extensions or features.
pub const REQUIRED_NAMES: usize = 256;
