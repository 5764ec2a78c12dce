//! The folder that `save` writes to, which lasts as long as the case.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use clt_driver::lock;
use tempfile::TempDir;

#[derive(Default)]
pub struct Scratch(Mutex<Option<TempDir>>);

impl Scratch {
    pub fn path(&self) -> io::Result<PathBuf> {
        let mut slot = lock(&self.0);
        let folder = slot.take().map_or_else(|| TempDir::with_prefix("clt-"), Ok)?;
        Ok(slot.insert(folder).path().to_owned())
    }

    pub fn save(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.path()?.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(path, text)
    }
}
