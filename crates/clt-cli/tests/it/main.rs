//! Tests of the `clt` binary, as users run it, on real drivers.

mod commands;
mod devices;
mod known;
mod resuming;
mod running;
mod signals;
mod support;
mod survival;
mod verdicts;
