//! `clt known update`: rewrites known results from a run.

mod targets;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clt_outcome::{DeviceInfo, counted};
use clt_report::{ResultFile, print, print_finding};
use clt_runner::known::{self, Change, KnownFile, Observed};
use tempfile::NamedTempFile;

use self::targets::Targets;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rewrite known results from a run, keeping comments and reasons
    Update {
        /// A file that `clt run --json` wrote
        results: PathBuf,
        /// The file to rewrite or start [default: those that applied to the run, else a new one in the suite's known/]
        #[arg(long, visible_alias = "known", value_name = "FILE")]
        file: Option<PathBuf>,
        /// Use only the results of devices whose name contains this
        #[arg(long, value_name = "TEXT")]
        device: Option<String>,
    },
}

/// What one device's results say about one file.
#[derive(Default)]
struct Evidence {
    observed: BTreeMap<String, Observed>,
    device: DeviceInfo,
}

pub fn run(Command::Update { results, file, device }: Command) -> anyhow::Result<ExitCode> {
    let reader = ResultFile::open(&results)?;
    let mut header = reader.header().clone();
    let wanted = device.unwrap_or_default();
    header.devices.retain(|device| {
        format!("{} {}", device.label, device.platform).to_lowercase().contains(&wanted.to_lowercase())
    });
    anyhow::ensure!(!header.devices.is_empty(), "{} has no device that matches `{wanted}`", results.display());
    anyhow::ensure!(
        file.is_none() || header.devices.windows(2).all(|pair| known::start(&pair[0]) == known::start(&pair[1])),
        "{} has results of several drivers, and a known file describes one; choose it with --device",
        results.display()
    );

    let mut targets = Targets::new(&header, file);
    let mut evidence: BTreeMap<PathBuf, Evidence> = BTreeMap::new();
    for result in reader {
        let result = result?;
        let Some(device) = header.devices.iter().find(|device| device.label == result.device) else { continue };
        if !clt_runner::is_observation(&result) {
            continue;
        }
        let is_new = result.known_status.is_none();
        let files = targets.of(device, &result.file);
        if files.is_empty() && result.outcome.status.is_failure() && !result.is_expected() {
            bail!("no suite holds {}, as seen from here; name the known file with --file", result.file);
        }
        for (at, path) in files.iter().enumerate() {
            let evidence = evidence
                .entry(path.clone())
                .or_insert_with(|| Evidence { device: device.clone(), ..Evidence::default() });
            let (status, message) = (result.outcome.status, result.outcome.message.clone());
            let observed = Observed { status, message, may_add: at == 0 && (is_new || files.len() == 1) };
            evidence.observed.entry(result.id.clone()).and_modify(|other| other.merge(&observed)).or_insert(observed);
        }
    }
    let mut unchanged = true;
    for (path, evidence) in evidence {
        unchanged &= !rewrite(&path, &evidence).with_context(|| format!("cannot update {}", path.display()))?;
    }
    if unchanged {
        print("nothing to change: the known results agree with the run\n")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// True if there was something to change.
fn rewrite(path: &Path, Evidence { observed, device }: &Evidence) -> anyhow::Result<bool> {
    let is_yaml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"));
    anyhow::ensure!(!is_yaml, "only TOML files can be rewritten");
    let text = if path.exists() {
        if let Err(mistakes) = KnownFile::read(path, None) {
            mistakes.iter().for_each(print_finding);
            bail!("it has mistakes");
        }
        fs::read_to_string(path)?
    } else {
        known::start(device)
    };
    let (text, changes) = known::update(&text, observed)?;
    if changes.is_empty() {
        return Ok(false);
    }
    replace(path, &text)?;

    let mut report = format!("{}: {}\n", path.display(), counted(changes.len(), "change"));
    for change in &changes {
        report += &match change {
            Change::Added { id, status } => format!("  added    {id} ({status})\n"),
            Change::Removed { pattern } => format!("  removed  {pattern}\n"),
            Change::Narrowed { pattern, kept } => format!("  narrowed {pattern} to {}\n", counted(*kept, "case")),
        };
    }
    if changes.iter().any(|change| matches!(change, Change::Added { .. })) {
        report += "A new entry's reason is its failure's message: replace it with the cause.\n";
    }
    print(&report)?;
    Ok(true)
}

/// A full disk must not cost the old file's comments.
fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let Ok(path) = path.canonicalize() else {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        return Ok(fs::write(path, text)?);
    };
    let mut staged = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().set_permissions(path.metadata()?.permissions())?;
    staged.persist(path)?;
    Ok(())
}
