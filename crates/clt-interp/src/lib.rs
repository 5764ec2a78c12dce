//! Runs one case, step by step, with a device or without.
