//! Host memory that a driver may read and write at any time, and so is never borrowed.

use std::alloc::{self, Layout};
use std::ffi::{CStr, c_char};
use std::ptr;

use clt_value::POISON;

use crate::Word;

/// Enough for `double16`; bigger blocks start on a page, which lets drivers use them in place.
const ALIGNMENT: usize = 128;
const PAGE: usize = 4096;
/// Poison behind the block, so that a small overrun is seen and does no harm.
const MARGIN: usize = 64;

/// An aligned allocation that starts out as poison.
#[derive(Debug)]
pub struct Block {
    address: usize,
    layout: Layout,
}

impl Block {
    pub fn new(size: usize) -> Self {
        let alignment = if size >= PAGE { PAGE } else { ALIGNMENT };
        let layout = Layout::from_size_align(size + MARGIN, alignment).expect("callers limit the size");
        // SAFETY: the margin makes the size non-zero.
        let start = unsafe { alloc::alloc(layout) };
        if start.is_null() {
            alloc::handle_alloc_error(layout);
        }
        // SAFETY: exactly the bytes just allocated.
        unsafe { start.write_bytes(POISON, layout.size()) };
        Self { address: start as usize, layout }
    }

    pub fn holding(bytes: &[u8]) -> Self {
        let block = Self::new(bytes.len());
        write(block.address(), bytes);
        block
    }

    pub fn address(&self) -> Word {
        self.address as Word
    }

    pub fn size(&self) -> usize {
        self.layout.size() - MARGIN
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.size()];
        read(self.address(), &mut bytes);
        bytes
    }

    pub fn is_overrun(&self) -> bool {
        let mut margin = [0; MARGIN];
        read(self.address() + self.size() as Word, &mut margin);
        margin != [POISON; MARGIN]
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { alloc::dealloc(self.address as *mut u8, self.layout) };
    }
}

/// Copies from a block, or from memory that the driver mapped or allocated.
pub fn read(address: Word, into: &mut [u8]) {
    // SAFETY: callers stay within a live block or within the range that the driver said it gave.
    unsafe { ptr::copy(address as *const u8, into.as_mut_ptr(), into.len()) };
}

/// Copies a text that the driver owns, without its NUL.
pub fn read_text(address: Word) -> Vec<u8> {
    // SAFETY: callers pass an address, not NULL, that the driver gave as a C string.
    unsafe { CStr::from_ptr(address as *const c_char) }.to_bytes().to_vec()
}

/// Copies to a block, or to memory that the driver mapped or allocated.
pub fn write(address: Word, bytes: &[u8]) {
    // SAFETY: as in `read`.
    unsafe { ptr::copy(bytes.as_ptr(), address as *mut u8, bytes.len()) };
}

#[cfg(test)]
mod tests {
    use super::{Block, write};

    #[test]
    fn a_write_one_past_the_end_is_seen() {
        let block = Block::holding(&[1, 2, 3]);
        assert_eq!((block.bytes(), block.is_overrun()), (vec![1, 2, 3], false));
        write(block.address() + 3, &[0]);
        assert!(block.is_overrun());
    }
}
