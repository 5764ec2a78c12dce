//! Host memory that a driver may read and write at any time, and so is never borrowed.

use std::alloc::{self, Layout};
use std::ffi::{CStr, c_char};
use std::ptr;
use std::sync::Arc;

use clt_value::POISON;

use crate::Word;

/// Enough for `double16`; bigger blocks start on a page, which lets drivers use them in place.
const ALIGNMENT: usize = 128;
const PAGE: usize = 4096;
/// Poison behind a block, so that a small overrun is seen and does no harm.
const MARGIN: usize = 64;

/// A stretch of memory. No access leaves it.
#[derive(Clone, Debug)]
pub struct Region {
    address: usize,
    size: usize,
    /// `None` for memory that something else owns.
    block: Option<Arc<Block>>,
}

#[derive(Debug)]
struct Block {
    address: usize,
    layout: Layout,
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: allocated in `Region::poisoned` with this layout.
        unsafe { alloc::dealloc(self.address as *mut u8, self.layout) };
    }
}

impl Region {
    /// New, aligned memory.
    pub fn poisoned(size: usize) -> Self {
        let alignment = if size >= PAGE { PAGE } else { ALIGNMENT };
        let layout = Layout::from_size_align(size + MARGIN, alignment).expect("callers limit the size");
        // SAFETY: the margin makes the size non-zero.
        let start = unsafe { alloc::alloc(layout) };
        if start.is_null() {
            alloc::handle_alloc_error(layout);
        }
        // SAFETY: exactly the bytes just allocated.
        unsafe { start.write_bytes(POISON, layout.size()) };
        Self { address: start as usize, size, block: Some(Arc::new(Block { address: start as usize, layout })) }
    }

    pub fn holding(bytes: &[u8]) -> Self {
        let region = Self::poisoned(bytes.len());
        region.write(bytes);
        region
    }

    /// # Safety
    ///
    /// These bytes must be readable, and writable if they are written, for as long as the region is used.
    pub unsafe fn foreign(address: Word, size: usize) -> Self {
        Self { address: address as usize, size, block: None }
    }

    /// A text without its NUL.
    ///
    /// # Safety
    ///
    /// A C string must start there, and last for as long as the region is used.
    pub unsafe fn foreign_text(address: Word) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::foreign(address, CStr::from_ptr(address as *const c_char).count_bytes()) }
    }

    pub fn address(&self) -> Word {
        self.address as Word
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// What is left from `offset` on.
    pub fn after(&self, offset: usize) -> Self {
        let offset = offset.min(self.size);
        Self { address: self.address + offset, size: self.size - offset, block: self.block.clone() }
    }

    pub fn read(&self, into: &mut [u8]) {
        assert!(into.len() <= self.size, "a read stays inside its region");
        // SAFETY: within the region, whose constructor vouches for it.
        unsafe { ptr::copy(self.address as *const u8, into.as_mut_ptr(), into.len()) };
    }

    pub fn write(&self, bytes: &[u8]) {
        assert!(bytes.len() <= self.size, "a write stays inside its region");
        // SAFETY: as in `read`.
        unsafe { ptr::copy(bytes.as_ptr(), self.address as *mut u8, bytes.len()) };
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.size];
        self.read(&mut bytes);
        bytes
    }

    /// Whether something wrote just behind memory of clt's own.
    pub fn is_overrun(&self) -> bool {
        self.block.as_ref().is_some_and(|block| {
            let margin = Self { address: block.address + block.layout.size() - MARGIN, size: MARGIN, block: None };
            margin.bytes() != [POISON; MARGIN]
        })
    }
}

/// Gives the heap's free pages back to the system. A leak that took such pages would not make the process grow.
pub fn trim_heap() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes the allocator's own locks, and touches only free memory.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(test)]
mod tests {
    use super::Region;

    #[test]
    fn a_write_one_past_the_end_is_seen() {
        let region = Region::holding(&[1, 2, 3]);
        assert_eq!((region.bytes(), region.is_overrun()), (vec![1, 2, 3], false));
        // SAFETY: the margin behind the block.
        unsafe { Region::foreign(region.address() + 3, 1) }.write(&[0]);
        assert!(region.is_overrun());
    }

    #[test]
    #[should_panic(expected = "inside its region")]
    fn no_access_leaves_a_region() {
        Region::holding(&[1, 2, 3]).after(2).write(&[0, 0]);
    }
}
