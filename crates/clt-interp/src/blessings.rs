//! The list, shared by all workers of a `--bless` run, of the files that are written already or must never be.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

/// Each entry of the list is one of these letters, a path, and a NUL.
const INPUT: char = 'i';
const WRITTEN: char = 'w';
/// Follows each written file, with its case's id in the place of a path.
const WRITER: char = 'c';

pub struct Blessings(PathBuf);

/// The one spelling of a path, also where its end does not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut so_far, part| {
        match part {
            Component::ParentDir => drop(so_far.pop()),
            _ => so_far.push(part),
        }
        so_far.canonicalize().unwrap_or(so_far)
    })
}

impl From<&Path> for Blessings {
    /// `list` is the file that holds it. It starts out empty, in a folder of its own where old files are kept.
    fn from(list: &Path) -> Self {
        Self(list.to_owned())
    }
}

impl Blessings {
    /// Workers take turns for as long as the file is open.
    fn open(&self) -> io::Result<(File, String)> {
        let (mut list, mut entries) = (File::options().read(true).append(true).open(&self.0)?, String::new());
        list.lock()?;
        list.read_to_string(&mut entries)?;
        Ok((list, entries))
    }

    /// Keeps these files from being overwritten. One that does not exist has nothing to lose.
    pub fn protect(&self, inputs: impl IntoIterator<Item = PathBuf>) -> io::Result<()> {
        let existing = inputs.into_iter().filter_map(|path| path.canonicalize().ok());
        self.open()?.0.write_all(existing.map(|path| entry(INPUT, &path)).collect::<String>().as_bytes())
    }

    pub(crate) fn is_taken(&self, path: &Path) -> io::Result<bool> {
        Ok(lists(&self.open()?.1, path))
    }

    /// Writes all the files of a case that has passed, or none if another case has taken one of them meanwhile.
    pub(crate) fn write(&self, case: &str, files: &BTreeMap<PathBuf, Vec<u8>>) -> io::Result<bool> {
        let (mut list, entries) = self.open()?;
        if files.keys().any(|path| lists(&entries, path)) {
            return Ok(false);
        }
        for (number, (path, contents)) in (writings(&entries).count()..).zip(files) {
            path.exists().then(|| fs::copy(path, self.backup(number))).transpose()?;
            replace(path, contents)
                .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))?;
            list.write_all((entry(WRITTEN, path) + &entry(WRITER, case.as_ref())).as_bytes())?;
        }
        Ok(true)
    }

    fn backup(&self, number: usize) -> PathBuf {
        self.0.with_extension(number.to_string())
    }

    /// Gives the files that stay written. Those of a case that failed later, as in another repeat, are put back.
    pub fn settle(&self, has_failed: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
        let mut kept = Vec::new();
        for (number, (path, case)) in writings(&self.open()?.1).enumerate() {
            match (has_failed(case), self.backup(number)) {
                (false, _) => kept.push(path.to_owned()),
                (true, old) if old.exists() => replace(path, &fs::read(old)?)?,
                (true, _) => fs::remove_file(path)?,
            }
        }
        Ok(kept)
    }
}

fn entry(kind: char, path: &Path) -> String {
    format!("{kind}{}\0", path.display())
}

/// Each written file, with its case.
fn writings(entries: &str) -> impl Iterator<Item = (&Path, &str)> {
    let of_kind = |kind| entries.split('\0').filter_map(move |entry| entry.strip_prefix(kind));
    of_kind(WRITTEN).map(Path::new).zip(of_kind(WRITER))
}

fn lists(entries: &str, path: &Path) -> bool {
    let path = path.to_string_lossy();
    entries.split('\0').any(|entry| entry.strip_prefix([INPUT, WRITTEN]) == Some(&path))
}

/// A worker that is killed on the way leaves the old file, and so does another hard link to it.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let permissions = fs::metadata(path).map_or(Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    file.write_all(contents)?;
    file.persist(path)?;
    Ok(())
}
