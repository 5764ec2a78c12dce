//! Reads one process's log, and puts the calls of its threads into an order in which one thread can make them.

use std::collections::BTreeMap;

use clt_api::{Arguments, Effect, Function, ImageArgument, Part};
use clt_record_layer::format::{self, Blob, HEADER_BYTES, Kind, LENGTH_AT, MAGIC, REASON_AT, Record};

use crate::table::{self, Logged};

pub struct Log<'a> {
    pub name: String,
    pub entries: Vec<Entry<'a>>,
    pub calls: usize,
    /// Why it ends before the process did.
    pub gap: Option<String>,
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

impl<'a> Log<'a> {
    pub fn read(bytes: &'a [u8], is_running: bool) -> Self {
        let mut log = Self { name: String::new(), entries: Vec::new(), calls: 0, gap: None };
        // The calls that have not returned, each with its place if it has one already.
        let mut open = BTreeMap::new();
        if log.add_records(bytes, &mut open).is_none() {
            log.gap = Some("its log is damaged".to_owned());
        }
        log.gap = log.gap.or(is_running.then(|| "the process was still running when the application ended".to_owned()));
        for call in open.into_values() {
            match call {
                Ok(place) if log.gap.is_some() => log.entries.truncate(place),
                Err(call) if log.gap.is_none() => log.entries.push(Entry::Call(call)),
                _ => {}
            }
        }
        log
    }

    fn add_records(&mut self, bytes: &'a [u8], open: &mut BTreeMap<u64, Result<usize, Call<'a>>>) -> Option<()> {
        let (header, rest) = bytes.split_at_checked(HEADER_BYTES).filter(|_| bytes.starts_with(MAGIC))?;
        let reason = header[REASON_AT..].split(|byte| *byte == 0).next().filter(|reason| !reason.is_empty());
        self.gap = reason.map(|reason| String::from_utf8_lossy(reason).into_owned());
        let mut records = rest.get(..usize::try_from(format::words(&header[LENGTH_AT..]).next()?).ok()?)?;
        while !records.is_empty() {
            let record = Record::decode(&mut records)?;
            match record.kind {
                Kind::Start => self.name = String::from_utf8_lossy(record.bytes(0)).into_owned(),
                Kind::Call => {
                    let call = Call { logged: table::in_slot(record.number(1))?, record, end: None };
                    self.calls += 1;
                    open.insert(call.number(), self.place(call));
                }
                Kind::Return => match open.remove(&record.number(0))? {
                    Ok(place) => self.entries[place].end(record),
                    Err(call) => self.entries.push(Entry::Call(Call { end: Some(record), ..call })),
                },
                _ => self.entries.push(Entry::Note(record)),
            }
        }
        Some(())
    }

    /// A call takes its place when it returns, after all that it has waited for. But other threads and callbacks see what
    /// some calls do before then: an address is free again, a command may run, or a program is built.
    fn place(&mut self, call: Call<'a>) -> Result<usize, Call<'a>> {
        let is_early = match call.function().effect {
            Effect::Releases | Effect::CompletesUserEvent | Effect::Builds => true,
            Effect::FreesSvm => call.function().part(Part::Queue).is_none(),
            _ => false,
        };
        if !is_early {
            return Err(call);
        }
        self.entries.push(Entry::Call(call));
        Ok(self.entries.len() - 1)
    }
}

impl<'a> Entry<'a> {
    fn end(&mut self, record: Record<'a>) {
        if let Self::Call(call) = self {
            call.end = Some(record);
        }
    }
}

impl<'a> Call<'a> {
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
