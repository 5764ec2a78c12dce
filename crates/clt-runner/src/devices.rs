//! Finding devices, in workers, and choosing among them.

use std::io;
use std::sync::Arc;

use clt_outcome::{DeviceInfo, Status};
use tempfile::TempDir;

use crate::connection::Connection;
use crate::icd::{self, Icd};
use crate::limits::{
    CASES_PER_JOB_ON_ACCELERATOR, DEFAULT_JOBS_ELSEWHERE, DEFAULT_JOBS_ON_ACCELERATOR, MEMORY_PER_JOB,
};
use crate::no_answer::NoAnswer;
use crate::protocol::{Platform, Reply, Request};
use crate::stopwatch::Stopwatch;
use crate::{Host, Interrupt, Launcher, environment};

#[derive(Clone, Debug)]
pub struct Device {
    /// Its number for `--device`.
    pub index: usize,
    pub info: DeviceInfo,
    /// Starts workers that see this device.
    pub(crate) launcher: Launcher,
    /// The numbers of its platform and of itself, as those workers count them.
    pub address: (usize, usize),
    /// Its place among the devices of its name and platform, and how many those are.
    pub(crate) among_twins: (usize, usize),
    /// Its workers' machine.
    pub host: Host,
    /// Whether only bytes pass to them.
    is_relayed: bool,
    _icd_folder: Option<Arc<TempDir>>,
}

/// Why a driver gave no list of platforms, or no device to run on.
#[derive(Clone, Debug)]
pub struct LoadFailure {
    /// A predicate, such as "crashed with SIGSEGV while loading".
    pub message: String,
    pub output: String,
    /// For the cases that it keeps from running: an error where the driver is not at fault.
    pub(crate) status: Status,
    /// No worker answered, as when its machine is down.
    pub is_unreachable: bool,
}

impl LoadFailure {
    pub(crate) fn new(connection: &Connection, message: String) -> Self {
        Self { message, output: connection.output().tail(), status: Status::Crash, is_unreachable: false }
    }

    pub(crate) fn unstarted(launcher: &Launcher, error: &io::Error) -> Self {
        let message = format!("was not loaded, as {} could not be started: {error}", launcher.program.display());
        Self { message, output: String::new(), status: Status::Error, is_unreachable: false }
    }

    /// `heard` came in place of the answer.
    pub(crate) fn unanswered(connection: &Connection, heard: Result<Reply, NoAnswer>) -> Self {
        let why = match heard.err().unwrap_or_else(NoAnswer::out_of_turn) {
            NoAnswer::Late(limit) if !connection.has_greeted() => {
                NoAnswer::Disconnected(format!("gave no answer in {limit:?}"))
            }
            why => why,
        };
        match why.help_if_not_the_driver() {
            Some(_) => Self {
                status: Status::Error,
                is_unreachable: matches!(why, NoAnswer::Disconnected(_)),
                ..Self::new(connection, format!("was not loaded, as {why}"))
            },
            None => Self::new(connection, format!("{why} while loading")),
        }
    }
}

/// A worker that is listing devices, while the caller does something else.
pub struct Probe {
    launcher: Launcher,
    connection: io::Result<Connection>,
}

/// All that the installed drivers offer.
#[derive(Default)]
pub struct Inventory {
    pub platforms: Vec<Platform>,
    pub devices: Vec<Device>,
    /// Drivers that crash or hang while loading.
    pub broken: Vec<(Icd, LoadFailure)>,
    /// What happened when all were loaded together, where no single driver explains it.
    pub failure: Option<LoadFailure>,
    /// The worker that made the list, which has the drivers loaded already.
    pub(crate) warm: Option<Connection>,
}

impl Probe {
    pub fn start(launcher: &Launcher) -> Self {
        let mut connection = Connection::start(launcher);
        connection.iter_mut().for_each(|connection| connection.send(&Request::List));
        Self { launcher: launcher.clone(), connection }
    }

    fn list(self) -> Result<(Listing, Connection), LoadFailure> {
        let mut connection = self.connection.map_err(|error| LoadFailure::unstarted(&self.launcher, &error))?;
        Ok((await_list(&mut connection, &self.launcher, &Interrupt::default())?, connection))
    }

    /// If loading all drivers together fails, each is loaded alone, so that one cannot hide the others.
    pub fn finish(self) -> Inventory {
        let launcher = self.launcher.clone();
        let mut inventory = Inventory::default();
        match self.list() {
            Ok((listing, connection)) => {
                inventory.add(listing, &launcher, None);
                inventory.warm = Some(connection);
            }
            // Which drivers another machine has is not known here.
            Err(failure) if launcher.may_be_elsewhere() => inventory.failure = Some(failure),
            Err(together) => {
                let probes: Vec<_> =
                    icd::installed().into_iter().map(|icd| (start_alone(&icd, &launcher), icd)).collect();
                for (probe, icd) in probes {
                    let listed = probe.and_then(|(probe, folder)| {
                        let launcher = probe.launcher.clone();
                        probe.list().map(|(listing, _)| inventory.add(listing, &launcher, Some(Arc::new(folder))))
                    });
                    inventory.broken.extend(listed.err().map(|failure| (icd, failure)));
                }
                inventory.failure = inventory.broken.is_empty().then_some(together);
            }
        }
        inventory
    }
}

