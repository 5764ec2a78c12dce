//! `--artifacts`: the folder that keeps what one case left behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::limits::KEPT_BYTES;

const LONGEST_NAME: usize = 120;

/// A name that any file system and CI service takes. The digest keeps cases and devices apart.
pub fn folder_of(all: &Path, id: &str, device: &str) -> PathBuf {
    let words = id.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let digest = format!("{:x}", Sha256::digest(format!("{id}\0{device}")));
    all.join(format!("{:.LONGEST_NAME$}.{digest:.8}", Vec::from_iter(words).join("-")))
}

/// For one run of a case.
pub struct Artifacts {
    pub folder: PathBuf,
    output: Log,
    trace: Log,
}

struct Log {
    file: File,
    bytes: u64,
    error: Option<io::Error>,
}

impl Log {
    fn create(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: File::create(path)?, bytes: 0, error: None })
    }

    fn add(&mut self, bytes: &[u8]) {
        if self.bytes < KEPT_BYTES && self.error.is_none() {
            self.bytes += bytes.len() as u64;
            let end = if self.bytes < KEPT_BYTES { "" } else { "\n[the rest is left out]\n" };
            self.error = self.file.write_all(bytes).and_then(|()| self.file.write_all(end.as_bytes())).err();
        }
    }
}

impl Artifacts {
    /// The first run of a case gets the case's folder, and each later one a folder inside it.
    pub fn create(of_case: &Path) -> io::Result<Self> {
        let later = (2..).map(|number| of_case.join(format!("run-{number}")));
        let folder = [of_case.to_owned()].into_iter().chain(later).find(|it| !it.exists()).unwrap_or_default();
        fs::create_dir_all(&folder)?;
        Ok(Self {
            output: Log::create(folder.join("output.txt"))?,
            trace: Log::create(folder.join("trace.txt"))?,
            folder,
        })
    }

    pub fn add_output(&mut self, bytes: &[u8]) {
        self.output.add(bytes);
    }

    pub fn add_trace(&mut self, line: &str) {
        self.trace.add(format!("{line}\n").as_bytes());
    }

    pub fn finish(self) -> io::Result<()> {
        self.output.error.or(self.trace.error).map_or(Ok(()), Err)
    }
}
