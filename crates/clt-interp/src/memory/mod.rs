//! Making memory, and clt's own transfers to and from any memory.

mod allocation;
mod guard;
mod image;
mod transfer;
mod window;

pub use allocation::{Allocation, Budget};
pub use guard::Guard;
pub use transfer::Transfer;
pub use window::{cut, overwrite, stretches, whole};
