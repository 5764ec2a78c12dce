//! Finds the known files that speak for a spec.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clt_outcome::{DeviceInfo, Header};

pub struct Targets<'a> {
    header: &'a Header,
    file: Option<PathBuf>,
    by_spec: BTreeMap<(String, String), Vec<PathBuf>>,
}

impl<'a> Targets<'a> {
    /// `file` stands for all others.
    pub fn new(header: &'a Header, file: Option<PathBuf>) -> Self {
        Self { header, file, by_spec: BTreeMap::new() }
    }

    /// The first takes new entries.
    pub fn of(&mut self, device: &DeviceInfo, spec: &str) -> &[PathBuf] {
        self.by_spec.entry((device.label.clone(), spec.into())).or_insert_with(|| {
            if let Some(file) = &self.file {
                return vec![file.clone()];
            }
            let suite = suite_of(Path::new(spec));
            let applied = self.header.known_files.get(&device.label).into_iter().flatten().map(PathBuf::from);
            let mut files: Vec<_> = applied.filter(|file| suite_of(file).is_none_or(|it| Some(it) == suite)).collect();
            if files.is_empty() {
                files.extend(suite.map(|suite| suite.join("known").join(file_name(device))));
            }
            files
        })
    }
}

fn suite_of(file: &Path) -> Option<PathBuf> {
    let file = file.canonicalize().ok()?;
    let suite = file.ancestors().find(|folder| folder.join("clt.toml").is_file())?;
    Some(std::env::current_dir().ok().and_then(|here| suite.strip_prefix(here).ok()).unwrap_or(suite).into())
}

/// Such as `rusticl-22.3.6.toml`.
fn file_name(device: &DeviceInfo) -> String {
    let model = if device.kind == "cpu" { "" } else { &device.name };
    let version = device.driver_version.trim_start_matches(&device.platform);
    let name = format!("{} {model} {version}", device.platform).to_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-") + ".toml"
}
