//! `clt run`: from the command line to an exit status.

mod args;
mod earlier;
mod output;
mod work;

use std::process::ExitCode;

use anyhow::Context;
use clt_outcome::{FORMAT_VERSION, Header};
use clt_report::{Reporter, print, print_finding};
use clt_runner::{
    Catalog, Checked, Device, Interrupt, Inventory, Launcher, Options, Planned, Probe, Runner, Selection,
};
use tempfile::TempDir;

pub use self::args::Args;
use self::earlier::{Failures, Finished};
use self::output::Output;
use self::work::Sorter;
use crate::{exit, say, setup};

const CACHE_VARIABLES: [&str; 3] = ["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH"];

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    let failures = earlier::failures(&mut args)?;
    let finished = earlier::finished(&mut args)?;
    if failures.is_some() && args.specs.paths.is_empty() {
        say::warning("the earlier run has no failure to run again", []);
        return Ok(args.specs.empty_status().into());
    }
    let mut launcher = args.workers.launcher()?;
    let _caches = args.cold.then(|| empty_caches(&mut launcher)).transpose().context("cannot make empty caches")?;

    // Drivers load in other processes while this one reads and checks the specs.
    let probe = Probe::start(&launcher);
    let mut catalog = args.specs.catalog()?;
    let known = catalog.read_known(!args.no_known, &args.known, &args.specs.roots()?);
    let (cases, selection) = select(&args, &catalog, failures.as_ref());
    let mut inventory = probe.finish();
    let devices = choose_devices(&args.device, &inventory, &launcher);
    let options = Options {
        jobs: args
            .jobs
            .unwrap_or_else(|| if args.trace { 1 } else { clt_runner::default_jobs(&devices) })
            .min(cases.len() * devices.len()),
        timeout: args.timeout,
        isolate: args.isolate,
        repeat: args.repeat,
        settings: serde_json::to_value(args.settings())?,
    };
    let interrupt = Interrupt::default();
    let mut runner = Runner::start(&mut inventory, devices, options, interrupt.clone());
    let checked = clt_runner::check(&catalog, &cases, clt_interp::check);
    catalog.warnings.iter().chain(&checked.warnings).for_each(print_finding);
    catalog.add_errors(runner.prepare(&catalog, &known));
    if !has_usable_device(&runner) {
        return Ok(without_device(&catalog, &checked).into());
    }

    let is_all = args.device.iter().any(|device| device == "all");
    let sorter = Sorter {
        catalog: &catalog,
        cases: &cases,
        invalid: &checked.invalid,
        broken: if is_all { &inventory.broken } else { &[] },
    };
    let work = sorter.sort(&runner.targets, failures.as_ref(), finished.as_ref());
    let header = header(&args, &runner, work.total(), selection);
    finished.iter().try_for_each(|finished| finished.check_against(&header, work.reused))?;

    interrupt.catch_signals()?;
    let mut output = Output::new(&args, &runner.targets, start_reports(&args, &header, finished)?);
    sorter.refusals(&work, &runner.targets).for_each(|result| output.record(&result));
    if !output.has_failed() {
        runner.run(&catalog, &cases, &work.to_run, |event| output.take(event));
    }
    let tally = output.finish(catalog.has_suite())?;

    if let Some(signal) = interrupt.signal() {
        if let Some(json) = &args.files.json {
            print(&format!("To go on, add --resume {} to the command.\n", say::quoted(&json.to_string_lossy())))?;
        }
        return Ok((exit::SIGNALLED + signal).into());
    }
    Ok(match tally.exit_code() {
        exit::NOTHING_RAN => args.specs.empty_status().into(),
        status => status.into(),
    })
}

fn empty_caches(launcher: &mut Launcher) -> std::io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("clt-cache-").tempdir()?;
    for variable in CACHE_VARIABLES {
        let cache = folder.path().join(variable.to_lowercase());
        std::fs::create_dir(&cache)?;
        launcher.set(variable, cache);
    }
    Ok(folder)
}

/// The cases of this shard, and the digest of those of all shards.
fn select(args: &Args, catalog: &Catalog, failures: Option<&Failures>) -> (Vec<Planned>, String) {
    let (mut cases, slow) = catalog.select(&Selection { only: failures.map(Failures::ids), ..args.specs.selection() });
    if cases.is_empty() && catalog.unreadable.is_empty() {
        args.specs.explain_empty(slow);
    }
    let digest = clt_runner::digest(&cases);
    if let Some(shard) = args.shard {
        clt_runner::keep_shard(&mut cases, shard);
    }
    (cases, digest)
}

/// Where there is none, it says why.
pub fn choose_devices(wanted: &[String], inventory: &Inventory, launcher: &Launcher) -> Vec<Device> {
    setup::warn_of_broken_drivers(inventory);
    let chosen = inventory.choose(wanted);
    if inventory.devices.is_empty() || chosen.is_err() {
        setup::explain_missing_devices(inventory, launcher);
    }
    if let (Err(text), false) = (&chosen, inventory.devices.is_empty()) {
        say::error(format!("no device matches `{text}`"), [setup::device_list(inventory)]);
    }
    chosen.unwrap_or_default()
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
        known_files: with_known.map(|target| (target.device.info.label.clone(), target.known.files.clone())).collect(),
    }
}

fn start_reports(args: &Args, header: &Header, finished: Option<Finished>) -> anyhow::Result<Reporter> {
    let options = clt_report::Options { verbose: args.verbose, files: args.files.clone() };
    Ok(Reporter::resume(&options, header, finished.map(Finished::into_results).transpose()?.into_iter().flatten())?)
}
