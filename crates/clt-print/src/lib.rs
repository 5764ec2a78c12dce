//! Prints specs as YAML or TOML that a person would write. It knows nothing of where a spec comes from.
//!
//! `serde_yaml` and `toml` write every key and scalar. The lines around them are laid out here, since neither writes
//! comments.

mod case;
mod document;
mod toml;
mod yaml;

use clt_spec::Format;

pub use case::{Printer, conditions};
pub use document::{Entry, Value, commented};

pub fn write(entries: &[Entry], format: Format) -> String {
    if format == Format::Toml { toml::table(entries, "") } else { yaml::map(entries) }
}
