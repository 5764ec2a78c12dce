//! Where a slice of an array lies in memory.

use std::ops::Range;

use clt_value::Array;

/// A contiguous part of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Its offset in the memory.
    pub start: usize,
    /// Its offset in the same array without gaps between rows.
    pub dense: usize,
    pub length: usize,
}

pub fn whole(dimensions: &[usize]) -> Vec<Range<usize>> {
    dimensions.iter().map(|length| 0..*length).collect()
}

/// The slice's bytes, in order. `strides` are those of a mapped image.
pub fn stretches(
    element: usize,
    dimensions: &[usize],
    strides: Option<&[usize]>,
    window: &[Range<usize>],
) -> Vec<Stretch> {
    let dense: Vec<usize> =
        (1..=dimensions.len()).map(|inner| element * dimensions[inner..].iter().product::<usize>()).collect();
    let strides = strides.unwrap_or(&dense);
    let mut last = dimensions.len() - 1;
    while last > 0 && window[last] == (0..dimensions[last]) && strides[last - 1] == dense[last - 1] {
        last -= 1;
    }
    let moved = |from: Stretch, axis: usize, index: usize| Stretch {
        start: from.start + index * strides[axis],
        dense: from.dense + index * dense[axis],
        ..from
    };
    let first =
        moved(Stretch { start: 0, dense: 0, length: window[last].len() * dense[last] }, last, window[last].start);
    (0..last).fold(vec![first], |outer, axis| {
        outer.into_iter().flat_map(|from| window[axis].clone().map(move |index| moved(from, axis, index))).collect()
    })
}

/// A slice as an array of its own, without the dimensions that an index has fixed.
pub fn cut(array: &Array, window: &[Range<usize>]) -> Array {
    let parts = stretches(array.element.size(), &array.dimensions, None, window);
    let bytes: Vec<u8> = parts.iter().flat_map(|part| &array.bytes[part.dense..][..part.length]).copied().collect();
    let kept = window.iter().zip(&array.dimensions).filter(|(range, whole)| range.len() > 1 || **whole == 1);
    let dimensions: Vec<_> = kept.map(|(range, _)| range.len()).collect();
    let dimensions = if dimensions.is_empty() { vec![1] } else { dimensions };
    Array { element: array.element.clone(), dimensions, bytes: bytes.into() }
}

#[cfg(test)]
mod tests {
    use super::{Stretch, stretches};

    #[test]
    fn whole_rows_are_one_stretch_and_a_rectangle_is_one_a_row() {
        assert_eq!(stretches(4, &[6, 8], None, &[1..3, 0..8]), [Stretch { start: 32, dense: 32, length: 64 }]);
        let starts: Vec<_> = stretches(4, &[6, 8], None, &[1..3, 2..5]).iter().map(|s| (s.start, s.length)).collect();
        assert_eq!(starts, [(40, 12), (72, 12)]);
    }

    #[test]
    fn a_pitch_moves_rows_apart_in_memory_only() {
        let rows = stretches(1, &[2, 3], Some(&[16, 1]), &[0..2, 0..3]);
        assert_eq!(rows, [Stretch { start: 0, dense: 0, length: 3 }, Stretch { start: 16, dense: 3, length: 3 }]);
    }
}
