//! Finds the poison that a passing case rests on.
//!
//! A kernel may compute poison's bytes by chance, above all in narrow types. So a first run only collects suspects, and
//! the case is run again with other bytes in the place of poison. What changes along with them was never written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};

use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON, Scalar, counting_room};

use clt_driver::lock;

/// Two, so that data which differs from run to run is unlikely to match both.
pub const OTHER_FILLS: [u8; 2] = [0x3D, 0x5A];

/// One reading of memory, which another run of the case makes again: its step and turn, and where it is written.
pub type Reading = (String, Span);

#[derive(Clone, Default)]
pub struct Suspects(BTreeMap<Reading, Suspect>);

#[derive(Clone)]
struct Suspect {
    bytes: Vec<Range<usize>>,
    used_at: Span,
    /// Set once another run has found them unwritten: how many elements, of how many, and the first.
    unwritten: Option<(usize, usize, Vec<usize>)>,
    /// Some hold not the poison itself, but what a kernel made of it.
    is_built_on: bool,
}

pub struct PoisonWatch {
    /// What memory without data holds in this run.
    pub fill: u8,
    earlier: Suspects,
    found: Mutex<Suspects>,
    /// The arrays that were read from memory, and are still in use.
    arrays: Mutex<Vec<(Weak<Vec<u8>>, Reading)>>,
    /// About a reference that left poison in its result.
    gap: Mutex<Option<Diagnostic>>,
}

impl Default for PoisonWatch {
    fn default() -> Self {
        Self::verifying(Suspects::default(), POISON)
    }
}

impl PoisonWatch {
    pub fn verifying(earlier: Suspects, fill: u8) -> Self {
        Self { fill, earlier, found: Mutex::default(), arrays: Mutex::default(), gap: Mutex::default() }
    }

    /// Whether this run only verifies suspects, so that its mismatches mean nothing.
    pub fn is_verifying(&self) -> bool {
        self.fill != POISON
    }

    /// Of a `wait`, which reads many times, only the last reading counts.
    pub fn note_read(&self, reading: Reading, array: &Array) {
        let found = &mut lock(&self.found).0;
        found.remove(&reading);
        if let Some(suspect) = self.earlier.0.get(&reading) {
            found.extend(suspect.still_unwritten(array, self.fill).map(|suspect| (reading, suspect)));
        } else if !self.is_verifying() {
            let mut arrays = lock(&self.arrays);
            arrays.retain(|(bytes, _)| bytes.strong_count() > 0);
            arrays.push((Arc::downgrade(&array.bytes), reading));
        }
    }

    pub fn reading_of(&self, array: &Array) -> Option<Reading> {
        let arrays = lock(&self.arrays);
        arrays.iter().find(|(bytes, _)| bytes.as_ptr() == Arc::as_ptr(&array.bytes)).map(|(_, it)| it.clone())
    }

    pub fn note_used(&self, array: &Array, bytes: Vec<Range<usize>>, used_at: Span) {
        if let Some(reading) = self.reading_of(array).filter(|_| !bytes.is_empty()) {
            let new = Suspect { bytes: Vec::new(), used_at, unwritten: None, is_built_on: false };
            lock(&self.found).0.entry(reading).or_insert(new).bytes.extend(bytes);
        }
    }

    /// For an array that is passed on as a whole.
    pub fn note_all_used(&self, array: &Array, used_at: Span) {
        if self.reading_of(array).is_some() {
            self.note_used(
                array,
                filled_scalars(array, std::slice::from_ref(&(0..array.bytes.len())), POISON),
                used_at,
            );
        }
    }

    pub fn note_gap(&self, mistake: Diagnostic) {
        lock(&self.gap).get_or_insert(mistake);
    }

    /// The likely cause, if the case fails and poison took part.
    pub fn gap(&self) -> Option<Diagnostic> {
        lock(&self.gap).clone().filter(|_| !lock(&self.found).is_empty())
    }

