//! What a sweep keeps of the elements that differ.

use super::picture::Canvas;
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
    pub usage: Usage,
    /// Why the first element without a verdict has none.
    pub undecided: Option<Halt>,
    pub has_judged: bool,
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
        self.has_judged |= later.has_judged;
        self
    }
}

fn raise(largest: &mut Option<f64>, other: Option<f64>) {
    if other > *largest {
        *largest = other;
    }
}
