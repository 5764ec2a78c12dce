//! The file in which the reference leaves its memory for the other side: for each launch a line of JSON, and then the
//! chunks that have changed.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits;

const CHUNK: usize = 64 << 10;

/// A launch, or several that could not be waited for one by one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Such as ``launch 3, of `blur` ``.
    pub place: String,
    /// The step, and the turns that lead to it.
    pub position: String,
    pub request: String,
    pub local: Option<Vec<u64>>,
    /// No memory that it was given is left out.
    pub is_whole: bool,
    /// Its arguments.
    pub before: Vec<Contents>,
    /// Its arguments, and then all other memory.
    pub after: Vec<Contents>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Contents {
    pub key: String,
    /// It is the data that the spec gave the memory.
    pub is_as_given: bool,
    #[serde(skip)]
    pub bytes: Arc<Vec<u8>>,
    size: usize,
    changed: Vec<usize>,
}

impl Contents {
    pub fn new(key: &str, bytes: Arc<Vec<u8>>, is_as_given: bool) -> Self {
        Self { key: key.to_owned(), is_as_given, size: bytes.len(), bytes, changed: Vec::new() }
    }
}

/// What each memory held when the file last told of it.
type Latest = HashMap<String, Arc<Vec<u8>>>;

fn latest_of(entry: &Entry) -> Latest {
    entry.after.iter().map(|it| (it.key.clone(), it.bytes.clone())).collect()
}

fn chunk(bytes: &[u8], number: usize) -> &[u8] {
    &bytes[number * CHUNK..bytes.len().min((number + 1) * CHUNK)]
}

pub(super) struct Writer {
    file: BufWriter<File>,
    latest: Latest,
    written: u64,
}

impl Writer {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(File::create(path)?), latest: Latest::new(), written: 0 })
    }

    pub fn write(&mut self, mut entry: Entry) -> io::Result<()> {
        for it in entry.before.iter_mut().chain(&mut entry.after) {
            let old = self.latest.insert(it.key.clone(), it.bytes.clone()).filter(|old| old.len() == it.size);
            let is_new =
                |number: &usize| old.as_ref().is_none_or(|old| chunk(old, *number) != chunk(&it.bytes, *number));
            it.changed = (0..it.size.div_ceil(CHUNK)).filter(is_new).collect();
        }
        let line = serde_json::to_string(&entry)? + "\n";
        let all = entry.before.iter().chain(&entry.after);
        let chunks = all.flat_map(|it| it.changed.iter().map(|number| chunk(&it.bytes, *number)));
        for bytes in [line.as_bytes()].into_iter().chain(chunks) {
            self.written += bytes.len() as u64;
            if self.written > limits::JOURNAL_BYTES {
                return Err(io::Error::other(format!("it is over the limit of {} GiB", limits::JOURNAL_BYTES >> 30)));
            }
            self.file.write_all(bytes)?;
        }
        self.latest = latest_of(&entry);
        // The driver may crash in the next launch.
        self.file.flush()
    }
}

pub(super) struct Reader {
    file: BufReader<File>,
    latest: Latest,
}

impl Reader {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufReader::new(File::open(path)?), latest: Latest::new() })
    }

    /// `None` at the end, also of a file that is cut short.
    pub fn next(&mut self) -> Option<Entry> {
        let mut line = String::new();
        self.file.read_line(&mut line).ok()?;
        let mut entry: Entry = serde_json::from_str(&line).ok()?;
        for it in entry.before.iter_mut().chain(&mut entry.after) {
            let bytes = self.latest.entry(it.key.clone()).or_default();
            for number in &it.changed {
                let bytes = Arc::make_mut(bytes);
                bytes.resize(it.size, 0);
                self.file.read_exact(bytes.get_mut(number * CHUNK..it.size.min((number + 1) * CHUNK))?).ok()?;
            }
            it.bytes = bytes.clone();
        }
        self.latest = latest_of(&entry);
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::{CHUNK, Contents, Entry, Reader, Writer};

    #[test]
    fn only_what_changes_is_stored_and_a_cut_entry_is_not_read() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let marked = |mark| [vec![1; 3 * CHUNK], vec![mark; 5]].concat();
        let contents = |mark| vec![Contents::new("x", marked(mark).into(), false)];
        let mut writer = Writer::create(file.path()).unwrap();
        for mark in 0..4 {
            writer.write(Entry { before: contents(mark), after: contents(mark + 1), ..Entry::default() }).unwrap();
        }
        let length = file.as_file().metadata().unwrap().len();
        assert!(length < 3 * CHUNK as u64 + 2000, "{length}");
        file.as_file().set_len(length - 1).unwrap();
        let mut reader = Reader::open(file.path()).unwrap();
        for mark in 0..3 {
            let entry = reader.next().unwrap();
            assert!(*entry.before[0].bytes == marked(mark) && *entry.after[0].bytes == marked(mark + 1));
        }
        assert!(reader.next().is_none());
    }
}
