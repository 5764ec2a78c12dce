//! `clt diff`: regressions and fixes between two runs.

use std::path::PathBuf;
use std::process::ExitCode;

use clt_report::{ChangeKind, Diff};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The result file of the earlier run
    old: PathBuf,
    /// The result file of the later run
    new: PathBuf,
    /// Accept that a case which passed has no result now, as when specs were removed or renamed
    #[arg(long)]
    allow_vanished: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let diff = Diff::between(&args.old, &args.new)?;
    clt_report::print(&diff.to_string())?;
    let regressed = diff.has(ChangeKind::Regression)
        || diff.has(ChangeKind::Skipped)
        || (diff.has(ChangeKind::Vanished) && !args.allow_vanished);
    Ok(ExitCode::from(if diff.gaps.is_empty() { u8::from(regressed) } else { crate::exit::INVALID }))
}
