//! Why a reference gave no result. None of it is the driver's doing.

use std::{fmt, io};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The file is missing, or in another language.
    File,
    /// The file has no such function.
    Function,
    /// Python, NumPy or the compiler is missing, or the system refused something.
    Host,
    Compile,
    /// The arguments do not suit the function.
    Arguments,
    Exception,
    /// The function returned its result, or wrote nothing.
    NoResult,
    /// The function wrote outside an array.
    Overrun,
    Crash,
    Exit,
    Timeout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// One sentence. It names the reference file and its line, where one is to blame.
    pub message: String,
    pub remedy: Option<String>,
    /// The compiler's words, or the last that the function printed and its traceback. May be empty.
    pub output: String,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), remedy: None, output: String::new() }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub(crate) fn output(self, output: &str) -> Self {
        const SHOWN_LINES: usize = 30;
        let lines: Vec<_> = output.trim_end().lines().collect();
        Self { output: lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"), ..self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(FaultKind::Host, format!("cannot run the reference: {error}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)?;
        self.remedy.iter().try_for_each(|remedy| write!(out, "; {remedy}"))
    }
}

impl std::error::Error for Fault {}
