//! What clt tells the layer: what to record, and from its table of the API, what each function's arguments are.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::format::{Blob, Kind, Record, encode};

/// Names the folder with the next three files.
pub const VARIABLE: &str = "CLT_RECORD";
pub const PLAN_FILE: &str = "plan";
/// Eight bytes, in which all processes count the bytes that they have written.
pub const SPENT_FILE: &str = "spent";
/// Where clt answers about headers.
pub const SOCKET_FILE: &str = "headers";
/// The ending of each process's log.
pub const LOG_ENDING: &str = "log";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Everything,
    /// Calls, with no data.
    Calls,
    /// Calls, and the memory of one launch: the one with this number, from 1, of those of the kernel or of all.
    Launch {
        kernel: Option<String>,
        number: u64,
    },
}

/// How to log an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Word,
    /// A number of 32 bits, above which a register holds anything.
    Narrow,
    /// A memory object, or a pointer that may lead into SVM.
    Memory,
    Text,
    /// Pairs of words, up to a zero.
    Properties,
    Bytes(u64),
    /// As many entries of so many bytes as the parameter `count` says.
    List {
        count: usize,
        entry: u64,
    },
    /// As many texts as `count` says. Each ends at a zero, unless the list `lengths` gives it a length.
    Texts {
        count: usize,
        lengths: Option<usize>,
    },
}

impl Rule {
    /// Whether a call's record has a blob for such an argument.
    pub fn has_blob(self) -> bool {
        !matches!(self, Self::Word | Self::Narrow | Self::Memory)
    }

    fn numbers(self) -> [u64; 3] {
        match self {
            Self::Word => [0, 0, 0],
            Self::Narrow => [1, 0, 0],
            Self::Memory => [2, 0, 0],
            Self::Text => [3, 0, 0],
            Self::Properties => [4, 0, 0],
            Self::Bytes(size) => [5, size, 0],
            Self::List { count, entry } => [6, count as u64, entry],
            Self::Texts { count, lengths } => [7, count as u64, lengths.map_or(0, |place| place as u64 + 1)],
        }
    }

    fn from_numbers([rule, first, second]: [u64; 3]) -> Self {
        match rule {
            1 => Self::Narrow,
            2 => Self::Memory,
            3 => Self::Text,
            4 => Self::Properties,
            5 => Self::Bytes(first),
            6 => Self::List { count: first as usize, entry: second },
            7 => Self::Texts { count: first as usize, lengths: (second as usize).checked_sub(1) },
            _ => Self::Word,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub name: String,
    /// Its place in the dispatch table.
    pub slot: usize,
    pub parameters: Vec<(String, Rule)>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Plan {
    /// For logs and stored data.
    pub folder: PathBuf,
    /// Of the bytes that all processes write there.
    pub limit: u64,
    pub mode: Mode,
    pub functions: Vec<Function>,
}

impl Plan {
    pub fn encode(&self) -> Vec<u8> {
        let (mode, number, kernel) = match &self.mode {
            Mode::Everything => (0, 0, None),
            Mode::Calls => (1, 0, None),
            Mode::Launch { kernel, number } => (2, *number, kernel.as_ref()),
        };
        let folder = Blob::Inline(self.folder.as_os_str().as_bytes());
        let (mut out, kernel) = (Vec::new(), kernel.map_or(Blob::Absent, |name| Blob::Inline(name.as_bytes())));
        encode(&mut out, Kind::Settings, &[self.limit, mode, number], &[folder, kernel]);
        for Function { name, slot, parameters } in &self.functions {
            let numbers = [*slot as u64].into_iter().chain(parameters.iter().flat_map(|(_, rule)| rule.numbers()));
            let names = [name].into_iter().chain(parameters.iter().map(|(name, _)| name));
            let names = Vec::from_iter(names.map(|name| Blob::Inline(name.as_bytes())));
            encode(&mut out, Kind::Function, &Vec::from_iter(numbers), &names);
        }
        out
    }

    pub fn decode(mut input: &[u8]) -> Option<Self> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let settings = Record::decode(&mut input)?;
        let mode = match settings.number(1) {
            0 => Mode::Everything,
            1 => Mode::Calls,
            _ => Mode::Launch { kernel: settings.blob(1).inline().map(text), number: settings.number(2) },
        };
        let mut functions = Vec::new();
        while !input.is_empty() {
            let record = Record::decode(&mut input)?;
            let rules = record.numbers.get(1..)?.as_chunks().0.iter().map(|numbers| Rule::from_numbers(*numbers));
            let parameters = (1..).map(|place| text(record.bytes(place))).zip(rules).collect();
            functions.push(Function { name: text(record.bytes(0)), slot: record.number(0) as usize, parameters });
        }
        Some(Self { folder: OsStr::from_bytes(settings.bytes(0)).into(), limit: settings.number(0), mode, functions })
    }
}