/// The answer to [`Request::List`].
pub(crate) struct Listing {
    pub platforms: Vec<Platform>,
    host: Host,
    is_relayed: bool,
}

pub(crate) fn await_list(
    connection: &mut Connection,
    launcher: &Launcher,
    interrupt: &Interrupt,
) -> Result<Listing, LoadFailure> {
    match connection.receive(&mut Stopwatch::new(launcher.load_timeout), interrupt) {
        Ok(Reply::Platforms(Ok(platforms), host)) => {
            Ok(Listing { platforms, host, is_relayed: connection.is_relayed() })
        }
        Ok(Reply::Platforms(Err(why), _)) => Err(LoadFailure::new(connection, format!("failed to load: {why}"))),
        other => Err(LoadFailure::unanswered(connection, other)),
    }
}

fn start_alone(icd: &Icd, launcher: &Launcher) -> Result<(Probe, TempDir), LoadFailure> {
    let (alone, folder) = icd.alone(launcher).map_err(|error| LoadFailure::unstarted(launcher, &error))?;
    Ok((Probe::start(&alone), folder))
}

impl Icd {
    /// The platforms that this driver gives when it is loaded alone, and what the loader says about it.
    pub fn try_alone(&self, launcher: &Launcher) -> Option<(Vec<Platform>, String)> {
        let mut launcher = launcher.clone();
        launcher.set("OCL_ICD_DEBUG", "1");
        launcher.set("OCL_ICD_ENABLE_TRACE", "1");
        let (probe, _folder) = start_alone(self, &launcher).ok()?;
        let (listing, connection) = probe.list().ok()?;
        Some((listing.platforms, connection.output().tail()))
    }
}

impl Inventory {
    fn add(&mut self, listing: Listing, launcher: &Launcher, folder: Option<Arc<TempDir>>) {
        let Listing { platforms, mut host, is_relayed } = listing;
        // What clt has set itself is gone after the run.
        host.variables.retain(|name, _| launcher.environment.iter().all(|(set, _)| set != name.as_str()));
        for (platform_at, platform) in platforms.iter().enumerate() {
            for (device_at, info) in platform.devices.iter().enumerate() {
                let twins = self.devices.iter().filter(|other| other.info.name == info.name).count();
                let label = if twins == 0 { info.name.clone() } else { format!("{} #{}", info.name, twins + 1) };
                let (address, alike) = ((platform_at, device_at), environment::addresses_like(info, &platforms));
                self.devices.push(Device {
                    index: self.devices.len(),
                    info: DeviceInfo { label, ..info.clone() },
                    launcher: launcher.clone(),
                    address,
                    among_twins: (alike.partition_point(|other| *other < address), alike.len()),
                    host: host.clone(),
                    is_relayed,
                    _icd_folder: folder.clone(),
                });
            }
        }
        self.platforms.extend(platforms);
    }

    /// The devices that the `--device` options name; without any, the first. An error is the name that fits none.
    pub fn choose<'a>(&self, wanted: &'a [String]) -> Result<Vec<Device>, &'a str> {
        if wanted.is_empty() {
            return Ok(self.devices.iter().take(1).cloned().collect());
        }
        let mut chosen: Vec<Device> = Vec::new();
        for text in wanted {
            let found: Option<Vec<&Device>> = match self.find(text) {
                _ if text == "all" => Some(self.devices.iter().collect()),
                Some(device) => Some(vec![device]),
                None => text.split(',').map(|part| self.find(part.trim())).collect(),
            };
            for device in found.ok_or(text.as_str())? {
                if chosen.iter().all(|other| other.index != device.index) {
                    chosen.push(device.clone());
                }
            }
        }
        Ok(chosen)
    }

    fn find(&self, text: &str) -> Option<&Device> {
        if let Ok(index) = text.parse::<usize>() {
            return self.devices.get(index);
        }
        let lower = text.to_lowercase();
        // Platforms come first: PoCL names its device after the CPU, but `intel` should mean Intel's driver.
        let fields: [fn(&DeviceInfo) -> &str; 5] =
            [|it| &it.platform, |it| &it.platform_version, |it| &it.label, |it| &it.kind, |it| &it.vendor];
        let containing = |field: &fn(&DeviceInfo) -> &str| {
            self.devices.iter().find(|device| !lower.is_empty() && field(&device.info).to_lowercase().contains(&lower))
        };
        self.devices.iter().find(|device| device.info.label == text).or_else(|| fields.iter().find_map(containing))
    }
}

/// A worker for each core, as far as the host's and the devices' memory allow.
pub fn default_jobs(devices: &[Device], cases: usize) -> usize {
    let for_memory = |bytes: u64| (bytes / MEMORY_PER_JOB) as usize;
    // A CPU device's memory is the host's.
    let accelerators = devices.iter().filter(|device| device.info.kind != "cpu");
    let (fewest, most) = DEFAULT_JOBS_ON_ACCELERATOR.into_inner();
    let for_cases = (cases / CASES_PER_JOB_ON_ACCELERATOR).clamp(fewest, most);
    let on_devices = accelerators.map(|device| for_cases.min(for_memory(device.info.global_memory)));
    let on_hosts = devices.iter().map(|Device { host, is_relayed, .. }| {
        host.cores.min(for_memory(host.memory)).min(if *is_relayed { DEFAULT_JOBS_ELSEWHERE } else { usize::MAX })
    });
    on_devices.chain(on_hosts).min().unwrap_or(1).max(1)
}
