//! `clt known update`: rewrites known results from a run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{anyhow, ensure};
use clt_outcome::{DeviceInfo, Header, Status, counted};
use clt_report::{ResultFile, print};
use clt_runner::Catalog;
use clt_runner::known::{self, Change, DeviceRun, Observed};

use super::files::{self, Files};

#[derive(clap::Args)]
pub struct Args {
    /// Files that `clt run --json` wrote. A case whose results differ between them gets a list of statuses
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The file to rewrite or start [default: those that applied to the run, else a new one in the suite's known/]
    #[arg(long, visible_alias = "known", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Use only the results of devices whose name contains this
    #[arg(long, value_name = "TEXT")]
    device: Option<String>,
}

pub fn run(Args { results, file, device }: Args) -> anyhow::Result<ExitCode> {
    let readers = results.iter().map(|path| ResultFile::open(path)).collect::<Result<Vec<_>, _>>()?;
    let mut header = joined_header(&readers)?;
    let results = Vec::from_iter(results.iter().map(|path| path.display().to_string())).join(" with ");
    let wanted = device.unwrap_or_default();
    header.devices.retain(|device| {
        format!("{} {}", device.label, device.platform).to_lowercase().contains(&wanted.to_lowercase())
    });
    ensure!(!header.devices.is_empty(), "{results} has no device that matches `{wanted}`");
    ensure!(
        file.is_none() || header.devices.windows(2).all(|pair| known::start(&pair[0]) == known::start(&pair[1])),
        "{results} has results of several drivers, and a known file describes one; choose it with --device"
    );

    let (mut runs, specs) = observe(readers, &header.devices)?;
    // The specs tell which suite a case is in, and which ids hold a `*`.
    let catalog = Catalog::load(clt_spec::discover(&specs, &clt_piglit::search_options(false)), crate::specs::load);
    let mut files = Files::default();
    for (run, device) in runs.iter_mut().zip(&header.devices) {
        run.rename(&catalog.reach().renames);
        run.files = match &file {
            Some(file) => vec![files.open(file, None, device)?],
            None => files_of(device, run, &header, &catalog, &mut files)?,
        };
    }
    known::update(&mut files.drafts, &runs, catalog.reach())
        .map_err(|id| anyhow!("no suite holds {id}, as seen from here; name the known file with --file"))?;
    files.save()?;

    let report: String = files.changed().map(|(path, draft)| describe(path, &draft.changes)).collect();
    let any = |is_such: fn(&Change) -> bool| files.changed().flat_map(|(_, draft)| &draft.changes).any(is_such);
    let closing = [
        (report.is_empty(), "nothing to change: the known results agree with the run\n"),
        (
            any(|change| matches!(change, Change::Added { .. })),
            "A new entry's reason is its failure's message: replace it with the cause.\n",
        ),
        (
            any(|change| matches!(change, Change::Symptoms { was, .. } if !was.is_empty())),
            "A case with another symptom keeps its reason: check that it still holds.\n",
        ),
    ];
    print(&closing.into_iter().filter(|(applies, _)| *applies).fold(report, |report, (_, line)| report + line))?;
    Ok(ExitCode::SUCCESS)
}

/// With the devices and the known files of all the runs.
fn joined_header(runs: &[ResultFile]) -> anyhow::Result<Header> {
    let mut joined = Header::default();
    for Header { devices, known_files, .. } in runs.iter().map(ResultFile::header) {
        for device in devices {
            match joined.devices.iter().find(|other| other.label == device.label) {
                Some(other) => ensure!(
                    known::start(other) == known::start(device),
                    "the runs had different drivers for {}; update from each by itself",
                    device.label
                ),
                None => joined.devices.push(device.clone()),
            }
        }
        for (label, files) in known_files {
            let all = joined.known_files.entry(label.clone()).or_default();
            all.extend(Vec::from_iter(files.iter().filter(|file| !all.contains(file)).cloned()));
        }
    }
    Ok(joined)
}

/// What ran on each of `devices`, and the files of the specs.
fn observe(results: Vec<ResultFile>, devices: &[DeviceInfo]) -> anyhow::Result<(Vec<DeviceRun>, Vec<PathBuf>)> {
    let mut runs: Vec<_> = devices.iter().map(|_| DeviceRun::default()).collect();
    let mut specs = BTreeSet::new();
    for result in results.into_iter().flatten() {
        let result = result?;
        let at = devices.iter().position(|device| device.label == result.device);
        let Some(at) = at.filter(|_| clt_runner::is_observation(&result)) else { continue };
        let observed = Observed::from(&result);
        specs.extend((!clt_runner::is_about_driver(&result)).then_some(result.file));
        runs[at].add(result.id, observed);
    }
    Ok((runs, specs.into_iter().map(PathBuf::from).filter(|spec| spec.is_file()).collect()))
}

/// Those that applied to the device, and a new one for each suite that had none.
fn files_of(
    device: &DeviceInfo,
    run: &DeviceRun,
    header: &Header,
    catalog: &Catalog,
    files: &mut Files,
) -> anyhow::Result<Vec<usize>> {
    let applied = header.known_files.get(&device.label).into_iter().flatten().map(Path::new);
    let own: anyhow::Result<Vec<_>> = applied.map(|path| files.open(path, files::home_of(path), device)).collect();
    let mut own = own?;
    for suite in BTreeSet::from_iter(run.observed.keys().filter_map(|id| catalog.reach().suite_of(id))) {
        if !own.iter().any(|&at| files.drafts[at].home().is_none_or(|home| home == suite)) {
            own.push(files.open(&files::new_in(suite, device), Some(suite.into()), device)?);
        }
    }
    Ok(own)
}

fn describe(path: &Path, changes: &[Change]) -> String {
    let line = |change: &Change| match change {
        Change::Added { id, status } => format!("  added    {id} ({status})\n"),
        Change::Removed { pattern } => format!("  removed  {pattern}\n"),
        Change::Renamed { was, now } => format!("  renamed  {now} (was: {was})\n"),
        Change::Widened { pattern, now } => format!("  widened  {pattern} to {}\n", Status::any_of(now)),
        Change::Narrowed { pattern, kept } => format!("  narrowed {pattern} to {}\n", counted(*kept, "case")),
        Change::Symptoms { pattern, was, now } if was.is_empty() => {
            format!("  symptom  {pattern}: {}\n", now.join("; "))
        }
        Change::Symptoms { pattern, was, now } => {
            format!("  changed  {pattern}: {} (was: {})\n", now.join("; "), was.join("; "))
        }
    };
    format!("{}: {}\n{}", path.display(), counted(changes.len(), "change"), String::from_iter(changes.iter().map(line)))
}
