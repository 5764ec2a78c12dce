//! A point of a run at which every command is done, and memory can be looked at.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clt_syntax::Span;
use clt_value::Array;

use super::access::{Access, reason};
use super::changes::Changes;
use super::inventory::Tracked;
use super::journal::{Contents, Entry};
use super::launched::Launched;
use crate::frame::Frame;
use crate::objects::Data;

pub(super) enum Occasion {
    /// Those since the moment before, from 1.
    Launches(RangeInclusive<u64>),
    /// There were only other calls since then, and memory is about to go.
    Calls { place: String, next_launch: u64 },
}

impl Occasion {
    pub fn launches(&self) -> u64 {
        match self {
            Self::Launches(all) => all.end() + 1 - all.start(),
            Self::Calls { .. } => 0,
        }
    }

    /// The first launch after which all that it shows has happened.
    pub fn launch(&self) -> u64 {
        match self {
            Self::Launches(all) => *all.end(),
            Self::Calls { next_launch, .. } => *next_launch,
        }
    }
}

pub(super) struct Moment<'a> {
    pub frame: &'a Frame,
    /// Of the last launch.
    pub span: Span,
    pub occasion: Occasion,
    /// How many of its launches have results that are no longer there.
    pub lost: u64,
    pub changes: &'a Changes,
    /// `None` unless clt waited for one launch alone, and for a command buffer or a native kernel.
    pub launched: Option<&'a Launched<'a>>,
    /// What its memory held before it.
    pub inputs: &'a [(Tracked, Array)],
    /// Its memory first: that tells the elements of any other that overlaps it.
    pub memory: Vec<Tracked>,
}

impl Moment<'_> {
    pub fn place(&self) -> String {
        let launches = match &self.occasion {
            Occasion::Launches(launches) => launches,
            Occasion::Calls { place, .. } => return place.clone(),
        };
        match (self.launched, launches.start(), launches.end()) {
            (Some(launched), number, _) => format!("launch {number}, of `{}`", launched.kernel),
            (None, first, last) if first == last => format!("launch {first}"),
            (None, first, last) => format!("launches {first} to {last}"),
        }
    }

    /// After calls alone the place tells enough: the two sides may end with different steps, or turns of a `while`.
    pub fn position(&self) -> String {
        if self.occasion.launches() > 0 { self.frame.position() } else { String::new() }
    }

    pub fn entry(&self, gaps: &mut BTreeSet<String>) -> Entry {
        let mut access = Access::new(self.frame, self.span);
        let contents = |memory: &Tracked, array: &Array| {
            Contents::new(&memory.key, array.bytes.clone(), is_as_given(self.frame, memory, array))
        };
        let after = self.memory.iter().filter_map(|it| Some(contents(it, &read(&mut access, it, gaps)?)));
        let after = Vec::from_iter(after);
        let is_read = |memory: &Tracked| after.iter().any(|it| it.key == memory.key);
        let is_whole = match self.launched {
            Some(launched) => match launched.obstacle(self.frame) {
                Some(why) => {
                    gaps.insert(format!("`{}`: {why}", launched.kernel));
                    false
                }
                None => !self.inputs.is_empty() && launched.memory().into_iter().all(is_read),
            },
            None => !after.is_empty() && self.memory.iter().all(is_read),
        };
        Entry {
            place: self.place(),
            position: self.position(),
            request: self.launched.map(Launched::request).unwrap_or_default(),
            local: self.launched.and_then(|it| it.dispatch.local.clone()),
            is_whole,
            before: self.inputs.iter().map(|(memory, array)| contents(memory, array)).collect(),
            after,
        }
    }
}

/// `None` after a gap is noted.
pub(super) fn read(access: &mut Access, memory: &Tracked, gaps: &mut BTreeSet<String>) -> Option<Array> {
    let read = memory.obstacle.clone().map_or_else(|| access.read(memory.object).map_err(|stop| reason(&stop)), Err);
    read.inspect_err(|why| _ = gaps.insert(format!("`{}`: {why}", memory.name))).ok()
}

/// Whether it holds the data that the spec gave it.
pub(super) fn is_as_given(frame: &Frame, memory: &Tracked, array: &Array) -> bool {
    let resource = frame.objects().get(memory.object);
    resource.view.as_ref().is_some_and(|view| matches!(&view.data, Data::Known(given) if given.bytes == array.bytes))
}
