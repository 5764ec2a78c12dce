//! `clt reduce`: a failing case, as small as it gets.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clt_author::reduce::{self, Bench, Budget, End, Job, Progress, Written};
use clt_interp::Settings;
use clt_outcome::{Outcome, Status, counted};
use clt_report::{print, print_finding};
use clt_runner::{Catalog, Device, Interrupt, Launcher, Probe, Trials, limits, oclgrind};
use clt_spec::{Format, Via};

use crate::against::OtherSide;
use crate::workers::{self, Workers};
use crate::{exit, say, setup, specs};

/// The hidden command that the reducer's script runs.
pub const ASK: &str = "reduce-ask";

/// How many times the case's time-out the reference gets: a simulator is slow.
const REFERENCE_PATIENCE: u32 = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A spec, or the folder of a recording
    spec: PathBuf,
    /// The id of the case, if the spec has several; `*` is the only wildcard
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    filter: Option<String>,
    /// The spec to write; its ending chooses YAML or TOML [default: SPEC-reduced.yaml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The device on which the case fails
    #[arg(short, long, value_name = "INDEX|TEXT", default_value = "0", help_heading = "The failure")]
    device: String,
    #[arg(long, value_name = "N", default_value_t = 0, help = "As for `clt run`", help_heading = "The failure")]
    seed: u64,
    #[arg(long, value_name = "WAY", help = "As for `clt run`", help_heading = "The failure")]
    via: Option<Via>,
    #[arg(long, help = "As for `clt run`", help_heading = "The failure")]
    direct: bool,
    /// The case's time-out. For a hang, each smaller case that still hangs takes this long
    #[arg(long, value_name = "TIME", value_parser = clt_spec::parse_duration, help_heading = "The failure")]
    timeout: Option<Duration>,
    /// For a flaky case: the runs that each candidate gets, to fail once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), help_heading = "The failure")]
    repeat: u32,

    #[command(flatten)]
    other_side: OtherSide,
    /// Expect what the reference computes, not what the spec says, so that code which affects the result can go too
    #[arg(long, help_heading = "The reference")]
    differential: bool,
    /// Use no reference, and leave the source as it is
    #[arg(long, conflicts_with_all = ["against", "against_options", "against_env", "differential"], help_heading = "The reference")]
    unchecked: bool,

    /// Stop after this long, and write the smallest case so far, as Ctrl-C does
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = clt_spec::parse_duration)]
    budget: Duration,
    /// Stop after running this many candidates
    #[arg(long, value_name = "N")]
    tries: Option<usize>,
    /// Leave the source as it is
    #[arg(long)]
    keep_source: bool,
    #[command(flatten)]
    workers: Workers,
}