    pub fn take_suspects(&self) -> Suspects {
        std::mem::take(&mut lock(&self.found))
    }
}

/// The scalars that lie in `within` and hold `fill`, or a count on top of it.
pub fn filled_scalars(array: &Array, within: &[Range<usize>], fill: u8) -> Vec<Range<usize>> {
    scalars_where(array, within, |scalar, bytes| holds(&bytes[counting_room(scalar)..], fill))
}

pub fn holds(bytes: &[u8], fill: u8) -> bool {
    bytes.iter().all(|byte| *byte == fill)
}

/// Those that lie in `within`, joined where they touch. Padding is left out.
pub fn scalars_where(
    array: &Array,
    within: &[Range<usize>],
    is_wanted: impl Fn(Scalar, &[u8]) -> bool,
) -> Vec<Range<usize>> {
    let (size, leaves) = (array.element.size(), array.element.leaves());
    let mut found: Vec<Range<usize>> = Vec::new();
    for part in within {
        let elements = (part.start / size * size..part.end.min(array.bytes.len())).step_by(size);
        let scalars = elements.flat_map(|at| leaves.iter().map(move |leaf| (at + leaf.offset, leaf.scalar)));
        for (scalar, place) in scalars.map(|(start, scalar)| (scalar, start..start + scalar.size())) {
            if part.contains(&place.start) && is_wanted(scalar, &array.bytes[place.clone()]) {
                match found.last_mut().filter(|last| last.end == place.start) {
                    Some(last) => last.end = place.end,
                    None => found.push(place),
                }
            }
        }
    }
    found
}

impl Suspect {
    fn still_unwritten(&self, array: &Array, fill: u8) -> Option<Self> {
        // A smaller real may not swallow what is added, but then the result has changed all the same.
        let follows = |scalar: Scalar, bytes: &[u8]| match scalar.is_real() && scalar.size() >= 4 {
            true => !holds(bytes, POISON),
            false => holds(&bytes[counting_room(scalar)..], fill),
        };
        let (mut bytes, size) = (scalars_where(array, &self.bytes, follows), array.element.size());
        let is_built_on = self.is_built_on || bytes.iter().any(|part| !holds(&array.bytes[part.clone()], fill));
        bytes.sort_by_key(|part| part.start);
        let (mut first, mut count, mut counted_to) = (bytes.first()?.start / size, 0, 0);
        for part in &bytes {
            let end = part.end.div_ceil(size).max(counted_to);
            count += end - (part.start / size).max(counted_to);
            counted_to = end;
        }
        let mut indices = array.dimensions.clone();
        for index in indices.iter_mut().rev() {
            (*index, first) = (first % *index, first / *index);
        }
        Some(Self { bytes, used_at: self.used_at, unwritten: Some((count, array.len(), indices)), is_built_on })
    }
}

impl Suspects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One for each place in the spec that read what nothing wrote. `quote` gives the text at a span.
    pub fn failures(&self, quote: impl Fn(Span) -> String) -> Vec<Diagnostic> {
        let by_place: BTreeMap<Span, &Suspect> = self.0.iter().rev().map(|((_, span), it)| (*span, it)).collect();
        let failure = |(read_at, suspect): (Span, &Suspect)| {
            let (count, length, indices) = suspect.unwritten.as_ref()?;
            let first: String = indices.iter().map(|index| format!("[{index}]")).collect();
            let (what, help) = match suspect.is_built_on {
                true => ("were computed from poison", "declare the memory with its first value, as in `= 0`"),
                false => (
                    "were never written",
                    "mend the kernel or its range; if they are meant to stay so, use a slice or expect `poison`",
                ),
            };
            let title = format!("{count} of {length} elements of `{}` {what}", quote(read_at));
            let failure = Diagnostic::error(suspect.used_at, title).label("this rests on their poison");
            Some(failure.note(format!("the first is {first}")).help(help))
        };
        by_place.into_iter().filter_map(failure).collect()
    }
}
