//! The application's memory.

use std::borrow::Cow;
use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::ops::Range;

const PAGE: u64 = 4096;
const EFAULT: i32 = 14;

unsafe extern "C" {
    fn process_vm_readv(
        process: c_int,
        to: *const [u64; 2],
        to_count: c_ulong,
        from: *const [u64; 2],
        from_count: c_ulong,
        flags: c_ulong,
    ) -> c_long;
}

/// Memory that a driver has accepted for the present call or an unfinished command, or that it gave.
pub fn accepted<'a>(address: u64, length: u64) -> &'a [u8] {
    if address == 0 || length == 0 {
        return &[];
    }
    // SAFETY: OpenCL obliges the application to keep that memory valid until it learns that the command is complete, and
    // it learns so through this layer.
    unsafe { std::slice::from_raw_parts(address as *const u8, length as usize) }
}

/// Memory that no driver has accepted yet. A call that will be refused may state a length that its pointer lacks.
pub fn offered<'a>(address: u64, length: u64) -> Option<&'a [u8]> {
    let last = address.checked_add(length.saturating_sub(1)).filter(|_| address >= PAGE && length <= 1 << 30)?;
    let is_readable = |page: u64| {
        let mut byte = 0_u8;
        let (to, from) = ([crate::driver::address(&mut byte), 1], [page * PAGE, 1]);
        // SAFETY: it writes one byte, to `byte`, and reports a bad source instead of touching it.
        let count = unsafe { process_vm_readv(std::process::id() as c_int, &to, 1, &from, 1, 0) };
        count == 1 || std::io::Error::last_os_error().raw_os_error() != Some(EFAULT)
    };
    (address / PAGE + 1..=last / PAGE).all(is_readable).then(|| accepted(address, length))
}

/// Without its zero.
pub fn text<'a>(address: u64) -> Option<&'a [u8]> {
    // SAFETY: the application passes it as a C string.
    (address >= PAGE).then(|| unsafe { CStr::from_ptr(address as *const _) }.to_bytes())
}

/// Those that cannot be read are zero.
pub fn words<const N: usize>(address: u64) -> [u64; N] {
    let mut words = crate::format::words(offered(address, 8 * N as u64).unwrap_or_default());
    std::array::from_fn(|_| words.next().unwrap_or(0))
}

/// A status or a count that the driver has written.
pub fn narrow(address: u64) -> u32 {
    offered(address, 4).and_then(|bytes| bytes.try_into().ok()).map_or(0, u32::from_le_bytes)
}

/// Changes an output that the driver has written, or memory that it has just given.
pub fn overwrite(address: u64, bytes: &[u8]) {
    // SAFETY: the driver could write there, and the application has not yet got control back.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), address as *mut u8, bytes.len()) }
}

/// A box of bytes, rows and slices in host memory.
#[derive(Clone, Copy)]
pub struct Rows {
    start: u64,
    lengths: [u64; 3],
    pitches: [u64; 2],
}

impl Rows {
    pub fn plain(start: u64, length: u64) -> Self {
        Self::new(start, [0; 3], [length, 1, 1], [0; 2])
    }

    /// A pitch of zero leaves no gap.
    pub fn new(base: u64, origin: [u64; 3], lengths: [u64; 3], [row, slice]: [u64; 2]) -> Self {
        let row = if row == 0 { lengths[0] } else { row };
        let slice = if slice == 0 { row * lengths[1] } else { slice };
        Self { start: base + origin[0] + origin[1] * row + origin[2] * slice, lengths, pitches: [row, slice] }
    }

    /// From its first byte to its last.
    pub fn span(self) -> Range<u64> {
        let ([width, rows, slices], [row, slice]) = (self.lengths, self.pitches);
        let length = if self.lengths.contains(&0) { 0 } else { (slices - 1) * slice + (rows - 1) * row + width };
        self.start..self.start + length
    }

    /// Its bytes, without the gaps.
    pub fn packed<'a>(self) -> Cow<'a, [u8]> {
        let ([width, rows, slices], [row, slice], span) = (self.lengths, self.pitches, self.span());
        if span.end - span.start == width * rows * slices {
            return accepted(span.start, span.end - span.start).into();
        }
        let starts = (0..slices).flat_map(|z| (0..rows).map(move |y| self.start + z * slice + y * row));
        Vec::from_iter(starts.map(|start| accepted(start, width))).concat().into()
    }
}