pub fn ask(socket: &Path) -> anyhow::Result<ExitCode> {
    Ok(if reduce::ask(socket)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.other_side.require_for("--within", args.other_side.within.is_some())?;
    let found = clt_spec::discover(std::slice::from_ref(&args.spec), &clt_piglit::search_options(false));
    ensure!(
        found.0.iter().all(|text| text.format != Format::Piglit),
        "turn a piglit test into a spec first, with `clt convert`"
    );
    let catalog = Catalog::load(found, specs::load);
    let Some((planned, mut case)) = specs::only_case(&catalog, args.filter.as_ref())? else {
        return Ok(exit::INVALID.into());
    };
    // Inside a folder, the new spec would be taken for a part of it.
    let stem = match args.spec.is_dir() && args.spec.file_name().is_some() {
        true => args.spec.components().collect(),
        false => Path::new(catalog.file(&planned)).with_extension(""),
    };
    let output = args.output.clone().unwrap_or_else(|| format!("{}-reduced.yaml", stem.display()).into());
    reduce::check_output(&output)?;
    (case.via, case.timeout) = (case.via.or(args.via), args.timeout.or(case.timeout));
    let timeout = case.timeout.unwrap_or(limits::DEFAULT_TIMEOUT);

    let (launcher, local) = (args.workers.launcher()?, args.workers.local()?);
    let bench = |device, settings, timeout| Bench::new(Trials::new(device, specs::load), settings, timeout);
    let common = Settings { seed: args.seed, watched: true, ..Settings::default() };
    let Some(device) = find_device(&launcher, &args.device) else { return Ok(exit::NO_DEVICE.into()) };
    let is_named = args.other_side.is_named();
    let sanitizing = (!is_named && !args.unchecked).then(|| workers::sanitizing(&local)).transpose()?;
    let guarding = Settings { guard: true, ..common.clone() };
    let named = is_named
        .then(|| args.other_side.references(std::slice::from_ref(&device), (&args.workers, &launcher), &guarding))
        .transpose()?;
    let reference = match (&named, &sanitizing) {
        (Some(found), _) => Some(found.as_ref().map(|it| (it.all[0].device.clone(), it.all[0].settings.clone()))),
        (_, Some((own, _))) => {
            Some(find_device(own, oclgrind::DEVICE).map(|it| (it, Settings { sanitize: true, ..common.clone() })))
        }
        (None, None) => None,
    };
    let reference = match reference {
        Some(None) => return Ok(exit::NO_DEVICE.into()),
        Some(Some((device, settings))) => Some(bench(device, settings, timeout * REFERENCE_PATIENCE)),
        None => None,
    };
    let varied = named.iter().flatten().find(|_| args.other_side.is_varied()).map(|it| it.all[0].description.clone());
    let reference = reference.map(|reference| varied.into_iter().fold(reference, Bench::called));
    // It only adds checks, so the reduction goes on without it.
    let simulator = is_named.then(|| workers::sanitizing(&local).ok()).flatten();
    let sanitizer = simulator.as_ref().and_then(|(own, _)| find_device(own, oclgrind::DEVICE));
    let sanitizer = sanitizer.map(|device| bench(device, Settings { sanitize: true, ..common.clone() }, timeout));

    let interrupt = Interrupt::default();
    interrupt.catch_signals()?;
    let program = local.program.to_str().context("the path of clt is not UTF-8")?;
    let job = Job {
        case,
        origin: (&catalog.text(&planned), planned.case),
        output: &output,
        device: bench(device, Settings { direct: args.direct, via: args.via, ..common }, timeout),
        reference,
        sanitizer,
        tolerance: is_named.then(|| args.other_side.within.unwrap_or_default()),
        is_differential: args.differential,
        repeat: args.repeat,
        budget: Budget { time: args.budget, tries: args.tries, started: Instant::now(), interrupt },
        asker: (!args.keep_source && !args.unchecked).then(|| vec![program.into(), ASK.into()]),
    };
    match reduce::reduce(job, &tell)? {
        End::Unsound(outcome) => Ok(explain_unsound(&outcome)),
        End::Written(written) => conclude(&args, &output, &written),
    }
}

/// Where there is none, it says why.
fn find_device(launcher: &Launcher, name: &str) -> Option<Device> {
    setup::choose_devices(&[name.to_owned()], &Probe::start(launcher).finish(), launcher).into_iter().next()
}

fn tell(progress: Progress) {
    // A reader who has gone is no reason to lose the reduction.
    let _ = match progress {
        Progress::Failure(outcome) => print(&format!("{}: {}\n", outcome.status, outcome.message.escape_debug())),
        Progress::Isolated(place) => print(&format!("going on with only {}\n", place.escape_debug())),
        Progress::Stage(name, bytes) => print(&format!("{bytes:>8} bytes  {name}\n")),
        Progress::Unsanitized => {
            let why = "Oclgrind is not installed, or does not run the case cleanly; `clt run --sanitize` tells which";
            return say::warning(
                "nothing looks for undefined behaviour, so a kernel's sizes are kept",
                [say::help(why)],
            );
        }
        Progress::SourceKept(why) => return say::warning("the source is not reduced", [say::help(format!("{why:#}"))]),
    };
}

fn explain_unsound(outcome: &Outcome) -> ExitCode {
    outcome.findings.iter().for_each(print_finding);
    let doubt = "if the kernel or the spec is at fault, mend that: the driver may be right";
    let notes = (outcome.status == Status::Fail).then_some(doubt).into_iter().chain([
        "if the reference is wrong too, or lacks a feature, name another with --against DEVICE, or pass --unchecked",
    ]);
    let title = format!("the case must pass on the reference, but its result there is `{}`", outcome.status);
    say::error(title, [clt_outcome::Note::Note(outcome.message.clone())].into_iter().chain(notes.map(say::help)));
    ExitCode::FAILURE
}

fn conclude(args: &Args, output: &Path, written: &Written) -> anyhow::Result<ExitCode> {
    for file in written.data_files.iter().map(PathBuf::as_path).chain([output]) {
        print(&format!("wrote {}\n", file.display()))?;
    }
    let Some(seed) = written.seed else {
        let help = "a flaky case needs --repeat; one that uses a suite's [api] must be written inside that suite";
        say::error("the written spec did not fail as the original does", [say::help(help)]);
        return Ok(ExitCode::FAILURE);
    };
    let (file, tries) = (say::quoted(&output.to_string_lossy()), counted(written.tries, "candidate"));
    let more = if written.is_cut_short { " It was stopped early; reduce the new spec to go on." } else { "" };
    let mut options = format!("--device {}", say::quoted(&args.device));
    options.extend((seed != 0).then(|| format!(" --seed {seed}")));
    options.extend(args.workers.option().map(|option| format!(" {option}")));
    options.extend(args.direct.then_some(" --direct"));
    options.extend(args.other_side.options().filter(|_| written.needs_reference).map(|option| format!(" {option}")));
    print(&format!("{tries} ran.{more}\nSee it fail: clt run {file} {options}\n"))?;
    Ok(ExitCode::SUCCESS)
}
