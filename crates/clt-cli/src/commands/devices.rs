//! `clt devices`: what `--device` can name, and why a driver is missing.

use std::process::ExitCode;

use clt_report::{Table, print};
use clt_runner::{Device, Probe};

use crate::workers::Workers;
use crate::{exit, setup};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    workers: Workers,
}

pub fn run(Args { workers }: Args) -> anyhow::Result<ExitCode> {
    let launcher = workers.launcher()?;
    let inventory = Probe::start(&launcher).finish();
    if !inventory.devices.is_empty() {
        let mut table = Table::new(["index", "device", "type", "OpenCL", "platform", "driver", "memory"]);
        for Device { index, info, .. } in &inventory.devices {
            let version = info.version.split_whitespace().nth(1).unwrap_or(&info.version);
            let (index, memory) =
                (index.to_string(), format!("{:.1} GiB", info.global_memory as f64 / f64::from(1 << 30)));
            table.row([&index, &info.label, &info.kind, version, &info.platform, &info.driver_version, &memory]);
        }
        print(&table.to_string())?;
    }
    setup::warn_of_broken_drivers(&inventory, &launcher);
    setup::explain_missing_devices(&inventory, &launcher);
    Ok(if inventory.devices.is_empty() { exit::NO_DEVICE.into() } else { ExitCode::SUCCESS })
}
