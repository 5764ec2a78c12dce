//! `clt check`: the mistakes in specs and known files, with no device.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use clt_outcome::counted;
use clt_report::{print, print_finding};

use crate::exit;
use crate::specs::Specs;

#[derive(clap::Args)]
#[command(mut_arg("all", |all| all.hide(true)))]
pub struct Args {
    #[command(flatten)]
    specs: Specs,
}

pub fn run(Args { specs }: Args) -> anyhow::Result<ExitCode> {
    // Freeing it would take a tenth of the time.
    let mut catalog = ManuallyDrop::new(specs.catalog()?);
    catalog.read_known(true, &[], &specs.roots()?);
    // Checking a slow case is not slow.
    let (cases, _) = catalog.select(&specs.selection().whatever_the_tags());
    let checked = clt_runner::check(&catalog, &cases, clt_interp::check);

    let warnings = catalog.warnings.iter().chain(&checked.warnings);
    warnings.clone().chain(checked.errors(&catalog)).for_each(print_finding);
    if cases.is_empty() && catalog.unreadable.is_empty() {
        specs.explain_empty(&Default::default());
        return Ok(specs.empty_status().into());
    }

    let mut summary = format!("checked {}: {} invalid", counted(cases.len(), "case"), checked.invalid.len());
    for (number, noun) in [(catalog.unreadable.len(), "unusable file"), (warnings.count(), "warning")] {
        if number > 0 {
            summary += &format!(", {}", counted(number, noun));
        }
    }
    print(&(summary + "\n"))?;
    let is_valid = checked.invalid.is_empty() && catalog.unreadable.is_empty();
    Ok(if is_valid { ExitCode::SUCCESS } else { exit::INVALID.into() })
}
