//! The built-ins that a kernel calls, for coverage.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Seek, Write};
use std::process::Command;
use std::sync::LazyLock;

use clt_eval::Result;
use clt_syntax::{Diagnostic, Span};
use regex::Regex;

use super::Recipe;
use crate::driver::Facts;
use crate::scope::Scope;
use crate::state::lock;

/// Names that carry a vector width, which coverage does not tell apart.
const WITH_WIDTH: [&str; 4] = ["convert_", "as_", "vload", "vstore"];

/// For each function of a program, the names that its body calls.
#[derive(Default)]
pub struct CallGraph(HashMap<String, HashSet<String>>);

impl CallGraph {
    /// `code` is preprocessed.
    fn of(code: &str) -> Self {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|([A-Za-z_]\w*)\s*\(|[(){};]"#).expect("it is valid")
        });
        let mut graph = Self::default();
        let (mut braces, mut parentheses, mut function) = (0usize, 0usize, None);
        for token in TOKEN.captures_iter(code) {
            match (token.get(1).map(|name| name.as_str()), &token[0]) {
                (Some(name), _) => {
                    if braces == 0 && parentheses == 0 && name != "__attribute__" {
                        function = Some(name);
                    } else if let (1.., Some(caller)) = (braces, function) {
                        graph.0.entry(caller.to_owned()).or_default().insert(name.to_owned());
                    }
                    parentheses += 1;
                }
                (_, "(") => parentheses += 1,
                (_, ")") => parentheses = parentheses.saturating_sub(1),
                (_, "{") => {
                    if let Some(name) = function {
                        graph.0.entry(name.to_owned()).or_default();
                    }
                    braces += 1;
                }
                (_, "}") => braces = braces.saturating_sub(1),
                _ => {}
            }
            if braces == 0 && matches!(&token[0], ";" | "}") {
                function = None;
            }
        }
        graph
    }

    /// Those that `kernel` calls, itself or through the program's other functions.
    fn builtins(&self, kernel: &str) -> BTreeSet<String> {
        static BUILTINS: LazyLock<HashSet<&str>> =
            LazyLock::new(|| clt_api::builtins().map(|(_, name)| name).collect());
        let (mut reached, mut pending) = (HashSet::new(), vec![kernel]);
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.0.get(name).into_iter().flatten().map(String::as_str));
            }
        }
        let without_width = |name: &str| match WITH_WIDTH.iter().any(|prefix| name.starts_with(prefix)) {
            true => name.replace(|letter: char| letter.is_ascii_digit(), ""),
            false => name.to_owned(),
        };
        let undefined = reached.into_iter().filter(|name| !self.0.contains_key(*name));
        undefined.map(without_width).filter(|name| BUILTINS.contains(name.as_str())).collect()
    }
}

/// The source as the device's compiler sees it, as far as the host's preprocessor can tell.
fn preprocess(recipe: &Recipe, facts: &Facts) -> io::Result<String> {
    let values = |flag| clt_api::option_values(recipe.options.as_deref().unwrap_or_default(), flag);
    let number = |version: &str| format!("{}0", version.replace('.', ""));
    let language = values("-cl-std=CL").into_iter().next().unwrap_or_else(|| "1.2".into());
    let mut macros = vec![
        format!("__OPENCL_VERSION__={}", number(&facts.version.to_string())),
        format!("__OPENCL_C_VERSION__={}", number(if language.starts_with('C') { "2.0" } else { &language })),
    ];
    for version in facts.capabilities.iter().filter_map(|name| name.strip_prefix("CL")) {
        macros.extend(
            version
                .split_once('.')
                .filter(|(major, _)| major.len() == 1)
                .map(|(major, minor)| format!("CL_VERSION_{major}_{minor}={major}{minor}0")),
        );
    }
    macros.extend(facts.macros().map(str::to_owned));
    macros.extend(facts.has("__opencl_c_images").then(|| "__IMAGE_SUPPORT__".to_owned()));

    let mut command = Command::new("cpp");
    command.args(["-P", "-undef", "-nostdinc", "-w"]).args(macros.iter().map(|name| format!("-D{name}")));
    for flag in ["-D", "-I"] {
        command.args(values(flag).iter().map(|value| format!("{flag}{value}")));
    }
    let mut input = tempfile::tempfile()?;
    input.write_all(&recipe.code)?;
    input.rewind()?;
    // An `#error` that the device's compiler did not meet still leaves the rest of the text.
    Ok(String::from_utf8_lossy(&command.stdin(input).output()?.stdout).into_owned())
}

impl Scope<'_> {
    /// Records the built-ins of a kernel of the case's program that has just run.
    pub fn note_builtins(&self, kernel: &str, span: Span) -> Result<()> {
        let Some(device) = self.run.device.as_ref().filter(|_| self.run.settings.coverage) else { return Ok(()) };
        let Some(recipe) = self.recipe(span)?.filter(|recipe| !recipe.is_il) else { return Ok(()) };
        let mut kept = lock(&device.reused.call_graph);
        let graph = match kept.take().filter(|(last, _)| *last == recipe) {
            Some((_, graph)) => graph,
            None => {
                let code = preprocess(&recipe, &device.caller.driver.facts).map_err(|error| {
                    Diagnostic::error(span, format!("cannot run `cpp`: {error}"))
                        .help("coverage of built-ins needs a C preprocessor: install the package `cpp`")
                })?;
                CallGraph::of(&code)
            }
        };
        device.caller.note_builtins(graph.builtins(kernel));
        *kept = Some((recipe, graph));
        Ok(())
    }
}
