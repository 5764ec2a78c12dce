//! Calls a reference function of a Python or C file, in a process of its own.

mod c;
mod exchange;
mod fault;
mod process;
mod python;

use std::path::Path;
use std::time::Duration;

use clt_value::{Array, POISON, Type};
use ethnum::I256;

pub use fault::{Fault, FaultKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// Takes what the function wrote, if the call succeeds. Two that share their bytes are one array to the function.
    Writable(Array),
    Copied(Array),
    /// The bytes of one scalar, vector or struct, padding included.
    Value(Type, Vec<u8>),
    // These have no C type, so only Python takes them.
    Integer(I256),
    Real(f64),
    Truth(bool),
    Text(String),
}

impl Argument {
    /// The element type, dimensions and bytes of what has a C type.
    fn typed(&self) -> Option<(&Type, &[usize], &[u8])> {
        match self {
            Self::Writable(array) | Self::Copied(array) => Some((&array.element, &array.dimensions, &array.bytes)),
            Self::Value(ty, bytes) => Some((ty, &[], bytes)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
}

impl Language {
    /// By the file's ending.
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()? {
            "py" => Some(Self::Python),
            "c" => Some(Self::C),
            _ => None,
        }
    }
}

/// `limit` holds for the function's process, and anew for each run of the compiler.
pub fn call(file: &Path, function: &str, arguments: &mut [Argument], limit: Duration) -> Result<(), Fault> {
    let language = Language::of(file).ok_or_else(|| {
        Fault::new(FaultKind::File, format!("`{}` is neither Python nor C", file.display()))
            .remedy("end its name in `.py` or `.c`")
    })?;
    let source = std::fs::read(file).map_err(|error| {
        Fault::new(FaultKind::File, format!("cannot read `{}`: {error}", file.display()))
            .remedy("give the path from the spec's folder")
    })?;
    let call = Call { file, function, limit };
    let exchange = match language {
        Language::Python => python::run(&call, arguments),
        Language::C => c::run(&call, source, arguments),
    }?;
    exchange.write_back(function, arguments)?;
    if holds_only_poison(arguments) {
        let remedy = match language {
            Language::Python => "write into the array, as in `want[:] = ...`; `want = ...` only binds the name",
            Language::C => "write the result through a pointer to a `host` array",
        };
        return Err(Fault::new(FaultKind::NoResult, format!("`{function}` wrote nothing")).remedy(remedy));
    }
    Ok(())
}

struct Call<'a> {
    file: &'a Path,
    function: &'a str,
    limit: Duration,
}

impl Call<'_> {
    fn missing_function(&self) -> Fault {
        Fault::new(FaultKind::Function, format!("`{}` has no function `{}`", self.file.display(), self.function))
            .remedy("define it there, or correct the name")
    }
}

/// Poison taken as the expected data would blame the driver. A few bytes of it may well be a true result.
fn holds_only_poison(arguments: &[Argument]) -> bool {
    let written = || {
        arguments.iter().flat_map(|argument| match argument {
            Argument::Writable(array) => &array.bytes[..],
            _ => &[],
        })
    };
    written().nth(3).is_some() && written().all(|&byte| byte == POISON)
}
