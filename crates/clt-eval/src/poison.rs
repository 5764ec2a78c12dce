//! Notes which poison in the device's arrays went into a value.
//!
//! Constants are folded before it is known whether anything uses them. So a folded constant keeps the poison that it
//! read, and that counts once the constant itself is read.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clt_syntax::Span;
use clt_value::{Array, POISON, Scalar, counting_room};

use crate::Host;
use crate::column::{Column, Integers};
use crate::node::Atom;

/// An array in which poison may mean that nothing wrote there, and where the spec names it.
pub(crate) struct Watched {
    pub array: Array,
    pub span: Span,
}

/// Bytes of one array.
struct Stretches {
    watched: Arc<Watched>,
    ranges: Vec<Range<usize>>,
    /// How many were left by the last merging.
    merged: usize,
}

impl Stretches {
    fn add(&mut self, range: Range<usize>) {
        match self.ranges.last_mut() {
            Some(last) if (last.start..=last.end).contains(&range.start) => last.end = last.end.max(range.end),
            _ => self.ranges.push(range),
        }
        // The same scalars may be read again for every element.
        if self.ranges.len() > 2 * self.merged.max(1024) {
            self.merge();
        }
    }

    fn merge(&mut self) {
        self.ranges.sort_by_key(|range| range.start);
        self.ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        self.merged = self.ranges.len();
    }
}

/// The poison that some evaluation read.
#[derive(Default)]
pub(crate) struct Reads {
    arrays: Vec<Stretches>,
    /// Those of the constants that it read, by address.
    inherited: BTreeMap<usize, Arc<Reads>>,
}

impl Reads {
    fn of(&mut self, watched: &Arc<Watched>) -> &mut Stretches {
        let is_it = |known: &Stretches| Arc::ptr_eq(&known.watched.array.bytes, &watched.array.bytes);
        let position = self.arrays.iter().position(is_it).unwrap_or_else(|| {
            self.arrays.push(Stretches { watched: watched.clone(), ranges: Vec::new(), merged: 0 });
            self.arrays.len() - 1
        });
        &mut self.arrays[position]
    }

    fn absorb(&mut self, other: &Self, seen: &mut HashSet<usize>) {
        for stretches in &other.arrays {
            let own = self.of(&stretches.watched);
            stretches.ranges.iter().for_each(|range| own.add(range.clone()));
        }
        for (&address, inherited) in &other.inherited {
            if seen.insert(address) {
                self.absorb(inherited, seen);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct PoisonLog(Mutex<Reads>);

impl PoisonLog {
    fn reads(&self) -> MutexGuard<'_, Reads> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A column that was loaded from these offsets.
    pub fn note_column(&self, watched: &Arc<Watched>, scalar: Scalar, offsets: &Integers, column: &Column) {
        fn rows_of<T: Copy>(values: &[T], is_poison: impl Fn(T) -> bool) -> Vec<usize> {
            // Without an early exit, the usual case is one vectorised pass.
            let is_present = values.iter().fold(false, |is_present, &value| is_present | is_poison(value));
            (0..if is_present { values.len() } else { 0 }).filter(|&row| is_poison(values[row])).collect()
        }
        let poison = Atom::decode(scalar, scalar.read_bits(&[POISON; 8]));
        let rows = match column {
            Column::Reals(reals) => {
                let poison = poison.real();
                rows_of(reals, |real| real == poison)
            }
            Column::Integers(integers) => {
                let (poison, room) = (poison.integer().as_i64(), 8 * counting_room(scalar));
                rows_of(&integers.words(), |word| word >> room == poison >> room)
            }
            Column::Bools(_) => Vec::new(),
        };
        self.note(watched, rows.into_iter().map(|row| offsets.get(row).as_usize()).map(|at| at..at + scalar.size()));
    }

    /// Every scalar of the elements that lie in this part of the bytes.
    pub fn note_elements(&self, watched: &Arc<Watched>, element: &clt_value::Type, part: Range<usize>) {
        let bytes = &watched.array.bytes;
        if !bytes[part.clone()].contains(&POISON) {
            return;
        }
        let leaves = element.leaves();
        let scalars = part
            .step_by(element.size())
            .flat_map(|start| leaves.iter().map(move |leaf| (start + leaf.offset, leaf.scalar)));
        let is_poison = |&(at, scalar): &(usize, Scalar)| {
            bytes[at..][counting_room(scalar)..scalar.size()].iter().all(|&byte| byte == POISON)
        };
        self.note(watched, scalars.filter(is_poison).map(|(at, scalar)| at..at + scalar.size()));
    }

    fn note(&self, watched: &Arc<Watched>, scalars: impl Iterator<Item = Range<usize>>) {
        let mut scalars = scalars.peekable();
        if scalars.peek().is_some() {
            let mut reads = self.reads();
            let stretches = reads.of(watched);
            scalars.for_each(|scalar| stretches.add(scalar));
        }
    }

    /// What went into a constant.
    pub fn inherit(&self, reads: Option<&Arc<Reads>>) {
        if let Some(reads) = reads {
            self.reads().inherited.insert(Arc::as_ptr(reads).addr(), reads.clone());
        }
    }

    /// Gives what `work` reads instead of noting it. No other thread may be at work.
    pub fn set_aside<T>(&self, work: impl FnOnce() -> T) -> (T, Option<Arc<Reads>>) {
        let earlier = std::mem::take(&mut *self.reads());
        let result = work();
        let reads = std::mem::replace(&mut *self.reads(), earlier);
        (result, (!reads.arrays.is_empty() || !reads.inherited.is_empty()).then(|| Arc::new(reads)))
    }

    pub fn report(&self, host: &dyn Host) {
        let mut all = Reads::default();
        all.absorb(&self.reads(), &mut HashSet::new());
        for mut stretches in all.arrays {
            stretches.merge();
            host.used_poison(&stretches.watched.array, stretches.ranges, stretches.watched.span);
        }
    }
}
