//! Reads one process's log, and puts the calls of its threads into an order in which one thread can make them.

use std::collections::{BTreeMap, VecDeque};

use clt_api::{Arguments, Effect, Function, ImageArgument, Part};
use clt_record_layer::format::{self, Blob, HEADER_BYTES, Kind, LENGTH_AT, MAGIC, REASON_AT, Record};

use crate::table::{self, Logged};

/// Gives its entries in order.
#[derive(Default)]
pub struct Log<'a> {
    pub name: String,
    pub calls: usize,
    /// Why it ends before the process did.
    pub gap: Option<String>,
    /// Those that are not yet read.
    records: &'a [u8],
    /// Entries that have their place. Those behind a call that has not returned must wait for it.
    placed: VecDeque<Entry<'a>>,
    /// The calls that get their place when they return.
    open: BTreeMap<u64, Call<'a>>,
}

pub enum Entry<'a> {
    Call(Call<'a>),
    Note(Record<'a>),
}

pub struct Call<'a> {
    logged: &'static Logged,
    record: Record<'a>,
    /// `None` if it never returned.
    end: Option<Record<'a>>,
}

const DAMAGED: &str = "its log is damaged";

impl<'a> Log<'a> {
    pub fn new(bytes: &'a [u8], is_running: bool) -> Self {
        let Some((header, rest)) = bytes.split_at_checked(HEADER_BYTES).filter(|_| bytes.starts_with(MAGIC)) else {
            return Self { gap: Some(DAMAGED.to_owned()), ..Self::default() };
        };
        let records = format::words(&header[LENGTH_AT..]).next().and_then(|it| rest.get(..usize::try_from(it).ok()?));
        let reason = header[REASON_AT..].split(|byte| *byte == 0).next().filter(|reason| !reason.is_empty());
        let gap = match (records, reason) {
            (None, _) => Some(DAMAGED.into()),
            (_, Some(reason)) => Some(String::from_utf8_lossy(reason).into()),
            _ => is_running.then(|| "the process was still running when the application ended".into()),
        };
        Self { gap, records: records.unwrap_or_default(), ..Self::default() }
    }

    /// `None` if what comes next is no record, or fits no call.
    fn read_record(&mut self) -> Option<()> {
        let record = Record::decode(&mut self.records)?;
        match record.kind {
            Kind::Start => self.name = String::from_utf8_lossy(record.bytes(0)).into_owned(),
            Kind::Call => {
                let call = Call { logged: table::in_slot(record.number(1))?, record, end: None };
                self.calls += 1;
                match call.is_early() {
                    true => self.placed.push_back(Entry::Call(call)),
                    false => _ = self.open.insert(call.number(), call),
                }
            }
            Kind::Return => match self.open.remove(&record.number(0)) {
                Some(call) => self.placed.push_back(Entry::Call(Call { end: Some(record), ..call })),
                None => {
                    let call = self.placed.iter_mut().rev().find_map(|entry| match entry {
                        Entry::Call(call) if call.number() == record.number(0) => Some(call),
                        _ => None,
                    });
                    call?.end = Some(record);
                }
            },
            _ => self.placed.push_back(Entry::Note(record)),
        }
        Some(())
    }

    fn has_whole_entry(&self) -> bool {
        self.placed.front().is_some_and(|entry| !matches!(entry, Entry::Call(Call { end: None, .. })))
    }
}

impl<'a> Iterator for Log<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        while !self.has_whole_entry() && !self.records.is_empty() {
            if self.read_record().is_none() {
                (self.records, self.gap) = (&[], Some(DAMAGED.to_owned()));
            }
        }
        // Where the log ends early, a call without an end may well have had one.
        (self.has_whole_entry() || self.gap.is_none()).then_some(())?;
        self.placed.pop_front().or_else(|| self.open.pop_first().map(|(_, call)| Entry::Call(call)))
    }
}

impl<'a> Call<'a> {
    /// A call takes its place when it returns, after all that it has waited for. But other threads and callbacks see what
    /// some calls do before then: an address is free again, a command may run, or a program is built.
    fn is_early(&self) -> bool {
        match self.function().effect {
            Effect::Releases | Effect::CompletesUserEvent | Effect::Builds => true,
            Effect::FreesSvm => self.function().part(Part::Queue).is_none(),
            _ => false,
        }
    }

    pub fn function(&self) -> &'static Function {
        &self.logged.function
    }

    pub fn name(&self) -> &'static str {
        &self.logged.function.name
    }

    pub fn number(&self) -> u64 {
        self.record.number(0)
    }

    pub fn word(&self, parameter: usize) -> u64 {
        self.record.number(2 + parameter)
    }

    /// Zero if no parameter plays that part.
    pub fn part(&self, part: Part) -> u64 {
        self.function().part(part).map_or(0, |parameter| self.word(parameter))
    }

    /// `None` for NULL, and for what could not be read.
    pub fn pointee(&self, parameter: usize) -> Option<&'a [u8]> {
        let rules = &self.logged.rules;
        let place = rules[..parameter].iter().filter(|rule| rule.has_blob()).count();
        self.record.blob(place).inline().filter(|_| rules[parameter].has_blob())
    }

    pub fn is_blocking(&self) -> bool {
        self.function()
            .parameters
            .iter()
            .position(|it| it.name.starts_with("blocking"))
            .is_some_and(|it| self.word(it) != 0)
    }

    pub fn has_returned(&self) -> bool {
        self.end.is_some()
    }

    fn of_end(&self, place: usize) -> u64 {
        self.end.as_ref().map_or(0, |end| end.number(place))
    }

    pub fn result(&self) -> u64 {
        self.of_end(1)
    }

    pub fn status(&self) -> i32 {
        self.of_end(2) as i32
    }

    pub fn event(&self) -> u64 {
        self.of_end(3)
    }

    pub fn has_flag(&self, flag: u64) -> bool {
        self.of_end(4) & flag != 0
    }

    /// The call of the unfinished mapping that it takes, and the offset in that.
    pub fn taken_mapping(&self) -> Option<(u64, u64)> {
        (self.of_end(5) != 0).then(|| (self.of_end(5), self.of_end(6)))
    }

    pub fn taken(&self) -> Blob<'a> {
        self.end.as_ref().map_or(Blob::Absent, |end| end.blob(0))
    }

    pub fn given(&self) -> Blob<'a> {
        self.end.as_ref().map_or(Blob::Absent, |end| end.blob(1))
    }

    /// For the API table to work out sizes from. `image` is the one that the call works on.
    pub fn with_image(&self, image: Option<ImageArgument>) -> impl Arguments {
        WithImage(self, image)
    }
}

struct WithImage<'c, 'a>(&'c Call<'a>, Option<ImageArgument>);

impl Arguments for WithImage<'_, '_> {
    fn number(&self, parameter: usize) -> Option<usize> {
        usize::try_from(self.0.word(parameter)).ok()
    }

    fn bytes(&self, parameter: usize, length: usize) -> Option<Vec<u8>> {
        Some(self.0.pointee(parameter)?.iter().copied().take(length).collect())
    }

    fn image(&self, _: usize) -> Option<ImageArgument> {
        self.1
    }
}
