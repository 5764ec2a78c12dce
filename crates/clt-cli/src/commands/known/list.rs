//! `clt known list`: the faults that known results record, by driver.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use clt_report::{DriverFaults, Fault, print, print_finding};
use clt_runner::known::KnownFile;
use clt_spec::Format;
use walkdir::WalkDir;

use super::files::home_of;
use crate::{exit, say};

#[derive(clap::Args)]
pub struct Args {
    /// Files of known results, and folders to search for the known/ of suites [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also the suite that was installed with clt
    #[arg(long)]
    bundled: bool,
    /// Only drivers whose file or folder in known/ has this in its name
    #[arg(long, value_name = "TEXT")]
    driver: Option<String>,
    /// Print a table for each driver, in Markdown
    #[arg(long)]
    markdown: bool,
}

pub fn run(Args { mut paths, bundled, driver, markdown }: Args) -> anyhow::Result<ExitCode> {
    paths.extend(bundled.then(crate::bundled::suite).transpose()?);
    paths.extend(paths.is_empty().then(|| ".".into()));
    let wanted = driver.unwrap_or_default().to_lowercase();
    let (mut by_driver, mut is_whole) = (BTreeMap::<_, Vec<_>>::new(), true);
    let found = search(&paths)?;
    for path in found.iter().filter(|path| driver_of(path).to_lowercase().contains(&wanted)) {
        match KnownFile::read(path, None) {
            Ok(file) => by_driver.entry(driver_of(path)).or_default().push(file),
            Err(mistakes) => {
                mistakes.iter().for_each(print_finding);
                is_whole = false;
            }
        }
    }
    if by_driver.is_empty() && is_whole {
        let drivers = Vec::from_iter(BTreeSet::from_iter(found.iter().map(|path| driver_of(path)))).join(", ");
        match found.is_empty() {
            true => say::warning(
                "no file of known results was found",
                [say::help("name a suite's folder, or the file itself")],
            ),
            false => {
                say::warning(format!("no driver's name holds `{wanted}`"), [say::help(format!("there are {drivers}"))])
            }
        }
        return Ok(exit::NOTHING_RAN.into());
    }
    let drivers = by_driver.into_iter().map(|(name, files)| faults(name, &files));
    let pages: Vec<_> = drivers.map(|driver| if markdown { driver.markdown() } else { driver.plain() }).collect();
    print(&pages.join("\n"))?;
    Ok(if is_whole { ExitCode::SUCCESS } else { exit::INVALID.into() })
}

fn search(paths: &[PathBuf]) -> anyhow::Result<BTreeSet<PathBuf>> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let mut files = BTreeSet::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).into_iter().filter_entry(is_searched)) {
        let (is_named, path) =
            entry.map(|entry| (entry.depth() == 0, entry.into_path())).map_err(|error| anyhow::anyhow!("{error}"))?;
        if !path.is_dir() && (is_named || Format::of(&path).is_some() && home_of(&path).is_some()) {
            files.insert(path.components().filter(|part| *part != Component::CurDir).collect());
        }
    }
    Ok(files)
}

/// The name of its folder in `known/`, or else its own.
fn driver_of(file: &Path) -> String {
    let mut folders = file.ancestors().skip(1);
    let folder = folders.find(|folder| folder.parent().is_some_and(|above| above.ends_with("known")));
    let name = folder.filter(|_| home_of(file).is_some()).map_or(file.file_stem(), Path::file_name);
    name.unwrap_or_default().to_string_lossy().into()
}

/// Entries with the same reason and condition are one fault.
fn faults(name: String, files: &[KnownFile]) -> DriverFaults {
    let mut entries = BTreeMap::<_, usize>::new();
    files.iter().for_each(|file| *entries.entry(file.driver()).or_default() += file.entries().count());
    let usual = entries.into_iter().max_by_key(|(_, count)| *count).and_then(|(condition, _)| condition);

    let (mut faults, mut places) = (Vec::new(), HashMap::new());
    for file in files {
        let condition = Some(file.driver()).filter(|own| *own != usual).map(|own| own.unwrap_or_else(|| "true".into()));
        for (entry, patterns) in file.entries() {
            let at = *places.entry((&entry.reason, condition.clone())).or_insert(faults.len());
            if at == faults.len() {
                let case = patterns.min_by_key(|pattern| (pattern.contains('*'), pattern.len())).unwrap_or_default();
                let (reason, condition) = (entry.reason.clone(), condition.clone());
                faults.push(Fault { reason, statuses: BTreeSet::new(), case: case.into(), condition });
            }
            faults[at].statuses.insert(entry.status());
        }
    }
    DriverFaults { name, condition: usual.unwrap_or_default(), faults }
}
