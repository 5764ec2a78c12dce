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

    /// Also fail if a kernel takes this much longer, beyond the noise, such as 20%. Both runs need --time
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    slower: Option<f64>,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    percent
        .filter(|it| (0.0..f64::INFINITY).contains(it))
        .map(|it| it / 100.0)
        .ok_or("expected a percentage, such as 20%")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let diff = Diff::between(&args.old, &args.new, args.slower)?;
    clt_report::print(&diff.to_string())?;
    let regressed = diff.has(ChangeKind::Regression)
        || diff.has(ChangeKind::Skipped)
        || diff.speeds.as_ref().is_some_and(|speeds| speeds.slower() > 0)
        || (diff.has(ChangeKind::Vanished) && !args.allow_vanished);
    Ok(ExitCode::from(if diff.gaps.is_empty() { u8::from(regressed) } else { crate::exit::INVALID }))
}
