//! The interpreter, with no OpenCL.

mod in_memory;
mod layers;
mod walking;
