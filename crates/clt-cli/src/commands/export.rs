//! `clt export c`: cases as one C program.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clt_export::{File, Section, Test, limits};
use clt_interp::Settings;
use clt_outcome::{Finding, Note, Outcome, Status, counted};
use clt_report::{print, print_finding};
use clt_runner::{Catalog, Device, Interrupt, Options, Planned, Probe, Runner};
use clt_spec::Via;

use super::run::has_usable_device;
use crate::setup::choose_devices;
use crate::specs::Specs;
use crate::workers::Workers;
use crate::{exit, say};

#[derive(clap::Subcommand)]
pub enum Command {
    /// One C file that makes the same calls and checks, and builds with `cc FILE -lOpenCL -lm`
    C(Args),
}

#[derive(clap::Args)]
#[command(mut_arg("all", |all| all.hide(true)), mut_arg("allow_empty", |empty| empty.hide(true)))]
pub struct Args {
    #[command(flatten)]
    specs: Specs,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The device whose answers decide sizes and data: a number from `clt devices`, or part of a name [default: 0]
    #[arg(short, long, value_name = "INDEX|TEXT")]
    device: Option<String>,
    /// Changes all random data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to build the programs of cases that have no `via`: source, binary or spirv
    #[arg(long, value_name = "WAY")]
    via: Option<Via>,
    /// Leave out the cases that cannot be exported, with a warning, and write the rest
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(Command::C(args): Command) -> anyhow::Result<ExitCode> {
    let catalog = args.specs.catalog()?;
    // Exporting a slow case does not run it.
    let (cases, _) = catalog.select(&args.specs.selection().whatever_the_tags());
    let checked = clt_runner::check(&catalog, &cases, clt_interp::check);
    checked.warnings.iter().for_each(print_finding);
    if checked.errors(&catalog).inspect(|error| print_finding(error)).count() > 0 {
        return Ok(exit::INVALID.into());
    }
    if cases.is_empty() {
        args.specs.explain_empty(&Default::default());
        return Ok(args.specs.empty_status().into());
    }
    if let Some(output) = args.output.as_ref().and_then(|output| output.canonicalize().ok()) {
        let is_it = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == output);
        let name = output.display();
        anyhow::ensure!(!catalog.texts().any(|text| is_it(&text.path)), "{name} is the spec itself; name another file");
        let mut read =
            cases.iter().flat_map(|case| catalog.case(case)).flat_map(|case| clt_interp::survey(&case).files);
        anyhow::ensure!(!read.any(|path| is_it(&path)), "the spec reads {name}; name another file");
    }
    let mut programs = cases.iter().map(|case| catalog.entry(case)).filter(|entry| entry.in_order);
    let mut seen = HashSet::new();
    if let Some(later) = programs.find(|entry| !seen.insert(entry.program)) {
        let title = format!("cannot export cases that share a program's variables, as {} does", later.id);
        say::error(title, [say::help("choose one of them with --filter")]);
        return Ok(exit::INVALID.into());
    }
    let Some(runner) = start(&args)? else { return Ok(exit::NO_DEVICE.into()) };
    let sections = export(&runner, &catalog, &cases)?;
    let refused = cases.len() - sections.len();
    if refused > 0 {
        let title = format!("{refused} of {} cannot be exported", counted(cases.len(), "case"));
        if sections.is_empty() || !args.keep_going {
            let help = (!sections.is_empty()).then(|| say::help("choose cases with --filter, or add --keep-going"));
            say::error(title + ", so nothing is written", help);
            return Ok(exit::INVALID.into());
        }
        say::warning(title, []);
    }
    let device = &runner.targets[0].device;
    let text = File { sections, device: device.info.name.clone(), origin: origin(&args, device) }.render();
    match &args.output {
        Some(path) => std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?,
        None => print(&text)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Where there is no usable device, it says why.
fn start(args: &Args) -> anyhow::Result<Option<Runner>> {
    let launcher = args.workers.launcher()?;
    let mut inventory = Probe::start(&launcher).finish();
    let devices = choose_devices(args.device.as_slice(), &inventory, &launcher);
    anyhow::ensure!(
        devices.len() <= 1,
        "a program is written for one device; choose it by its number in `clt devices`"
    );
    let settings = serde_json::to_value(super::worker::Task {
        settings: Settings { seed: args.seed, via: args.via, ..Settings::default() },
        export: true,
    })?;
    let options = Options { jobs: 1, timeout: None, isolate: false, repeat: 1, settings };
    let runner = Runner::start(&mut inventory, devices, options, Interrupt::default());
    Ok(Some(runner).filter(|runner| !runner.targets.is_empty()).and_then(|mut runner| {
        runner.prepare(&Catalog::load(Default::default(), crate::specs::load), &[]);
        has_usable_device(&runner).then_some(runner)
    }))
}

/// The cases that can be exported, in their order. Says why each of the others cannot.
fn export(runner: &Runner, catalog: &Catalog, cases: &[Planned]) -> anyhow::Result<Vec<Section>> {
    let (mut answers, mut size) = (Vec::new(), 0);
    runner.export(catalog, cases, |result, program| {
        size += program.as_ref().map_or(0, |program| program.to_string().len());
        answers.push(program.ok_or(result.outcome));
        if size > limits::FILE_BYTES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let limit = limits::FILE_BYTES >> 20;
    anyhow::ensure!(size <= limits::FILE_BYTES, "this is more than {limit} MiB of C; choose fewer cases with --filter");
    let mut sections = Vec::new();
    for (case, answer) in cases.iter().zip(answers) {
        let Ok(program) = answer.map_err(|outcome| explain_refusal(&case.id, outcome)) else { continue };
        let test: Test = serde_json::from_value(program)?;
        if let Some(reason) = &test.skip {
            let help = say::help("export it for a device that runs it, with --device");
            say::warning(format!("{} is skipped on this device, so its test only skips: {reason}", case.id), [help]);
        }
        sections.push(Section { id: case.id.clone(), description: catalog.entry(case).description.to_string(), test });
    }
    Ok(sections)
}

fn explain_refusal(id: &str, Outcome { status, message, mut findings, .. }: Outcome) {
    if status != Status::Error || findings.is_empty() {
        findings = vec![Finding {
            title: format!("cannot export, for want of the device's answers: {message}"),
            ..Finding::default()
        }];
    }
    for mut finding in findings {
        finding.notes.push(Note::Note(format!("in {id}")));
        print_finding(&finding);
    }
}

fn origin(args: &Args, device: &Device) -> String {
    let info = &device.info;
    format!(
        "Written by clt {} with seed {}{}, for {} ({}, driver {}).",
        env!("CARGO_PKG_VERSION"),
        args.seed,
        args.via.map(|via| format!(" and --via {via}")).unwrap_or_default(),
        info.name,
        info.platform,
        info.driver_version
    )
}
