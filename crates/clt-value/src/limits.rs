//! Input past these limits is refused.

/// The size of one struct.
pub const STRUCT_BYTES: usize = 1 << 20;

/// The size of one array, declared or read from a file.
pub const ARRAY_BYTES: usize = 8 << 30;

/// The text that describes the array in a `.npy` file.
pub const NPY_HEADER_BYTES: usize = 10_000;

/// The decoded pixels of a PNG file, which can be a thousand times the file's size.
pub const PICTURE_BYTES: usize = 1 << 30;

/// Wide reals overflow above 2 to this power, and underflow below its inverse.
pub const WIDE_EXPONENT: isize = 1 << 14;
