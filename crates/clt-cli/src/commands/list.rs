//! `clt list`: the ids that `clt run` would run.

use std::process::ExitCode;

use clt_outcome::Shard;
use clt_report::{print, print_finding};

use crate::exit;
use crate::specs::Specs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    specs: Specs,
    /// Only part K of N, as `clt run --shard` deals them
    #[arg(long, value_name = "K/N", help_heading = "Selection")]
    shard: Option<Shard>,
    /// Follow each id with its file, tags and description, after tabs
    #[arg(short, long)]
    verbose: bool,
    /// Follow each id with the links of its `rule`, after a tab
    #[arg(long)]
    rules: bool,
}

pub fn run(Args { specs, shard, verbose, rules }: Args) -> anyhow::Result<ExitCode> {
    // Freeing it would take a tenth of the command's time.
    let catalog = std::mem::ManuallyDrop::new(specs.catalog()?);
    let (mut cases, left_out) = catalog.select(&specs.selection());
    if let Some(shard) = shard {
        clt_runner::keep_shard(&mut cases, shard);
    }
    let mut listing = String::new();
    for case in &cases {
        listing += &case.id;
        if verbose {
            let entry = catalog.entry(case);
            let description: Vec<_> = entry.description.split_whitespace().collect();
            listing += &format!("\t{}\t{}\t{}", catalog.file(case), entry.tags.join(","), description.join(" "));
        }
        if rules {
            listing += &format!("\t{}", catalog.rule_links(case).join(" "));
        }
        listing.push('\n');
    }
    print(&listing)?;

    catalog.warnings.iter().chain(catalog.errors()).for_each(print_finding);
    if catalog.errors().next().is_some() {
        return Ok(exit::INVALID.into());
    }
    if cases.is_empty() {
        specs.explain_empty(&left_out);
        return Ok(specs.empty_status().into());
    }
    Ok(ExitCode::SUCCESS)
}
