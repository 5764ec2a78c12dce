//! Declared memory, and clt's own transfers to and from any memory.

mod constants;
mod declare;
mod guard;
mod image;
mod transfer;
mod window;

pub use image::ImageLayout;
pub use window::{cut, stretches};
