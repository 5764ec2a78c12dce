//! An application's data, and the files of a recording that hold it once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clt_record_layer::format::{Blob, LARGEST_DATA, digest, file_name};

pub const LARGEST: u64 = LARGEST_DATA as u64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data<'a> {
    Bytes(Cow<'a, [u8]>),
    Zeros(u64),
    /// In a file that the layer wrote.
    Stored {
        digest: [u8; 16],
        length: u64,
    },
}

impl<'a> Data<'a> {
    pub fn of(blob: Blob<'a>) -> Option<Self> {
        match blob {
            Blob::Absent => None,
            Blob::Inline(bytes) => Some(Self::Bytes(bytes.into())),
            Blob::Zeros(length) => Some(Self::Zeros(length)),
            Blob::Stored { digest, length } => Some(Self::Stored { digest: digest.to_le_bytes(), length }),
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
pub enum Sort {
    Data,
    Source,
    Module,
    Binary,
}

impl Sort {
    fn folder(self) -> &'static str {
        if self == Self::Data { "data" } else { "programs" }
    }

    pub fn path(self, number: impl std::fmt::Display) -> String {
        let ending = match self {
            Self::Data | Self::Binary => "bin",
            Self::Source => "cl",
            Self::Module => "spv",
        };
        format!("{}/{number}.{ending}", self.folder())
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
            Data::Stored { digest, .. } => {
                let digest = u128::from_le_bytes(*digest);
                let moved = self.numbers.get(&(Sort::Data, digest)).map(|it| self.folder.join(Sort::Data.path(it)));
                fs::read(moved.unwrap_or_else(|| self.stored.join(file_name(digest)))).map(Cow::Owned)
            }
        }
    }

    /// The number of the file with these bytes.
    pub fn add(&mut self, sort: Sort, bytes: &[u8]) -> io::Result<u32> {
        self.once(sort, digest(bytes), |path| fs::write(path, bytes))
    }

    pub fn add_data(&mut self, data: &Data) -> io::Result<u32> {
        let Data::Stored { digest, .. } = data else { return self.add(Sort::Data, &self.load(data)?) };
        let digest = u128::from_le_bytes(*digest);
        let stored = self.stored.join(file_name(digest));
        self.once(Sort::Data, digest, |path| fs::rename(stored, path))
    }

    fn once(&mut self, sort: Sort, digest: u128, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<u32> {
        if let Some(number) = self.numbers.get(&(sort, digest)) {
            return Ok(*number);
        }
        let count = self.counts.entry(sort.folder()).or_default();
        if *count == 0 {
            fs::create_dir_all(self.folder.join(sort.folder()))?;
        }
        *count += 1;
        make(&self.folder.join(sort.path(*count)))?;
        self.numbers.insert((sort, digest), *count);
        Ok(*count)
    }
}
