//! Owns a worker's mirror, and sends on the files that a case leaves there. It outlives a worker that crashes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::VARIABLE;
use crate::limits::{COPY_LIFETIME, PIECE_BYTES};
use crate::transport::{Frame, Kind};
use crate::{Launcher, system};

pub struct Harvest {
    /// Beside it lie the copies that all workers of the machine share.
    mirror: TempDir,
    /// The files that are yet to go, while a harvest is under way.
    ripe: Option<Vec<PathBuf>>,
    going: Option<File>,
}

impl Harvest {
    /// Gives the launcher's workers a mirror.
    pub fn start(launcher: &mut Launcher) -> io::Result<Self> {
        static SWEPT: Once = Once::new();
        let store = system::private_folder("clt-files")?;
        SWEPT.call_once(|| sweep(&store));
        let mirror = TempDir::with_prefix_in("mirror-", store)?;
        launcher.set(VARIABLE, mirror.path());
        Ok(Self { mirror, ripe: None, going: None })
    }

    /// The next frame of the files, which it removes. `None` once all have gone; the call after that looks for new ones.
    pub fn next_frame(&mut self) -> Option<Frame> {
        let mut piece = Vec::new();
        if self
            .going
            .as_ref()
            .is_some_and(|file| file.take(PIECE_BYTES as u64).read_to_end(&mut piece).is_ok_and(|n| n > 0))
        {
            return Some(Frame::new(Kind::FileBytes, piece));
        }
        let root = self.mirror.path();
        let ripe = self.ripe.get_or_insert_with(|| left_behind(root));
        let next = std::iter::from_fn(|| ripe.pop()).find_map(|path| Some((File::open(&path).ok()?, path)));
        let Some((file, path)) = next else {
            (self.ripe, self.going) = (None, None);
            return None;
        };
        self.going = Some(file);
        let _ = fs::remove_file(&path);
        Some(Frame::new(Kind::FileName, path.strip_prefix(root).unwrap_or(&path).as_os_str().as_bytes()))
    }
}

fn left_behind(mirror: &Path) -> Vec<PathBuf> {
    // A mirror that is in use must not look abandoned.
    let _ = File::open(mirror).and_then(|folder| folder.set_modified(SystemTime::now()));
    let is_new =
        |entry: &walkdir::DirEntry| entry.metadata().is_ok_and(|it| it.is_file() && !it.permissions().readonly());
    WalkDir::new(mirror).into_iter().flatten().filter(is_new).map(walkdir::DirEntry::into_path).collect()
}

/// Removes old copies, and the mirrors of processes that were killed.
fn sweep(store: &Path) {
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(store).into_iter().flatten().flatten().filter(|it| age(it) > Some(COPY_LIFETIME)) {
        let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
}
