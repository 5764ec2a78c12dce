//! An application's data, and the files of a recording that hold it once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clt_record_layer::format::{Blob, digest, file_name};

/// What clt reads from one file.
pub const LARGEST: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data<'a> {
    Bytes(Cow<'a, [u8]>),
    Zeros(u64),
    /// In a file that the layer wrote.
    Stored {
        digest: u128,
        length: u64,
    },
}

impl<'a> Data<'a> {
    pub fn of(blob: Blob<'a>) -> Option<Self> {
        match blob {
            Blob::Absent => None,
            Blob::Inline(bytes) => Some(Self::Bytes(bytes.into())),
            Blob::Zeros(length) => Some(Self::Zeros(length)),
            Blob::Stored { digest, length } => Some(Self::Stored { digest, length }),
        }
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Zeros(length) | Self::Stored { length, .. } => *length,
        }
    }
}

/// A recording's folder. A file is `KIND/NUMBER.ENDING`, such as `data/3.bin`.
pub struct Files {
    pub folder: PathBuf,
    /// Where the layer left its files.
    stored: PathBuf,
    numbers: HashMap<(Sort, u128), u32>,
    counts: HashMap<&'static str, u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sort {
    folder: &'static str,
    ending: &'static str,
}

impl Sort {
    pub const DATA: Self = Self { folder: "data", ending: "bin" };
    pub const SOURCE: Self = Self { folder: "programs", ending: "cl" };
    pub const MODULE: Self = Self { folder: "programs", ending: "spv" };
    pub const BINARY: Self = Self { folder: "programs", ending: "bin" };

    pub fn path(self, number: impl std::fmt::Display) -> String {
        format!("{}/{number}.{}", self.folder, self.ending)
    }
}

impl Files {
    pub fn new(folder: &Path, stored: &Path) -> Self {
        Self { folder: folder.into(), stored: stored.into(), numbers: HashMap::new(), counts: HashMap::new() }
    }

    pub fn load<'d>(&self, data: &'d Data) -> io::Result<Cow<'d, [u8]>> {
        match data {
            Data::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Data::Zeros(length @ ..=LARGEST) => Ok(vec![0; *length as usize].into()),
            Data::Zeros(_) => Err(io::ErrorKind::FileTooLarge.into()),
            Data::Stored { digest, .. } => fs::read(match self.numbers.get(&(Sort::DATA, *digest)) {
                Some(number) => self.folder.join(Sort::DATA.path(number)),
                None => self.stored.join(file_name(*digest)),
            })
            .map(Cow::Owned),
        }
    }

    /// The number of the file with these bytes.
    pub fn add(&mut self, sort: Sort, bytes: &[u8]) -> io::Result<u32> {
        self.once(sort, digest(bytes), |path| fs::write(path, bytes))
    }

    pub fn add_data(&mut self, data: &Data) -> io::Result<u32> {
        let Data::Stored { digest, .. } = data else { return self.add(Sort::DATA, &self.load(data)?) };
        let stored = self.stored.join(file_name(*digest));
        self.once(Sort::DATA, *digest, |path| fs::rename(stored, path))
    }

    fn once(&mut self, sort: Sort, digest: u128, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<u32> {
        if let Some(number) = self.numbers.get(&(sort, digest)) {
            return Ok(*number);
        }
        let count = self.counts.entry(sort.folder).or_default();
        if *count == 0 {
            fs::create_dir_all(self.folder.join(sort.folder))?;
        }
        *count += 1;
        make(&self.folder.join(sort.path(*count)))?;
        self.numbers.insert((sort, digest), *count);
        Ok(*count)
    }
}
