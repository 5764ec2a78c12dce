//! A worker's copies of the files that its cases read.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::{Parcel, VARIABLE, below};
use crate::limits::PIECE_BYTES;
use crate::lock;
use crate::protocol::Reply;

/// Puts a question to the runner.
pub type Ask<'a> = &'a dyn Fn(&Reply) -> Vec<u8>;

pub struct Mirror {
    pub root: PathBuf,
    /// By its path on the runner's machine, the digest of each copy. It is empty for a file that is not there.
    placed: Mutex<HashMap<PathBuf, String>>,
    /// The copies that go when the case ends.
    passing: Mutex<Vec<PathBuf>>,
}

impl Mirror {
    /// Enters it too, so that what a driver dumps as it loads is found.
    pub fn of_this_worker() -> io::Result<Option<Self>> {
        let Some(root) = std::env::var_os(VARIABLE).map(PathBuf::from) else { return Ok(None) };
        std::env::set_current_dir(&root)?;
        Ok(Some(Self { root, placed: Mutex::default(), passing: Mutex::default() }))
    }

    /// Where a path of the runner's machine is here. Its folder is made.
    pub fn inside(&self, path: &Path) -> io::Result<PathBuf> {
        let copy = below(&self.root, path).ok_or_else(|| io::Error::other("its path climbs above the root"))?;
        fs::create_dir_all(copy.parent().unwrap_or(&copy)).map(|()| copy)
    }

    pub fn place(&self, Parcel { path, digest }: &Parcel, ask: Ask) -> io::Result<()> {
        if digest.is_some() && lock(&self.placed).get(path) == digest.as_ref() {
            return Ok(());
        }
        let copy = self.inside(path)?;
        let _ = fs::remove_file(&copy);
        let Some(digest) = digest else {
            lock(&self.passing).push(copy.clone());
            return self.download(path, &copy, ask);
        };
        let stored = self.root.with_file_name(digest);
        // Workers that start together wait for the first, and do not each ask for the file.
        let turn = File::open(self.root.parent().unwrap_or(&self.root))?;
        turn.lock()?;
        match File::open(&stored) {
            Ok(file) => file.set_modified(SystemTime::now())?,
            Err(_) => self.download(path, &stored, ask)?,
        }
        // Android refuses links.
        fs::hard_link(&stored, &copy).or_else(|_| fs::copy(&stored, &copy).map(drop))?;
        lock(&self.placed).insert(path.clone(), digest.clone());
        Ok(())
    }

    /// For a file whose name only the device could tell. An absolute path that the runner has not sent means this machine.
    pub fn fetch(&self, wanted: PathBuf, ask: Ask) -> io::Result<PathBuf> {
        let Ok(path) = wanted.strip_prefix(&self.root).map(|rest| Path::new("/").join(rest)) else {
            let is_sent = lock(&self.placed).get(&wanted).is_some_and(|digest| !digest.is_empty());
            return if is_sent { self.inside(&wanted) } else { Ok(wanted) };
        };
        let is_asked_for = lock(&self.placed).contains_key(&path);
        if !is_asked_for {
            match String::from_utf8_lossy(&ask(&Reply::WantsDigest(path.clone()))).into_owned() {
                digest if digest.is_empty() => _ = lock(&self.placed).insert(path, digest),
                digest => self.place(&Parcel { path, digest: Some(digest) }, ask)?,
            }
        }
        Ok(wanted)
    }

    pub fn end_case(&self) {
        lock(&self.passing).drain(..).for_each(|copy| _ = fs::remove_file(copy));
    }

    fn download(&self, path: &Path, to: &Path, ask: Ask) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.root)?;
        file.as_file().set_permissions(Permissions::from_mode(0o400))?;
        for offset in (0..).step_by(PIECE_BYTES) {
            let answer = ask(&Reply::WantsPiece { path: path.into(), offset });
            let Some((1, piece)) = answer.split_first() else { return Err(io::Error::other("it could not be sent")) };
            file.write_all(piece)?;
            if piece.len() < PIECE_BYTES {
                break;
            }
        }
        // A board may lose its power at any time, and must not keep half a file under the name of the whole.
        file.as_file().sync_all()?;
        Ok(file.persist(to).map(drop)?)
    }
}
