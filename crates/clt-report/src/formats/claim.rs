//! A report's file, which no other run may write while this one does.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

pub struct Claim {
    pub path: PathBuf,
    /// It holds the lock.
    file: File,
    /// Where `file` really is until [`Self::publish`], and the file that it will replace, with the lock on that.
    staged: Option<(TempPath, File)>,
}

/// A device or a pipe may have many writers. Where the file system has no locks, [`Claim::verify`] is the only guard.
fn lock(file: &File) -> io::Result<()> {
    match file.metadata()?.is_file().then(|| file.try_lock()) {
        Some(Err(TryLockError::WouldBlock)) => {
            Err(io::Error::other("another run is writing it; give each run a file of its own"))
        }
        _ => Ok(()),
    }
}

impl Claim {
    /// Leaves what the file holds as it is.
    pub fn new(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        lock(&file)?;
        Ok(Self { path: path.to_owned(), file, staged: None })
    }

    /// An empty file to write to. With `keep_old`, what the file holds stays until [`Self::publish`].
    pub fn open(&mut self, keep_old: bool) -> io::Result<File> {
        let metadata = self.file.metadata()?;
        if metadata.is_file() && keep_old {
            self.path = fs::canonicalize(&self.path)?;
            let (file, staged) = NamedTempFile::new_in(self.path.parent().unwrap_or(&self.path))?.into_parts();
            file.set_permissions(metadata.permissions())?;
            lock(&file)?;
            self.staged = Some((staged, std::mem::replace(&mut self.file, file)));
        } else if metadata.is_file() {
            self.file.set_len(0)?;
        }
        self.file.try_clone()
    }

    pub fn publish(&mut self) -> io::Result<()> {
        self.staged.take().map_or(Ok(()), |(staged, _old)| Ok(staged.persist(&self.path)?))
    }

    /// Fails unless the path still leads to all that was written.
    pub fn verify(&mut self) -> io::Result<()> {
        let own = self.file.metadata()?;
        if !own.is_file() || self.staged.is_some() {
            return Ok(());
        }
        let change = match self.path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => "deleted",
            Err(error) => return Err(error),
            Ok(now) if (now.dev(), now.ino()) != (own.dev(), own.ino()) => "replaced",
            Ok(now) if now.len() < self.file.stream_position()? => "cut short",
            Ok(_) => return Ok(()),
        };
        Err(io::Error::other(format!("it was {change} while clt was writing it")))
    }
}
