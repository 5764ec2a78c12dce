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
    /// Those of its tags by which it must be asked for.
    pub on_request: Arc<[String]>,
    pub description: Arc<str>,
    pub timeout: Option<Duration>,
    /// Equal for cases that are likely to build the same program, on any machine.
    pub program: u64,
    /// The cases of its program must run in one worker, in their order.
    pub in_order: bool,
    /// The variables that its worker must have been started with, sorted by name.
    pub env: Arc<[(String, String)]>,
    /// It needs a worker of its own, which ends with it.
    pub leave_running: bool,
    /// The places in the specification that it tests, as written.
    pub rule: Arc<[String]>,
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
    /// The places in the specification that it tests, as written.
    pub rule: Vec<String>,
    /// Takes the place of the id in random data.
    pub seed: Option<String>,
    /// Sorted by name. The runner has set these before the driver loads.
    pub env: Vec<(String, String)>,
    /// Nothing is waited for or released after the last step, and the worker ends.
    pub leave_running: bool,
    pub context_sharing: ContextSharing,
    /// The suite's first, then the file's, then the case's.
    pub requires: Vec<Expr>,
    pub types: Vec<(Ident, StructDefinition)>,
    pub lets: Vec<(Ident, Binding)>,
    pub texts: Vec<(Ident, Template)>,
    /// None of them calls itself, directly or not.
    pub functions: Vec<Function>,
    /// Only those that its steps lead to. None of them does itself, directly or not.
    pub procedures: Vec<Procedure>,
    pub reference_file: Option<Template>,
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

impl Case {
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| *function.name.name == *name)
    }

    pub fn procedure(&self, name: &str) -> Option<&Procedure> {
        self.procedures.iter().find(|procedure| *procedure.name.name == *name)
    }

    /// Every step that is written in `setup`, `steps` and the procedures, at any depth, each before those inside it.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        let of_procedures = self.procedures.iter().flat_map(|procedure| &procedure.steps);
        self.setup.iter().chain(&self.steps).chain(of_procedures).flat_map(Step::with_all_inner)
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Ident,
    pub parameters: Arc<[Ident]>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Procedure {
    pub name: Ident,
    pub parameters: Vec<Ident>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Program {
    Source(Template),
    /// At least one. Each reaches the driver as a string of its own.
    SourceFiles(Vec<Template>),
    /// SPIR-V assembly.
    Il(Template),
    IlFile(Template),
}

/// Where a suite lets its cases with `call` steps share a context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ContextSharing {
    #[default]
    Never,
    ExceptOnCpus,
    Always,
}

impl ContextSharing {
    pub(crate) const WORDS: [&str; 3] = ["never", "except-on-cpus", "always"];

    pub(crate) fn named(word: &str) -> Option<Self> {
        let all = [Self::Never, Self::ExceptOnCpus, Self::Always];
        all.into_iter().find(|it| Self::WORDS[*it as usize] == word)
    }

    pub fn applies(self, is_cpu: bool) -> bool {
        self == Self::Always || self == Self::ExceptOnCpus && !is_cpu
    }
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
    /// The value of its action's key, else its first key.
    pub span: Span,
    pub when: Option<Expr>,
    pub requires: Vec<Expr>,
    /// File name and text, written into the case's scratch folder before the action.
    pub save: Vec<(Template, Template)>,
    /// Place and data.
    pub write: Vec<(Expr, Expr)>,
    pub action: Option<Action>,
    /// What runs inside the callback that its `call` passes.
    pub callback: Vec<Step>,
    pub error: Option<Errors>,
    pub wait: Option<Expr>,
    pub lets: Vec<(Ident, Binding)>,
    pub expect: Vec<(Expr, Expected)>,
    pub stdout: Option<Template>,
    pub check: Vec<Expr>,
    pub tally: Option<Tally>,
}

impl Step {
    /// The steps that are written directly inside it. Those of a procedure that it does are not.
    pub fn inner(&self) -> impl Iterator<Item = &Step> {
        let nested = match &self.action {
            Some(Action::For(Repeat { steps, .. }) | Action::While(Loop { steps, .. }) | Action::Group(steps)) => {
                &steps[..]
            }
            _ => &[],
        };
        nested.iter().chain(&self.callback)
    }

    /// The lists that hold [`Self::inner`].
    pub fn inner_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Step>> {
        let nested = match &mut self.action {
            Some(Action::For(Repeat { steps, .. }) | Action::While(Loop { steps, .. }) | Action::Group(steps)) => {
                Some(steps)
            }
            Some(Action::Call(_)) => Some(&mut self.callback),
            _ => None,
        };
        nested.into_iter()
    }

    /// This step, then those inside it at any depth, in the order written.
    pub fn with_all_inner(&self) -> impl Iterator<Item = &Step> {
        let (mut first, mut pending) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let (step, start) = (first.take().or_else(|| pending.pop())?, pending.len());
            pending.extend(step.inner());
            pending[start..].reverse();
            Some(step)
        })
    }

    /// The name of the procedure that it does.
    pub fn procedure(&self) -> Option<&str> {
        if let Some(Action::Do(call)) = &self.action { call.function.as_name() } else { None }
    }
}

/// Counts how often each combination of some values occurs.
#[derive(Clone, Debug)]
pub struct Tally {
    pub values: Vec<(Ident, Expr)>,
    /// Conditions on the values' names, none of which may ever hold.
    pub forbidden: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Run(Box<Launch>),
    Call(Invocation),
    For(Repeat),
    While(Loop),
    Group(Vec<Step>),
    /// It names one of the case's procedures, binds nothing, and has one unnamed argument for each parameter.
    Do(Invocation),
    /// It names a function of the case's `reference_file`, which there is, and binds nothing.
    Reference(Invocation),
    /// It names an atomic operation of the host.
    Atomic(Invocation),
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
    /// Empty with `threads`.
    pub carry: Vec<Ident>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub condition: Expr,
    pub carry: Vec<Ident>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Errors {
    Any,
    /// Gives a status or a list of them.
    OneOf(Expr),
}
