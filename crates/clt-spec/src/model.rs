//! One case, with its defaults applied and its matrix values pasted in.

use std::fmt::{Display, Formatter};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clt_api::Api;
use clt_syntax::ast::{Binding, Declaration, Expected, Expr, Ident, Invocation, StructDefinition, Template};
use clt_syntax::{Sources, Span};
use serde::{Deserialize, Serialize};

/// What selecting and scheduling need to know of a case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Its place in its file, from 0.
    pub number: usize,
    pub id: String,
    pub tags: Arc<[String]>,
    pub description: Arc<str>,
    pub timeout: Option<Duration>,
    /// Equal for cases that are likely to build the same program, on any machine.
    pub program: u64,
    /// The cases of its program must run in one worker, in their order.
    pub in_order: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub sources: Sources,
    /// Its name, or the start of its file.
    pub span: Span,
    /// The working directory, absolute.
    pub folder: PathBuf,
    /// The core API with the suite's own.
    pub api: Arc<Api>,
    pub timeout: Option<Duration>,
    /// The suite's first, then the file's, then the case's.
    pub requires: Vec<Expr>,
    pub types: Vec<(Ident, StructDefinition)>,
    pub lets: Vec<(Ident, Binding)>,
    pub texts: Vec<(Ident, Template)>,
    pub program: Option<Program>,
    pub options: Option<Template>,
    pub via: Option<Via>,
    /// Cases with the same owner, and no others, share a program, whatever its kernels leave behind in it.
    pub program_owner: Option<Arc<str>>,
    pub memory: Vec<Memory>,
    pub setup: Vec<Step>,
    /// Never empty: a case with no step keys has one empty step, which builds the program.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Program {
    Source(Template),
    SourceFile(Template),
    IlFile(Template),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    #[default]
    Source,
    Binary,
    Spirv,
}

impl Via {
    const ALL: [Self; 3] = [Self::Source, Self::Binary, Self::Spirv];
    pub(crate) const WORDS: [&str; 3] = ["source", "binary", "spirv"];
}

impl Display for Via {
    fn fmt(&self, out: &mut Formatter) -> std::fmt::Result {
        out.write_str(Self::WORDS[*self as usize])
    }
}

impl FromStr for Via {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|via| Self::WORDS[*via as usize] == word);
        found.ok_or_else(|| format!("`{word}` is not one of {}", Self::WORDS.join(", ")))
    }
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub kind: MemoryKind,
    pub name: Ident,
    pub declaration: Declaration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryKind {
    Buffer,
    Image,
    Svm,
    Host,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Its `run`, `call` or `for`, else its first key.
    pub span: Span,
    pub when: Option<Expr>,
    pub requires: Vec<Expr>,
    /// Place and data.
    pub write: Vec<(Expr, Expr)>,
    pub action: Option<Action>,
    pub error: Option<Errors>,
    pub wait: Option<Expr>,
    pub lets: Vec<(Ident, Binding)>,
    pub expect: Vec<(Expr, Expected)>,
    pub stdout: Option<Template>,
    pub check: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Run(Box<Launch>),
    Call(Invocation),
    For(Repeat),
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub kernel: Invocation,
    /// Each gives a number or a list of them.
    pub global: Option<Expr>,
    pub local: Option<Expr>,
    pub offset: Option<Expr>,
    pub program: Option<Expr>,
    pub queue: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub name: Ident,
    pub over: Expr,
    pub threads: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Errors {
    Any,
    /// Gives a status or a list of them.
    OneOf(Expr),
}
