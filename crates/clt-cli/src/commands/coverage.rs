//! `clt coverage`: what the passing cases of a run exercised.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clt_outcome::Status;
use clt_report::ResultFile;

use super::run;
use crate::coverage::Coverage;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("paths", |paths| paths.help("Specs to run, or .jsonl files that `clt run --coverage --json` wrote")))]
pub struct Args {
    /// Also list what was exercised
    #[arg(long)]
    exercised: bool,
    #[command(flatten)]
    run: run::Args,
}

pub fn run(Args { exercised, run: mut args }: Args) -> anyhow::Result<ExitCode> {
    let is_results = |path: &PathBuf| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl") || ending.eq_ignore_ascii_case("json"))
    };
    let (mut results, specs): (Vec<_>, Vec<_>) = args.specs.paths.into_iter().partition(is_results);
    args.specs.paths = specs;
    let scratch = tempfile::tempdir().context("cannot make a folder for the results")?;
    let mut status = ExitCode::SUCCESS;
    if results.is_empty() || !args.specs.paths.is_empty() || args.specs.bundled {
        let named = args.resume.clone().unwrap_or_else(|| scratch.path().join("results.jsonl"));
        let json = args.files.json.get_or_insert(named).clone();
        let written = || json.metadata().and_then(|file| file.modified()).ok();
        let before = written();
        status = run::run(run::Args { coverage: true, ..args })?;
        // Nothing ran, and an older file says nothing of these specs.
        if written() == before {
            return Ok(status);
        }
        results.push(json);
    }
    let mut coverage = Coverage::default();
    results.iter().try_for_each(|path| add(&mut coverage, path))?;
    clt_report::print(&coverage.report(exercised))?;
    Ok(status)
}

fn add(coverage: &mut Coverage, path: &Path) -> anyhow::Result<()> {
    let mut file = ResultFile::open(path)?;
    file.header().devices.iter().for_each(|device| coverage.add_device(device));
    for result in &mut file {
        let outcome = result?.outcome;
        if outcome.status == Status::Pass {
            coverage.add(outcome.exercised.with_context(|| {
                format!("{} does not record what its cases exercised; run them with --coverage", path.display())
            })?);
        }
    }
    file.gaps().for_each(|gap| crate::say::warning(gap, []));
    Ok(())
}
