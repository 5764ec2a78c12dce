//! Reads piglit's program tests into the spec model.
