//! What the flags and property lists of a call mean.

use crate::Api;

pub fn constant(name: &str) -> u64 {
    Api::core().constant(name).expect("a built-in constant") as u64
}

/// The flags of memory that is made on a parent: its own, and the parent's limits on host access unless it sets any.
pub fn inherited_memory_flags(own: u64, parent: u64) -> u64 {
    let limits = ["CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_READ_ONLY", "CL_MEM_HOST_NO_ACCESS"];
    let limits = limits.into_iter().fold(0, |all, name| all | constant(name));
    if own & limits == 0 { own | parent & limits } else { own }
}

/// Whether these properties make a queue that only kernels can use.
pub fn is_device_queue(properties: &[u64]) -> bool {
    let (key, flag) = (constant("CL_QUEUE_PROPERTIES"), constant("CL_QUEUE_ON_DEVICE"));
    properties.chunks_exact(2).any(|pair| pair[0] == key && pair[1] & flag != 0)
}

/// How many zeros must follow these properties. A partition by counts takes one for the counts and one for the list.
pub fn closing_zeros(properties: &[u64]) -> usize {
    let by_counts = ["CL_DEVICE_PARTITION_BY_COUNTS", "CL_DEVICE_PARTITION_BY_COUNTS_EXT"].map(constant);
    match (properties.first(), properties.last()) {
        (Some(first), Some(1..)) if by_counts.contains(first) => 2,
        _ => 1,
    }
}
