//! `--against` and `--time`: the runs that follow each case's verdict.

use anyhow::ensure;
use clt_compare::{Against, FurtherRuns};
use clt_interp::Settings;
use clt_runner::{Device, Launcher, Sequel};

use super::Args;
use crate::against::References;

/// Where a launch that differs is written, unless the command says otherwise.
const DIFFERENCES: &str = "differences";

/// For options that clap cannot see, since `--rerun` and `--resume` may bring them.
pub fn check(args: &Args) -> anyhow::Result<()> {
    let other = &args.other_side;
    other.require_for("--within", other.within.is_some())?;
    other.require_for("--differences-only", args.differences_only)?;
    other.require_for("--differences", args.differences.is_some())?;
    ensure!(
        !other.is_named() || !args.sanitize && !args.bless,
        "a comparison goes with neither --sanitize nor --bless"
    );
    ensure!(args.time.is_none() || args.jobs.unwrap_or(1) == 1, "--time needs the device to itself; leave out -j");
    Ok(())
}

/// Leaves out a device that would only be compared with itself, as under `--device all`.
pub fn drop_the_reference(args: &Args, devices: &mut Vec<Device>, references: &mut References) -> anyhow::Result<()> {
    let same = devices.iter().zip(&references.all).position(|(own, other)| own.index == other.device.index);
    if let Some(at) = same.filter(|_| !args.other_side.is_varied()) {
        references.all.remove(at);
        let label = devices.remove(at).info.label;
        ensure!(
            !devices.is_empty(),
            "both sides are {label}; name another with --device, or give --against-options or --against-env"
        );
    }
    Ok(())
}

pub fn sequel(
    args: &Args,
    devices: &[Device],
    references: Option<&mut References>,
    launcher: &Launcher,
    settings: &Settings,
) -> Option<Box<dyn Sequel>> {
    let against = references.map(|references| Against {
        pairs: devices.iter().cloned().zip(references.all.drain(..)).collect(),
        settings: settings.clone(),
        tolerance: args.other_side.within.unwrap_or_default(),
        counts_expectations: !args.differences_only,
        folder: args.differences.clone().unwrap_or(DIFFERENCES.into()),
        timeout: args.timeout,
        launcher: launcher.clone(),
        loader: crate::specs::load,
    });
    (against.is_some() || args.time.is_some())
        .then(|| Box::new(FurtherRuns { against, time: args.time }) as Box<dyn Sequel>)
}
