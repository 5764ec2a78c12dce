//! What a worker prints, kept in bounded memory.

use crate::limits::{ERROR_BYTES, OUTPUT_TAIL_BYTES, PRINTED_BYTES};

#[derive(Default)]
pub struct Capture {
    /// The start of standard output, which specs examine.
    printed: Vec<u8>,
    printed_overflowed: bool,
    gave_part_of_printed: bool,
    /// The start of the standard error that the worker has not yet taken.
    errors: Vec<u8>,
    gave_part_of_errors: bool,
    /// The end of both streams, which reports show.
    tail: Vec<u8>,
    total: u64,
}

impl Capture {
    pub fn add_stdout(&mut self, bytes: &[u8]) {
        let kept = bytes.len().min(PRINTED_BYTES - self.printed.len());
        self.printed.extend_from_slice(&bytes[..kept]);
        self.printed_overflowed |= kept < bytes.len();
        self.add_to_tail(bytes);
    }

    pub fn add_stderr(&mut self, bytes: &[u8]) {
        self.errors.extend_from_slice(&bytes[..bytes.len().min(ERROR_BYTES - self.errors.len())]);
        self.add_to_tail(bytes);
    }

    /// The worker puts these in its own words, so a report does not repeat them.
    pub fn take_errors(&mut self) -> Vec<u8> {
        self.gave_part_of_errors |= self.errors.len() == ERROR_BYTES;
        if !self.errors.is_empty() {
            let printed_end = &self.printed[self.printed.len().saturating_sub(OUTPUT_TAIL_BYTES)..];
            (self.tail, self.total) = (printed_end.to_vec(), self.printed.len() as u64);
        }
        std::mem::take(&mut self.errors)
    }

    fn add_to_tail(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(OUTPUT_TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(OUTPUT_TAIL_BYTES));
    }

    pub fn read_printed(&mut self) -> Vec<u8> {
        self.gave_part_of_printed |= self.printed_overflowed;
        self.printed.clone()
    }

    pub fn gave_part_of_printed(&self) -> bool {
        self.gave_part_of_printed
    }

    pub fn gave_part_of_errors(&self) -> bool {
        self.gave_part_of_errors
    }

    /// Whether these words are in what is kept of standard error. A backtrace may have pushed them out of the tail.
    pub fn has_error(&self, words: &str) -> bool {
        let beyond_errors = if self.errors.len() == ERROR_BYTES { &self.tail[..] } else { &[] };
        [&self.errors, beyond_errors].iter().any(|bytes| String::from_utf8_lossy(bytes).contains(words))
    }

    pub fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&self.tail);
        match self.total - self.tail.len() as u64 {
            0 => text.into(),
            dropped => format!("[{dropped} earlier bytes are left out]\n{text}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Capture, OUTPUT_TAIL_BYTES, PRINTED_BYTES};

    #[test]
    fn a_flood_keeps_its_start_for_specs_and_its_end_for_reports() {
        let mut capture = Capture::default();
        capture.add_stderr(b"warning");
        capture.add_stdout(&vec![b'x'; PRINTED_BYTES]);
        capture.read_printed();
        assert!(!capture.gave_part_of_printed());
        capture.add_stdout(b"last words");
        assert_eq!(capture.read_printed(), vec![b'x'; PRINTED_BYTES]);
        assert!(capture.gave_part_of_printed());
        let tail = capture.tail();
        assert!(tail.starts_with(&format!("[{} earlier bytes", PRINTED_BYTES + 17 - OUTPUT_TAIL_BYTES)));
        assert!(tail.ends_with("xxlast words"));
    }
}
