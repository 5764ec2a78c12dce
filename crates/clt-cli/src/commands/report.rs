//! `clt report`: result files into one report.

use std::path::PathBuf;
use std::process::ExitCode;

use clt_outcome::Class;
use clt_report::{Files, Options};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files that `clt run --json` wrote: the shards of a run, or runs on different devices
    #[arg(required = true, value_name = "RESULTS")]
    results: Vec<PathBuf>,
    /// Take each file's device for one and the same, as when shards ran on different CPU models
    #[arg(long, value_name = "NAME")]
    as_device: Option<String>,
    /// Let the results alone decide the exit status, even if some are missing or repeated
    #[arg(long)]
    partial: bool,
    /// Take the failures of other classes for skips: wrong-result, crash, refused, invalid-call
    #[arg(long, value_name = "CLASSES", value_delimiter = ',')]
    class: Vec<Class>,
    /// Print every result with its measures, not just the failures
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    files: Files,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let options = Options { verbose: args.verbose, files: args.files, classes: args.class };
    let merged = clt_report::merge(&args.results, args.as_device.as_deref(), &options)?;
    Ok(ExitCode::from(if merged.gaps.is_empty() || args.partial {
        merged.tally.exit_code()
    } else {
        crate::exit::INVALID
    }))
}
