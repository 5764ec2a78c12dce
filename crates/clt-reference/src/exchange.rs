//! The nameless file that the function's process gets as its standard input, and maps.
//!
//! It holds room for the process's report, then each argument's bytes between fences, then a description of them.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use crate::{Argument, Fault, FaultKind};

pub(crate) const REPORT_BYTES: usize = 4096;
/// Its length is a multiple of every type's alignment.
const FENCE: [u8; 256] = [0xA5; 256];

pub(crate) struct Exchange {
    file: File,
    offsets: Vec<usize>,
    end: usize,
}

impl Exchange {
    pub(crate) fn new(arguments: &[Argument]) -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        let (mut offsets, mut end) = (Vec::new(), REPORT_BYTES);
        for argument in arguments {
            let is_same = |other: &Argument| matches!((argument, other), (Argument::Writable(a), Argument::Writable(b)) if Arc::ptr_eq(&a.bytes, &b.bytes));
            if let Some(earlier) = arguments[..offsets.len()].iter().position(is_same) {
                offsets.push(offsets[earlier]);
                continue;
            }
            let bytes = argument.typed().map_or(&[][..], |(.., bytes)| bytes);
            offsets.push(end + FENCE.len());
            for part in [&FENCE, bytes, &FENCE] {
                file.write_all_at(part, end as u64)?;
                end += part.len();
            }
            end = end.next_multiple_of(FENCE.len());
        }
        Ok(Self { file, offsets, end })
    }

    pub(crate) fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// Appends the description, and then where it starts, which is how the process finds it.
    pub(crate) fn describe(&self, description: &[u8]) -> io::Result<()> {
        self.file.write_all_at(&[description, &self.end.to_ne_bytes()].concat(), self.end as u64)
    }

    pub(crate) fn share(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Empty if the process ended before it could tell anything.
    pub(crate) fn report(&self) -> io::Result<String> {
        let mut bytes = [0; REPORT_BYTES];
        self.file.read_exact_at(&mut bytes, 0)?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())
    }

    pub(crate) fn write_back(&self, function: &str, arguments: &mut [Argument]) -> Result<(), Fault> {
        for (number, (argument, &offset)) in (1..).zip(arguments.iter().zip(&self.offsets)) {
            let length = argument.typed().map_or(0, |(.., bytes)| bytes.len());
            for (start, side) in [(offset - FENCE.len(), "before the start"), (offset + length, "past the end")] {
                let mut fence = FENCE;
                self.file.read_exact_at(&mut fence, start as u64)?;
                if fence != FENCE {
                    let message = format!("`{function}` wrote {side} of argument {number}");
                    return Err(
                        Fault::new(FaultKind::Overrun, message).remedy("check its indices and the array's size")
                    );
                }
            }
        }
        for (argument, &offset) in arguments.iter_mut().zip(&self.offsets) {
            if let Argument::Writable(array) = argument {
                self.file.read_exact_at(Arc::make_mut(&mut array.bytes).as_mut_slice(), offset as u64)?;
            }
        }
        Ok(())
    }
}
