//! Tests of the `clt` binary, as users run it, on real drivers.

mod commands;
mod compatibility;
mod devices;
mod files;
mod founding;
mod installed;
mod known;
mod layout;
mod limits;
mod reports;
mod resuming;
mod running;
mod signals;
mod stub_driver;
mod support;
mod survival;
mod vendor;
mod verdicts;
