//! How much is read and shown. Result files keep everything.

/// The longest line of a result file.
pub const RECORD_BYTES: u64 = 64 << 20;

/// Characters shown of one line of a message, a log or the driver's output.
pub const LINE_CHARS: usize = 400;
/// Lines shown of one note or of the driver's output.
pub const BLOCK_LINES: usize = 100;
/// Characters shown of a source line before the mark, of the mark, and after it.
pub const SOURCE_CHARS: usize = 100;
/// Characters shown of one cell of a table.
pub const CELL_CHARS: usize = 160;

/// Rows of the closing summary's lists.
pub const SUMMARY_ROWS: usize = 50;
/// Missing shards that a message names.
pub const NAMED_SHARDS: usize = 10;

/// Bytes of findings and driver output in one HTML page. Later results keep their status and message.
pub const HTML_DETAIL_BYTES: usize = 32 << 20;
/// The part of them that expected results may use, so that they never crowd out a failure.
pub const HTML_EXPECTED_DETAIL_BYTES: usize = 12 << 20;
