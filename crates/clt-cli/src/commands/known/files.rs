//! The files that an update rewrites or starts.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clt_outcome::DeviceInfo;
use clt_report::print_finding;
use clt_runner::known::{self, Draft, KnownFile};
use clt_spec::Format;
use tempfile::NamedTempFile;

#[derive(Default)]
pub struct Files {
    pub paths: Vec<PathBuf>,
    /// One for each path.
    pub drafts: Vec<Draft>,
}

impl Files {
    /// The file's position. One that does not exist is started for `device`.
    pub fn open(&mut self, path: &Path, home: Option<PathBuf>, device: &DeviceInfo) -> anyhow::Result<usize> {
        if let Some(at) = self.paths.iter().position(|open| open == path) {
            return Ok(at);
        }
        self.drafts.push(read(path, home, device).with_context(|| format!("cannot update {}", path.display()))?);
        self.paths.push(path.into());
        Ok(self.paths.len() - 1)
    }

    pub fn changed(&self) -> impl Iterator<Item = (&PathBuf, &Draft)> {
        self.paths.iter().zip(&self.drafts).filter(|(_, draft)| !draft.changes.is_empty())
    }

    pub fn save(&self) -> anyhow::Result<()> {
        for (path, _) in self.changed() {
            ensure!(!is_yaml(path), "cannot update {}: only TOML files can be rewritten", path.display());
        }
        self.changed().try_for_each(|(path, draft)| {
            replace(path, &draft.text()).with_context(|| format!("cannot update {}", path.display()))
        })
    }
}

fn is_yaml(path: &Path) -> bool {
    Format::of(path) == Some(Format::Yaml)
}

fn read(path: &Path, home: Option<PathBuf>, device: &DeviceInfo) -> anyhow::Result<Draft> {
    if !path.exists() {
        return Ok(Draft::new(&known::start(device), home)?);
    }
    match KnownFile::read(path, None) {
        Ok(file) if is_yaml(path) => Ok(Draft::without_text(&file, home)),
        Ok(_) => Ok(Draft::new(&fs::read_to_string(path)?, home)?),
        Err(mistakes) => {
            mistakes.iter().for_each(print_finding);
            bail!("it has mistakes")
        }
    }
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

/// The folder of the suite whose `known/` holds this file.
pub fn home_of(file: &Path) -> Option<PathBuf> {
    let holders = file.ancestors().filter(|folder| folder.ends_with("known")).filter_map(Path::parent);
    holders
        .filter_map(|folder| std::path::absolute(Path::new(".").join(folder)).ok())
        .find(|it| it.join("clt.toml").is_file())
}

/// Such as `known/rusticl-22.3.6.toml`, in the suite's folder.
pub fn new_in(suite: &Path, device: &DeviceInfo) -> PathBuf {
    let model = if device.kind == "cpu" { "" } else { &device.name };
    let version = device.driver_version.trim_start_matches(&device.platform);
    let name = format!("{} {model} {version}", device.platform).to_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(|word| !word.is_empty());
    let suite = std::env::current_dir().ok().and_then(|here| suite.strip_prefix(here).ok()).unwrap_or(suite);
    suite.join("known").join(words.collect::<Vec<_>>().join("-") + ".toml")
}
