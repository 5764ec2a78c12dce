//! The host's atomic operations on memory that it shares with a device.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64};

use clt_value::Scalar;

use crate::{Region, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Load,
    Store,
    Exchange,
    CompareExchange,
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Min,
    Max,
}

impl Atomic {
    /// Acts on the start of the region, and gives the bits that were there. `None` if no such integer is there.
    pub fn apply(self, region: &Region, scalar: Scalar, [first, second]: [Word; 2]) -> Option<Word> {
        macro_rules! on {
            ($atomic:ty, $plain:ty) => {{
                // SAFETY: within the region and aligned, as tested below. clt touches it in no other way meanwhile.
                let cell = unsafe { <$atomic>::from_ptr(region.address() as *mut $plain) };
                let (first, second) = (first as $plain, second as $plain);
                let old = match self {
                    Self::Load => cell.load(SeqCst),
                    Self::Store | Self::Exchange => cell.swap(first, SeqCst),
                    Self::CompareExchange => {
                        cell.compare_exchange(first, second, SeqCst, SeqCst).unwrap_or_else(|it| it)
                    }
                    Self::Add => cell.fetch_add(first, SeqCst),
                    Self::Subtract => cell.fetch_sub(first, SeqCst),
                    Self::And => cell.fetch_and(first, SeqCst),
                    Self::Or => cell.fetch_or(first, SeqCst),
                    Self::Xor => cell.fetch_xor(first, SeqCst),
                    Self::Min => cell.fetch_min(first, SeqCst),
                    Self::Max => cell.fetch_max(first, SeqCst),
                };
                Some(old as Word)
            }};
        }
        match scalar {
            _ if region.size() < scalar.size() || !region.address().is_multiple_of(scalar.size() as Word) => None,
            Scalar::Int => on!(AtomicI32, i32),
            Scalar::UInt => on!(AtomicU32, u32),
            Scalar::Long => on!(AtomicI64, i64),
            Scalar::ULong => on!(AtomicU64, u64),
            _ => None,
        }
    }
}
