//! Tests of the `clt` binary, as users run it, on real drivers.

mod commands;
mod devices;
mod installed;
mod known;
mod reports;
mod resuming;
mod running;
mod signals;
mod support;
mod survival;
mod verdicts;
