//! `clt run`: from the command line to an exit status.

mod args;
pub mod bisect;
mod bless;
mod earlier;
mod further;
mod inputs;
mod output;
mod rerun;
mod resume;
mod watch;
mod work;

use std::collections::HashSet;
use std::process::ExitCode;

use anyhow::Context;
use clt_interp::Settings;
use clt_outcome::{FORMAT_VERSION, Header};
use clt_report::{Reporter, print, print_finding};
use clt_runner::{Catalog, Checked, Interrupt, Launcher, Options, Planned, Probe, Runner, Selection, Target};

pub use self::args::Args;
use self::bless::Blessing;
use self::inputs::Inputs;
use self::output::Output;
use self::rerun::{Failures, Found};
use self::resume::Finished;
use self::work::Sorter;
use crate::{exit, say, setup, workers};

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.watch {
        return watch::run(&args);
    }
    let is_bisecting = args.bisect;
    // Two builds of a driver may take each other's kernels from a cache.
    let status = run_once(Args { cold: args.cold || is_bisecting, ..args }, None, &Interrupt::default())?;
    Ok(if is_bisecting { bisect::status(status) } else { status }.into())
}

/// `only` holds ids, and narrows the selection to those. Returns the exit status.
fn run_once(mut args: Args, only: Option<HashSet<String>>, interrupt: &Interrupt) -> anyhow::Result<u8> {
    if args.sanitize {
        args.device = vec![clt_runner::oclgrind::DEVICE.into()];
    }
    let failures = Failures::read(&mut args)?;
    let mut finished = resume::finished(&mut args)?;
    further::check(&args)?;
    if failures.as_ref().is_some_and(Failures::is_empty) {
        say::warning("the earlier run has no failure to run again", []);
        return Ok(args.specs.empty_status());
    }
    if let Some(folder) = &args.artifacts {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let (forbidden_output, artifacts) = (args.fail_on_output.clone(), args.artifacts.clone());
    let mut launcher = Launcher { forbidden_output, artifacts, ..args.workers.launcher()? };
    let _oclgrind = match args.sanitize.then(|| workers::sanitizing(&launcher)).transpose() {
        Ok(found) => found.inspect(|(sanitizing, _)| launcher = sanitizing.clone()),
        Err(error) => {
            say::error(format!("{error:#}"), []);
            return Ok(exit::NO_DEVICE);
        }
    };
    let mut blessing = args.bless.then(Blessing::start).transpose()?;
    let settings = Settings { bless: blessing.as_ref().map(Blessing::list), ..args.settings() };
    let _caches =
        args.cold.then(|| workers::empty_caches(&mut launcher)).transpose().context("cannot make empty caches")?;

    // Drivers load in other processes while this one reads and checks the specs.
    let probe = Probe::start(&launcher);
    let mut catalog = match failures {
        // They may all be about the driver, and so name no spec.
        Some(_) => args.specs.catalog_or_none()?,
        None => args.specs.catalog()?,
    };
    let known = catalog.read_known(!args.no_known, &args.known, &args.specs.roots()?);
    let earlier_header = failures.as_ref().map(|failures| failures.header.clone());
    let failures = failures.map(|failures| failures.find(&args, &catalog, &known)).transpose()?;
    let (cases, selection) = select(&args, &catalog, only.or(failures.as_ref().map(Found::ids)));
    failures.iter().try_for_each(|failures| failures.refuse_loss(&args, &cases))?;
    let mut inventory = probe.finish();
    let mut devices = setup::choose_devices(&args.device, &inventory, &launcher);
    if args.bisect && bisect::may_test_another_driver(&args.device, &inventory, &launcher) {
        return Ok(exit::NO_DEVICE);
    }
    let mut references = None;
    if args.other_side.is_named() && !devices.is_empty() {
        let Some(found) = args.other_side.references(&devices, (&args.workers, &launcher), &settings)? else {
            return Ok(exit::NO_DEVICE);
        };
        further::drop_the_reference(&args, &mut devices, references.insert(found))?;
    }
    let sequel = further::sequel(&args, &devices, references.as_mut(), &args.workers.local()?, &settings);
    anyhow::ensure!(!args.bless || devices.len() <= 1, "--bless takes its results from one device; name only one");
    let runs = cases.len() * devices.len();
    let default_jobs = if args.trace || args.time.is_some() { 1 } else { clt_runner::default_jobs(&devices, runs) };
    let options = Options {
        jobs: args.jobs.unwrap_or(default_jobs).min(runs),
        timeout: args.timeout,
        isolate: args.isolate,
        repeat: args.repeat,
        settings: serde_json::to_value(&settings)?,
    };
    let mut runner = Runner::start(&mut inventory, devices, options, interrupt.clone());
    runner.sequel = sequel;
    let checked = clt_runner::check(&catalog, &cases, |case| clt_interp::check_with(case, &settings));
    catalog.warnings.iter().chain(&checked.warnings).for_each(print_finding);
    blessing.iter().try_for_each(|blessing| blessing.protect_inputs(&catalog))?;
    let inputs = if args.files.json.is_some() { Inputs::of(&catalog, &cases) } else { Inputs::default() };
    catalog.add_errors(runner.prepare(&catalog, &known));
    if !has_usable_device(&runner) {
        return Ok(without_device(&catalog, &checked));
    }

    let is_all = args.device.iter().any(|device| device == "all");
    let sorter = Sorter {
        catalog: &catalog,
        cases: &cases,
        invalid: &checked.invalid,
        broken: if is_all { &inventory.broken } else { &[] },
    };
    let stale =
        finished.as_mut().map_or(0, |finished| finished.forget_stale(&catalog, &cases, &inputs, &runner.targets));
    let work = sorter.sort(&runner.targets, failures.as_ref(), finished.as_ref());
    let header = header(&args, &runner, work.total(), selection);
    earlier_header.iter().for_each(|earlier| earlier::compare_environments(earlier, &header));
    finished.iter().try_for_each(|finished| finished.check_against(&header, work.reused))?;
    finished.iter().for_each(|finished| finished.announce_stale(stale));

    interrupt.catch_signals()?;
    let worker_ends = Vec::from_iter(finished.iter().flat_map(|finished| finished.worker_ends(&runner.targets)));
    let reporter = start_reports(&args, &header, finished, &runner.targets)?;
    let mut output = Output::new(&args, &runner.targets, inputs, reporter);
    worker_ends.iter().for_each(|end| _ = output.note_worker_end(end));
    sorter.refusals(&work, &runner.targets).for_each(|result| output.record(&result));
    if !output.has_failed() {
        runner.run(&catalog, &cases, &work.to_run, |event| {
            blessing.iter_mut().for_each(|blessing| blessing.note(&event));
            output.take(event)
        });
    }
    let tally = output.finish(catalog.has_suite())?;
    blessing.map(Blessing::finish).transpose()?;

    if let Some(signal) = interrupt.signal() {
        if let Some(json) = &args.files.json {
            print(&format!("To go on, add --resume {} to the command.\n", say::quoted(&json.to_string_lossy())))?;
        }
        return Ok(exit::SIGNALLED + signal);
    }
    Ok(match if args.bisect { bisect::status_of_results(&tally) } else { tally.exit_code() } {
        _ if args.bisect && runner.targets.iter().any(|target| target.lost.get().is_some()) => exit::NO_DEVICE,
        0 | exit::NOTHING_RAN if tally.planned() < header.planned => exit::INVALID,
        exit::NOTHING_RAN => args.specs.empty_status(),
        status => status,
    })
}

/// The cases of this shard, and the digest of those of all shards.
fn select(args: &Args, catalog: &Catalog, only: Option<HashSet<String>>) -> (Vec<Planned>, String) {
    let is_narrowed = only.is_some();
    // Then `--rerun` has its own words for why.
    let is_explained = only.as_ref().is_some_and(HashSet::is_empty);
    let (mut cases, left_out) = catalog.select(&Selection { only, ..args.specs.selection() });
    if cases.is_empty() && catalog.unreadable.is_empty() && !is_explained {
        args.specs.explain_empty(&left_out);
    } else if !is_narrowed {
        args.specs.warn_of_idle_choices(catalog, &cases);
    }
    let digest = clt_runner::digest(&cases);
    if let Some(shard) = args.shard {
        clt_runner::keep_shard(&mut cases, shard);
    }
    (cases, digest)
}

pub fn has_usable_device(runner: &Runner) -> bool {
    for (target, failure) in runner.targets.iter().filter_map(|target| Some((target, target.lost.get()?))) {
        say::error(
            format!("the driver of {} {}", target.device.info.label, failure.message),
            setup::driver_output(failure),
        );
    }
    runner.targets.iter().any(|target| target.lost.get().is_none())
}

/// Mistakes in specs are worth showing even where nothing can run.
fn without_device(catalog: &Catalog, checked: &Checked) -> u8 {
    checked.errors(catalog).for_each(print_finding);
    if checked.errors(catalog).next().is_some() { exit::INVALID } else { exit::NO_DEVICE }
}

fn header(args: &Args, runner: &Runner, planned: usize, selection: String) -> Header {
    let with_known = runner.targets.iter().filter(|target| !target.known.files.is_empty());
    Header {
        format: FORMAT_VERSION,
        clt: env!("CARGO_PKG_VERSION").into(),
        seed: args.seed.unwrap_or_default(),
        devices: runner.targets.iter().map(|target| target.device.info.clone()).collect(),
        shard: args.shard,
        planned: planned as u64,
        selection,
        via: args.via.map(|via| via.to_string()),
        modes: args.modes(),
        time: args.time,
        known_files: with_known.map(|target| (target.device.info.label.clone(), target.known.files.clone())).collect(),
        environment: runner.targets.iter().flat_map(|target| target.device.host.variables.clone()).collect(),
        worker: args.workers.worker.clone(),
        merged: false,
    }
}

fn start_reports(
    args: &Args,
    header: &Header,
    finished: Option<Finished>,
    targets: &[Target],
) -> anyhow::Result<Reporter> {
    let options = clt_report::Options { verbose: args.verbose, files: args.files.clone(), classes: Vec::new() };
    let earlier = finished.map(|finished| finished.into_results(targets)).transpose()?;
    Ok(Reporter::resume(&options, header, earlier.into_iter().flatten())?)
}
