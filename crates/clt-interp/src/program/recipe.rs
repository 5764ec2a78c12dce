//! What a program is built from.

use std::path::PathBuf;
use std::sync::Arc;

use clt_spec::Via;

/// Cases with equal recipes get the same program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub code: Vec<u8>,
    /// Of the strings in which a source reaches the driver.
    pub lengths: Vec<usize>,
    pub is_il: bool,
    pub options: Option<String>,
    pub via: Via,
    /// Headers are found from here.
    pub folder: PathBuf,
    pub owner: Option<Arc<str>>,
}

impl Recipe {
    /// Whether kernels could leave something behind in the program. Drivers cannot be asked: some always say no.
    pub fn may_have_variables(&self) -> bool {
        let options = self.options.as_deref().unwrap_or_default();
        let newer = |(at, flag): (usize, &str)| !options[at + flag.len()..].to_uppercase().starts_with("CL1.");
        self.is_il || options.match_indices("-cl-std=").any(newer)
    }
}
