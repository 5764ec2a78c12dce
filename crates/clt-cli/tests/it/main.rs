//! Tests of the `clt` binary, as users run it, on real drivers.

mod blessing;
mod commands;
mod compatibility;
mod devices;
mod files;
mod founding;
mod guarding;
mod installed;
mod known;
mod layout;
mod limits;
mod piglit;
mod reducing;
mod reports;
mod resuming;
mod running;
mod sanitizing;
mod signals;
mod starting;
mod stub_driver;
mod support;
mod survival;
mod tracing;
mod vendor;
mod verdicts;
mod watching;
