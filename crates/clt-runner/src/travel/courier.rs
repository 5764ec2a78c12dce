//! The runner's part, for one run of a case: it sends what the worker may read, and stores what comes back.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use clt_spec::SpecText;
use sha2::{Digest, Sha256};

use super::{Parcel, below};
use crate::limits::PIECE_BYTES;
use crate::{Errand, lock};

#[derive(Default)]
pub struct Courier {
    /// The files that the case is known to read.
    listed: BTreeSet<PathBuf>,
    /// Those of its errand.
    passing: Vec<PathBuf>,
    /// Where the worker may ask for others. The first is the case's own folder.
    open_folders: Vec<PathBuf>,
    errand_folder: Option<PathBuf>,
    /// For the files that belong to no errand.
    pub dumps_to: Option<PathBuf>,
    arriving: Option<File>,
    /// What could not be sent or stored. The driver must not be blamed for what follows from that.
    pub mishap: Option<String>,
}

/// A file is read once for as long as it does not change.
fn digest(path: &Path) -> Option<String> {
    static DIGESTS: Mutex<BTreeMap<(PathBuf, SystemTime, u64), String>> = Mutex::new(BTreeMap::new());
    let found = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let key = (path.to_owned(), found.modified().ok()?, found.len());
    if let Some(digest) = lock(&DIGESTS).get(&key) {
        return Some(digest.clone());
    }
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
    Some(lock(&DIGESTS).entry(key).or_insert(format!("{:x}", hasher.finalize())).clone())
}

impl Courier {
    pub fn new(spec: &SpecText, listed: BTreeSet<PathBuf>, errand: Option<&Errand>) -> Self {
        let open_folders = spec.files().map(|file| file.folder().to_owned()).chain([spec.started_in.clone()]).collect();
        let (passing, errand_folder) = errand.map(|it| (it.reads.clone(), it.writes_in.clone())).unwrap_or_default();
        Self { listed, passing, open_folders, errand_folder, ..Self::default() }
    }

    pub fn parcels(&self) -> Vec<Parcel> {
        let kept =
            self.listed.iter().filter_map(|path| Some(Parcel { digest: Some(digest(path)?), path: path.clone() }));
        let passing = self.passing.iter().filter(|path| path.is_file());
        kept.chain(passing.map(|path| Parcel { path: path.clone(), digest: None })).collect()
    }

    /// A worker is no reason to hand out keys, or anything else that lies apart from the specs.
    fn may_send(&self, path: &Path) -> bool {
        let is_hidden = |part: Component| part.as_os_str().as_bytes().starts_with(b".");
        let is_in = |folder: &PathBuf| {
            let (path, folder) = (path.canonicalize().ok()?, folder.canonicalize().ok()?);
            Some(!path.strip_prefix(folder).ok()?.components().any(is_hidden))
        };
        self.listed.contains(path)
            || self.passing.iter().any(|passing| passing == path)
            || self.open_folders.iter().any(|folder| is_in(folder) == Some(true))
    }

    /// Empty if there is no such file.
    pub fn digest_for_worker(&mut self, path: &Path) -> Vec<u8> {
        if path.is_file() && !self.may_send(path) {
            self.mishap =
                Some(format!("{} is hidden or lies outside the specs' folders, and was not sent", path.display()));
            return Vec::new();
        }
        digest(path).unwrap_or_default().into()
    }

    /// After a byte that is 1 if all is well.
    pub fn piece(&self, path: &Path, offset: u64) -> Vec<u8> {
        let read = || {
            let (mut file, mut answer) = (File::open(path)?, vec![1]);
            file.seek(SeekFrom::Start(offset))?;
            file.take(PIECE_BYTES as u64).read_to_end(&mut answer).map(|_| answer)
        };
        self.may_send(path).then(read).and_then(Result::ok).unwrap_or_default()
    }

    /// `name` is the file's path in the mirror.
    pub fn begin_file(&mut self, name: &[u8]) {
        let create =
            |path: PathBuf| fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| File::create(path));
        let file = self.place_for(Path::new(OsStr::from_bytes(name))).map(create).transpose();
        self.arriving = self.noting(file).flatten();
    }

    pub fn add_to_file(&mut self, bytes: &[u8]) {
        let written = self.arriving.as_mut().map_or(Ok(()), |file| file.write_all(bytes));
        self.noting(written);
    }

    fn noting<T>(&mut self, result: io::Result<T>) -> Option<T> {
        result.map_err(|error| self.mishap = Some(format!("a file of the worker's could not be stored: {error}"))).ok()
    }

    fn place_for(&self, name: &Path) -> Option<PathBuf> {
        let path = Path::new("/").join(name);
        let inside = |folder: &PathBuf| path.strip_prefix(folder).ok();
        if let Some((folder, rest)) = self.errand_folder.as_ref().and_then(|folder| Some((folder, inside(folder)?))) {
            return below(folder, rest);
        }
        let folder = self.dumps_to.as_ref()?;
        match name.extension().is_some_and(|ending| ending == "npy") && name.components().count() == 1 {
            true => below(folder, name),
            false => below(&folder.join("dumps"), self.open_folders.first().and_then(inside).unwrap_or(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Courier, SpecText};

    #[test]
    fn a_worker_reads_and_writes_only_where_it_may() {
        let top = tempfile::tempdir().unwrap();
        let at = |name: &str| top.path().join(name);
        fs::create_dir_all(at("specs/.keys")).unwrap();
        ["specs/a.h", "specs/.keys/k", "apart", "named"].into_iter().for_each(|it| fs::write(at(it), "x").unwrap());
        let spec = SpecText { started_in: at("specs"), ..SpecText::new(at("specs/t.yaml").to_str().unwrap(), "") };
        let mut courier = Courier::new(&spec, [at("named")].into(), None);
        let sent =
            ["specs/a.h", "named", "specs/.keys/k", "specs/../apart"].map(|name| courier.piece(&at(name), 0).len());
        assert_eq!(sent, [2, 2, 0, 0]);
        assert!(courier.digest_for_worker(&at("specs/none.h")).is_empty() && courier.mishap.is_none());
        assert!(courier.digest_for_worker(&at("apart")).is_empty() && courier.mishap.is_some());

        courier.dumps_to = Some(at("kept"));
        for name in ["../../apart", "x.ll"] {
            courier.begin_file(name.as_bytes());
            courier.add_to_file(b"dump");
        }
        assert_eq!(["apart", "kept/dumps/x.ll"].map(|name| fs::read_to_string(at(name)).unwrap()), ["x", "dump"]);
    }
}
