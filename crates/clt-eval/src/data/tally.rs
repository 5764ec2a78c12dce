//! What a sweep keeps of the elements that differ.

use super::picture::Canvas;
use super::scatter::Scatter;
use super::usage::Usage;
use crate::run::Halt;

/// Differing scalars that a mismatch shows.
pub(super) const SHOWN: usize = 8;
const STRETCHES: usize = 256;

#[derive(Default)]
pub(super) struct Tally {
    pub differing: u64,
    pub never_written: u64,
    /// The first differing scalars: the row, and the scalar's number in the element.
    pub first: Vec<(usize, usize)>,
    /// The largest error of a differing element in each stretch of the data, and under each pixel.
    pub stretches: Vec<Option<f64>>,
    pub pixels: Vec<Option<f64>>,
    /// The scalar that is furthest off: its share of the tolerance and its error, then its row and number.
    pub worst: Option<((f64, f64), (usize, usize))>,
    /// The first scalar that holds poison and differs, and whether one without a verdict holds it.
    pub first_unwritten: Option<(usize, usize)>,
    pub is_poison_in_doubt: bool,
    pub scatter: Scatter,
    /// Of the scalars that pass, and of those that differ.
    pub usage: Usage,
    pub excess: Usage,
    /// Elements without a verdict.
    pub doubtful: u64,
    /// Why the first element without a verdict has none.
    pub undecided: Option<Halt>,
    pub judged: u64,
}

impl Tally {
    pub fn add(&mut self, row: usize, rows: usize, error: f64, is_poison: bool, canvas: Option<&Canvas>) {
        self.differing += 1;
        self.never_written += u64::from(is_poison);
        let error = Some(if error.is_nan() { f64::INFINITY } else { error });
        self.stretches.resize(STRETCHES.min(rows), None);
        raise(&mut self.stretches[row * STRETCHES.min(rows) / rows], error);
        if let Some(canvas) = canvas {
            self.pixels.resize(canvas.width * canvas.height, None);
            raise(&mut self.pixels[canvas.pixel(row)], error);
        }
    }

    /// Of equals, the first is kept.
    pub fn note_worst(&mut self, (share, error): (f64, f64), place: (usize, usize)) {
        let bounded = |value: f64| if value.is_nan() { f64::INFINITY } else { value.abs() };
        let badness = (bounded(share), bounded(error));
        if self.worst.is_none_or(|(worst, _)| badness > worst) {
            self.worst = Some((badness, place));
        }
    }

    /// Adds the tally of later rows.
    pub fn merge(mut self, later: Self) -> Self {
        self.differing += later.differing;
        self.never_written += later.never_written;
        self.first.extend(later.first);
        self.first.truncate(SHOWN);
        for (own, later) in [(&mut self.stretches, later.stretches), (&mut self.pixels, later.pixels)] {
            own.resize(own.len().max(later.len()), None);
            own.iter_mut().zip(later).for_each(|(own, later)| raise(own, later));
        }
        self.usage.merge(later.usage);
        self.undecided = self.undecided.or(later.undecided);
        self.excess.merge(later.excess);
        later.worst.into_iter().for_each(|(badness, place)| self.note_worst(badness, place));
        self.first_unwritten = self.first_unwritten.or(later.first_unwritten);
        self.is_poison_in_doubt |= later.is_poison_in_doubt;
        self.scatter.merge(later.scatter);
        self.doubtful += later.doubtful;
        self.judged += later.judged;
        self
    }
}

fn raise(largest: &mut Option<f64>, other: Option<f64>) {
    if other > *largest {
        *largest = other;
    }
}
