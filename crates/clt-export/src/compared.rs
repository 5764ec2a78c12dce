//! The elements of an array that an expectation compares.

use std::ops::Range;

use clt_eval::Bounds;
use clt_value::Type;

use crate::c::text::string;
use crate::c::types;

pub struct Compared<'a> {
    pub name: &'a str,
    /// The variable that points to the whole array.
    pub actual: String,
    pub element: &'a Type,
    pub dimensions: Vec<usize>,
    pub window: &'a [Range<usize>],
}

impl Compared<'_> {
    /// The number in the whole array of each element of the window.
    fn positions(&self) -> Vec<usize> {
        self.window.iter().zip(&self.dimensions).fold(vec![0], |outer, (range, length)| {
            outer.iter().flat_map(|start| range.clone().map(move |index| start * length + index)).collect()
        })
    }

    /// From the window's first element to its last.
    pub fn stretch(&self) -> Range<usize> {
        let flat = |index: fn(&Range<usize>) -> usize| {
            self.window.iter().zip(&self.dimensions).fold(0, |flat, (range, length)| flat * length + index(range))
        };
        flat(|range| range.start)..flat(|range| range.end - 1) + 1
    }

    pub fn is_contiguous(&self) -> bool {
        self.stretch().len() == self.window.iter().map(Range::len).product::<usize>()
    }

    /// The arguments of `EXPECT` and `HOLDS`.
    pub fn arguments(&self, ranges: &str) -> String {
        let (layout, stretch) = (string(types::layout(self.element)), self.stretch());
        format!("{}, {}, {layout}, {}, {}, {ranges}", string(self.name), self.actual, stretch.start, stretch.len())
    }

    /// Bounds for the whole stretch, which allow anything between the rows of a rectangle.
    pub fn widened(&self, bounds: Bounds) -> Bounds {
        if self.is_contiguous() {
            return bounds;
        }
        let (stretch, size, anything) = (self.stretch(), self.element.size(), Bounds::of_anything(self.element));
        let widen = |own: &[u8], filler: &[u8]| {
            let mut wide = filler.repeat(stretch.len());
            for (position, element) in self.positions().into_iter().zip(own.chunks(size)) {
                wide[(position - stretch.start) * size..][..size].copy_from_slice(element);
            }
            wide
        };
        Bounds { low: widen(&bounds.low, &anything.low), high: widen(&bounds.high, &anything.high), ..bounds }
    }
}
