//! Results into what people and CI read.
