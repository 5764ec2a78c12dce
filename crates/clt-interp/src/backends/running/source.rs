//! What the program's source tells about launches: the built-ins that they call, and arguments of the wrong type.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex};

use clt_driver::{Arg, Content, lock};
use clt_eval::{Result, Stop};
use clt_source::{Argument, Build, Program};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;

use crate::expressions::source;
use crate::frame::Frame;
use crate::launch::resource_of;
use crate::outline::each_name;
use crate::program::Recipe;

/// Names that carry a vector width, which coverage does not tell apart.
const WITH_WIDTH: [&str; 4] = ["convert_", "as_", "vload", "vstore"];

/// How the built-ins start that nearly every kernel calls.
const PLUMBING: [&str; 5] = ["get_", "as_", "vload", "vstore", "barrier"];

fn without_width(name: &str) -> String {
    match WITH_WIDTH.iter().any(|prefix| name.starts_with(prefix)) {
        true => name.replace(|letter: char| letter.is_ascii_digit(), ""),
        false => name.to_owned(),
    }
}

/// The last source that was read: cases that share one are scheduled together.
#[derive(Default)]
pub struct SourceCache(Mutex<Option<(Recipe, Arc<Program>)>>);

pub struct Launches {
    sources: Arc<SourceCache>,
    /// Each kernel of the given program that was launched, with its latest arguments.
    unexplained: Mutex<Vec<(String, Vec<Argument>)>>,
}

impl Launches {
    pub fn new(sources: Arc<SourceCache>) -> Self {
        Self { sources, unexplained: Mutex::default() }
    }

    pub fn note(&self, frame: &Frame, kernel: &str, arguments: &[Arg]) {
        let elements =
            |it: &Arg| resource_of(frame, it)?.view.as_ref().filter(|view| view.image.is_none())?.shape.element.clone();
        let describe = |argument: &Arg| match argument.content() {
            Some(Content::Bytes(Some(ty))) => Argument::Value(ty.clone()),
            _ => elements(argument).map_or(Argument::Other, Argument::Memory),
        };
        let mut launches = lock(&self.unexplained);
        launches.retain(|(earlier, _)| earlier != kernel);
        launches.push((kernel.to_owned(), arguments.iter().map(describe).collect()));
    }

    /// Adds to a failure what the spec may have done to earn it.
    pub fn explain(&self, frame: &Frame, mut stop: Stop) -> Stop {
        if let Stop::Failures(failures) = &mut stop
            && let launches @ [_, ..] = &std::mem::take(&mut *lock(&self.unexplained))[..]
            && let Ok(Some(program)) = self.program(frame)
            && let Some(first) = failures.first_mut()
        {
            let notes = launches.iter().flat_map(|(kernel, arguments)| program.mismatches(kernel, arguments));
            *first = notes.fold(first.clone(), Diagnostic::note);
        }
        stop
    }

    /// Those that a kernel calls, itself or through the program's other functions.
    pub fn builtins(&self, frame: &Frame, kernel: &str) -> Result<Vec<String>> {
        static BUILTINS: LazyLock<HashSet<&str>> =
            LazyLock::new(|| clt_api::builtins().map(|(_, name)| name).collect());
        let program = self.program(frame)?;
        let called = program.iter().flat_map(|program| program.outside_calls(kernel));
        Ok(called.map(without_width).filter(|name| BUILTINS.contains(name.as_str())).collect())
    }

    /// The outermost one that the expression names too; else the kernel's only one that computes anything.
    pub fn builtin_behind(&self, frame: &Frame, expected: &Expr) -> Option<String> {
        let kernel = lock(&self.unexplained).last()?.0.clone();
        let (mut called, mut named) = (self.builtins(frame, &kernel).ok()?, Vec::new());
        each_name(frame.case(), expected, &mut |name, _| named.push(without_width(name)));
        named.into_iter().find(|name| called.contains(name)).or_else(|| {
            called.retain(|name| !PLUMBING.iter().any(|start| name.starts_with(start)));
            called.dedup();
            called.pop().filter(|_| called.is_empty())
        })
    }

    /// `None` for a module, or a source past the reader's limits.
    fn program(&self, frame: &Frame) -> Result<Option<Arc<Program>>> {
        let recipe = source::recipe(frame, frame.case().span)?.filter(|recipe| !recipe.is_il);
        let Some((recipe, caller)) = recipe.zip(frame.caller()) else { return Ok(None) };
        let mut last = lock(&self.sources.0);
        if last.as_ref().is_none_or(|(read, _)| *read != recipe) {
            let options = recipe.options.as_deref().unwrap_or_default();
            let build =
                Build { folder: &recipe.folder, options, macros: &source::macros(&caller.device.facts, options) };
            let program = Program::read(&String::from_utf8_lossy(&recipe.code), build).ok();
            *last = program.map(|program| (recipe, Arc::new(program)));
        }
        Ok(last.as_ref().map(|(_, program)| program.clone()))
    }
}
