//! `clt debug`: starts a debugger on this binary, which then runs one case by itself.

mod inferior;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::bail;
use clt_runner::{Catalog, Probe};
use clt_spec::{Case, Via};
use clt_syntax::Span;

use crate::workers::Workers;
use crate::{exit, setup, specs};

#[derive(clap::Args)]
#[command(mut_arg("worker", |it| it.hide(true)), mut_arg("reconnect_timeout", |it| it.hide(true)))]
pub struct Args {
    spec: PathBuf,
    /// The case, if the spec has several; `*` is the only wildcard
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    filter: Option<String>,
    /// A number from `clt devices`, or part of a device's or platform's name
    #[arg(short, long, value_name = "INDEX|TEXT", default_value = "0")]
    device: String,
    /// Stop before this step. Those of `setup` and then of `steps` count from 1
    #[arg(long, value_name = "N", conflicts_with = "line")]
    step: Option<usize>,
    /// Stop before the step that starts at this line, as a crash's message names it, each time it is reached
    #[arg(long, value_name = "LINE")]
    line: Option<usize>,
    /// gdb or lldb, or the path of one [default: the first of them that is installed]
    #[arg(long, value_name = "PROGRAM")]
    debugger: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 0, help = "As for `clt run`")]
    seed: u64,
    #[arg(long, value_name = "WAY", help = "As for `clt run`")]
    via: Option<Via>,
    #[arg(long, help = "As for `clt run`")]
    direct: bool,
    #[arg(long, help = "As for `clt run`")]
    guard: bool,
    #[arg(long, help = "As for `clt run`")]
    trace: bool,
    #[command(flatten)]
    workers: Workers,
    /// The numbers of the platform and the device, for the process under the debugger.
    #[arg(long, hide = true, num_args = 2)]
    inferior: Vec<usize>,
    /// For the debugger, before it runs the case, such as: -ex 'break clBuildProgram'
    #[arg(last = true, value_name = "ARGUMENTS")]
    arguments: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(
        args.workers.worker.is_none(),
        "a debugger needs the case on its own machine; run `clt debug` there"
    );
    let found = clt_spec::discover(std::slice::from_ref(&args.spec), &clt_piglit::search_options(false));
    let catalog = Catalog::load(found, specs::load);
    let Some((_, case)) = specs::only_case(&catalog, args.filter.as_ref())? else { return Ok(exit::INVALID.into()) };
    let stops = stops(&case, &args)?;
    if let [platform, device] = args.inferior[..] {
        return inferior::run(&case, (platform, device), stops, &args);
    }
    let mut launcher = args.workers.local()?;
    case.env.iter().for_each(|(name, value)| launcher.set(name, value));
    let inventory = Probe::start(&launcher).finish();
    // A driver that dies as it loads is worth a debugger too.
    let is_only_broken = inventory.devices.is_empty() && inventory.broken.len() + inventory.failure.iter().len() > 0;
    let address = match &setup::choose_devices(std::slice::from_ref(&args.device), &inventory, &launcher)[..] {
        [only] => only.address,
        [] if is_only_broken => (0, 0),
        [] => return Ok(exit::NO_DEVICE.into()),
        _ => bail!("a case is debugged on one device; name it with --device, as `clt devices` lists it"),
    };
    drop(inventory);
    let mut own: Vec<_> = std::env::args_os().skip(1).take_while(|argument| argument != "--").collect();
    own.extend(["--inferior".into(), address.0.to_string().into(), address.1.to_string().into()]);
    let debuggers = args.debugger.clone().map_or_else(|| vec!["gdb".into(), "lldb".into()], |named| vec![named]);
    // `exec` returns only if it fails.
    let start = |program: &PathBuf| {
        debugger(program, &args.arguments).arg(&launcher.program).args(&own).envs(case.env.iter().cloned()).exec()
    };
    let errors = Vec::from_iter(debuggers.iter().map(|it| format!("{}: {}", it.display(), start(it))));
    bail!("cannot start a debugger ({}); install one, or name it with --debugger", errors.join(", "))
}

/// It takes the program and its arguments next.
fn debugger(program: &Path, arguments: &[OsString]) -> Command {
    let mut command = Command::new(program);
    match program.file_name().is_some_and(|name| name.to_string_lossy().contains("lldb")) {
        true => command.args(arguments).args(["-o", "run", "--"]),
        // The driver is not loaded yet when a breakpoint in it is set.
        false => {
            command.args(["-q", "-ex", "set breakpoint pending on"]).args(arguments).args(["-ex", "run", "--args"])
        }
    };
    command
}

/// The steps to stop before.
fn stops(case: &Case, args: &Args) -> anyhow::Result<Vec<Span>> {
    let line_of = |span| case.sources.excerpt(span, "").line;
    let outermost = || case.setup.iter().chain(&case.steps).map(|step| step.span);
    let found: Vec<_> = match (args.step, args.line) {
        (Some(number), _) => number.checked_sub(1).and_then(|at| outermost().nth(at)).into_iter().collect(),
        (_, Some(line)) => case.all_steps().map(|step| step.span).filter(|span| line_of(*span) == line).collect(),
        _ => return Ok(Vec::new()),
    };
    let listed = outermost().zip(1..).map(|(span, number)| format!("{number}, at line {}", line_of(span)));
    let listed = Vec::from_iter(listed).join("; ");
    anyhow::ensure!(!found.is_empty(), "the case has no such step; its outermost steps are: {listed}");
    Ok(found)
}
