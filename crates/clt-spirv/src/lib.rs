//! Assembles SPIR-V, and tells whether a device takes a module.
//!
//! The text is what `spirv-as` reads and `spirv-dis` writes. A driver may do anything with an invalid module, so the
//! mistakes that are cheap to find are refused here, before a driver can be blamed for them.

mod device;
mod grammar;
mod layout;
mod literal;
mod module;
mod needs;
mod parser;
mod tokens;
mod types;

use std::ops::Range;

pub use device::Device;

/// The binary module, in the host's byte order, or the first mistake.
pub fn assemble(text: &str) -> Result<Vec<u8>, Mistake> {
    let module = parser::parse(text)?;
    layout::check(&module)?;
    types::check(&module)?;
    let version = needs::version(&module, text)?;
    Ok(module.encode(version))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Bytes of the text.
    pub range: Range<usize>,
    pub message: String,
    pub remedy: String,
}

impl Mistake {
    fn new(range: &Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { range: range.clone(), message: message.into(), remedy: remedy.into() }
    }

    /// Puts the nearest candidate in place of the remedy, if one is near.
    fn suggest<S: AsRef<str>>(self, written: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        const LONGEST_MISSPELLING: usize = 100;
        match (written.len() <= LONGEST_MISSPELLING).then(|| clt_syntax::nearest(written, candidates)).flatten() {
            Some(name) => Self { remedy: format!("did you mean `{}`?", name.as_ref()), ..self },
            None => self,
        }
    }
}
