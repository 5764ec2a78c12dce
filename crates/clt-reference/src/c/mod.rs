//! References in C. The file is compiled together with a caller, so that the compiler sees the real prototype.

mod passing;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use crate::exchange::Exchange;
use crate::process::{self, Ended};
use crate::{Argument, Call, Fault, FaultKind};
use passing::Passing;

/// The names that `#line` gives to the caller's parts, which tell what an error is about.
const FUNCTION_PART: &str = "<function>";
const CALL_PART: &str = "<call>";

fn argument_part(index: usize) -> String {
    format!("<argument {}>", index + 1)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Recipe {
    file: PathBuf,
    source: Vec<u8>,
    function: String,
    /// For each argument, the ways in which a function might take it.
    ways: Vec<Vec<Passing>>,
}

/// Open files without a name, so that nothing is left behind however this process ends.
static PROGRAMS: Mutex<BTreeMap<Recipe, Arc<File>>> = Mutex::new(BTreeMap::new());
const KEPT_PROGRAMS: usize = 64;

pub(crate) fn run(call: &Call, source: Vec<u8>, arguments: &[Argument]) -> Result<Exchange, Fault> {
    if !call.function.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return Err(call.missing_function());
    }
    let ways = arguments.iter().enumerate().map(|(index, it)| passing::ways(index, it)).collect::<Result<_, _>>()?;
    let recipe = Recipe { file: path::absolute(call.file)?, source, function: call.function.into(), ways };
    let program = program(call, recipe, arguments)?;

    let exchange = Exchange::new(arguments)?;
    exchange.describe(&exchange.offsets().iter().flat_map(|offset| offset.to_ne_bytes()).collect::<Vec<_>>())?;
    let mut command = Command::new(format!("/proc/self/fd/{}", program.as_raw_fd()));
    command.stdin(exchange.share()?);
    let remedy = "set TMPDIR to a folder from which programs may run";
    let ended = process::run(command, call.limit, &format!("`{}`", call.function), remedy)?;
    if exchange.report()? == "done" { Ok(exchange) } else { Err(ended.too_early(call.function)) }
}

fn program(call: &Call, recipe: Recipe, arguments: &[Argument]) -> Result<Arc<File>, Fault> {
    let mut programs = PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(program) = programs.get(&recipe) {
        return Ok(program.clone());
    }
    let program = Arc::new(build(call, &recipe.ways, arguments)?);
    if programs.len() == KEPT_PROGRAMS {
        programs.pop_first();
    }
    programs.insert(recipe, program.clone());
    Ok(program)
}

/// Starts with the plainest way to pass each argument, and moves on for those that the compiler refuses.
fn build(call: &Call, ways: &[Vec<Passing>], arguments: &[Argument]) -> Result<File, Fault> {
    let folder = tempfile::tempdir()?;
    let (caller, program) = (folder.path().join("caller.c"), folder.path().join("reference"));
    let mut chosen = vec![0; ways.len()];
    let mut reasons = vec![None; ways.len()];
    loop {
        let passings: Vec<_> = ways.iter().zip(&chosen).map(|(ways, &way)| &ways[way]).collect();
        fs::write(&caller, caller_source(call.function, &passings))?;
        let Ended { status, output } = compile(call, &caller, &program)?;
        if status.success() {
            return Ok(File::open(program)?);
        }
        let errors: Vec<_> = output.lines().filter(|line| line.contains("error: ") && !line.starts_with(' ')).collect();
        let error_in = |part: &str| {
            let mut own = errors.iter().filter(|line| line.starts_with(part));
            own.next().and_then(|line| line.split_once("error: ")).map(|(_, words)| words)
        };
        if errors.first().is_none_or(|line| !line.starts_with('<')) {
            let reason = errors.first().map_or(String::new(), |line| format!(": {line}"));
            let message = format!("`{}` does not compile{reason}", call.file.display());
            return Err(Fault::new(FaultKind::Compile, message).output(&output));
        }
        if error_in(FUNCTION_PART).is_some() {
            return Err(call.missing_function());
        }
        let refused: Vec<_> = (0..ways.len()).filter_map(|it| Some((it, error_in(&argument_part(it))?))).collect();
        if refused.is_empty() {
            let message =
                format!("the arguments do not suit `{}`: {}", call.function, error_in(CALL_PART).unwrap_or(""));
            return Err(Fault::new(FaultKind::Arguments, message).output(&output));
        }
        for (index, words) in refused {
            if reasons[index].is_none() || words.contains("assert") {
                reasons[index] = Some(output.clone());
            }
            chosen[index] += 1;
            if chosen[index] == ways[index].len() {
                let fault = passing::mismatch(call.function, index, &arguments[index]);
                return Err(fault.output(reasons[index].as_ref().unwrap_or(&output)));
            }
        }
    }
}

fn compile(call: &Call, caller: &Path, program: &Path) -> Result<Ended, Fault> {
    let mut command = Command::new("cc");
    command.args(["-O2", "-ffp-contract=off", "-fno-strict-aliasing", "-Werror=implicit-function-declaration"]);
    // OpenCL's `char` is signed, and that of C on Arm is not.
    command.arg("-fsigned-char");
    command.args(["-Dmain=clt_replaced_main", "-include"]).arg(Path::new(".").join(call.file));
    command.arg(caller).arg("-o").arg(program).arg("-lm").env("LC_ALL", "C").stdin(Stdio::null());
    process::run(command, call.limit, "the C compiler", "install a C compiler, such as Debian's package `gcc`")
}

fn caller_source(function: &str, passings: &[&Passing]) -> String {
    let each = |separator: &str, code: fn(&Passing) -> &String| {
        let part = |(index, it): (usize, &&Passing)| format!("\n#line 1 \"{}\"\n{}", argument_part(index), code(it));
        passings.iter().enumerate().map(part).collect::<Vec<_>>().join(separator)
    };
    format!(
        "{}\nstatic void clt_call(void) {{\n#line 1 \"{FUNCTION_PART}\"\n(void)&{function};{}\n\
         #line 1 \"{CALL_PART}\"\n{function}({});\n}}\n",
        include_str!("caller.c"),
        each("", |passing| &passing.declarations),
        each(",", |passing| &passing.expression),
    )
}
