//! What is wrong with a machine's OpenCL set-up, and how to mend it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

use clt_outcome::Note;
use clt_runner::icd::{self, Icd};
use clt_runner::{Device, Inventory, Launcher, LoadFailure, Platform};

use crate::say;

const INSTALL: &str = "install a driver. PoCL runs on any CPU:\n  \
    Debian, Ubuntu: sudo apt install pocl-opencl-icd\n  \
    Fedora:         sudo dnf install pocl\n  \
    Arch:           sudo pacman -S pocl";

const OF_WORKER: &str = "the command must end in a clt that was built from the same sources as this one, ask for no \
    password, and open no terminal";

/// A release whose workers speak otherwise still tells its version.
fn version_of_worker(launcher: &Launcher) -> Option<Note> {
    let mut command = Command::new(&launcher.program);
    command.args(launcher.arguments.split_last()?.1).arg("--version");
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (lines, (sender, answer)) = (BufReader::new(child.stdout.take()?).lines(), mpsc::channel());
    thread::spawn(move || lines.map_while(Result::ok).find(|line| line.starts_with("clt ")).map(|it| sender.send(it)));
    let version = answer.recv_timeout(launcher.load_timeout);
    let _ = child.kill().and_then(|()| child.wait());
    Some(Note::Note(format!("the worker's version is {}, and this is {}", version.ok()?, launcher.build)))
}

pub fn driver_output(failure: &LoadFailure) -> Option<Note> {
    let output = failure.output.trim_end();
    (!output.is_empty()).then(|| Note::Note(format!("it printed:\n{output}")))
}

/// Where there is none, it says why.
pub fn choose_devices(names: &[String], inventory: &Inventory, launcher: &Launcher) -> Vec<Device> {
    warn_of_broken_drivers(inventory, launcher);
    let chosen = inventory.choose(names);
    if inventory.devices.is_empty() || chosen.is_err() {
        explain_missing_devices(inventory, launcher);
    } else if names.iter().any(|name| name == "all") {
        explain_missing_platforms(inventory, launcher);
    }
    if let (Err(text), false) = (&chosen, inventory.devices.is_empty()) {
        say::error(format!("no device matches `{text}`"), [device_list(inventory)]);
    }
    chosen.unwrap_or_default()
}

/// Warns of drivers that crash or hang while loading.
pub fn warn_of_broken_drivers(inventory: &Inventory, launcher: &Launcher) {
    for (Icd { origin, library }, failure) in &inventory.broken {
        let notes = [Note::Note(format!("{origin} names it"))].into_iter().chain(driver_output(failure));
        say::warning(format!("the driver {library} {}, and is left out", failure.message), notes);
    }
    if let Some(failure) = inventory.failure.as_ref().filter(|_| !launcher.may_be_elsewhere()) {
        let note = Note::Note("no single driver does this, so each is loaded alone".into());
        say::warning(format!("OpenCL {}", failure.message), [note].into_iter().chain(driver_output(failure)));
    }
}

/// Explains each driver that gives no device, and then, if there is none at all, what to install.
pub fn explain_missing_devices(inventory: &Inventory, launcher: &Launcher) {
    explain_missing_platforms(inventory, launcher);
    for platform in inventory.platforms.iter().filter(|platform| platform.devices.is_empty()) {
        say::warning(format!("the platform {} has no device", platform.name), [advice_for(platform)]);
    }
    if let Some(failure) = inventory.failure.as_ref().filter(|_| launcher.may_be_elsewhere()) {
        let notes = driver_output(failure).into_iter().chain(version_of_worker(launcher));
        say::error(format!("OpenCL {}", failure.message), notes.chain([say::help(OF_WORKER)]));
    } else if inventory.devices.is_empty() && launcher.may_be_elsewhere() {
        let help = "run `clt devices` on its machine to learn why; its variables go in the command, after `env`";
        say::error("the worker has no OpenCL device", [say::help(help)]);
    } else if inventory.devices.is_empty() {
        let vendors = icd::vendors();
        let note =
            Note::Note(format!("the loader finds drivers through .icd files, and {} has none", vendors.display()));
        say::error(
            "there is no OpenCL device",
            icd::installed().is_empty().then_some(note).into_iter().chain([say::help(INSTALL)]),
        );
    }
}

/// The loader drops a driver without a word, so each is tried alone.
fn explain_missing_platforms(inventory: &Inventory, launcher: &Launcher) {
    let installed = icd::installed();
    if launcher.may_be_elsewhere() || inventory.platforms.len() + inventory.broken.len() >= installed.len() {
        return;
    }
    let is_listed =
        |one: &Platform| inventory.platforms.iter().any(|other| other.name == one.name && other.version == one.version);
    for icd in installed.iter().filter(|icd| inventory.broken.iter().all(|(broken, _)| broken != *icd)) {
        match icd.try_alone(launcher) {
            Some((platforms, complaint)) if platforms.is_empty() => explain_unloaded(icd, complaint.trim_end()),
            Some((platforms, _)) if !platforms.iter().any(is_listed) => explain_conflict(icd),
            _ => {}
        }
    }
}

fn explain_conflict(Icd { origin, library }: &Icd) {
    say::warning(
        format!("{origin} names the library `{library}`, which loads alone but not beside the other drivers"),
        [say::help("to use it, point OCL_ICD_VENDORS at a folder whose only .icd file names it")],
    );
}

fn explain_unloaded(Icd { origin, library }: &Icd, complaint: &str) {
    let path = Path::new(library);
    let help = if library.is_empty() {
        "its first line should name the driver's library".into()
    } else if library.trim() != library {
        "the loader takes spaces around the name as part of it; remove them".into()
    } else if path.is_absolute() && !path.exists() {
        "there is no such file; reinstall the driver, or remove the entry".into()
    } else {
        format!("check that {library} is installed, that `ldd` finds all it needs, and that its hardware is present")
    };
    let said = (!complaint.is_empty()).then(|| Note::Note(format!("the loader says:\n{complaint}")));
    let title = format!("{origin} names the library `{library}`, which does not load or has no platform");
    say::warning(title, said.into_iter().chain([say::help(help)]));
}

fn advice_for(platform: &Platform) -> Note {
    say::help(match platform.name.as_str() {
        "rusticl" if std::env::var_os("RUSTICL_ENABLE").is_none() => {
            "rusticl offers only the devices that RUSTICL_ENABLE names: llvmpipe for the CPU, or radeonsi, iris and so on"
        }
        "rusticl" => "RUSTICL_ENABLE names no Mesa driver that works here; llvmpipe needs no GPU",
        "Clover" => "Mesa installs Clover for older AMD GPUs; without one, this is harmless",
        _ => {
            "check that its hardware is present, and that you may open it (often through the group `render` or `video`)"
        }
    })
}

/// For a message about a `--device` that names none.
pub fn device_list(inventory: &Inventory) -> Note {
    let line = |device: &Device| format!("\n  {}: {} ({})", device.index, device.info.label, device.info.platform);
    Note::Note(format!("the devices are:{}", inventory.devices.iter().map(line).collect::<String>()))
}
