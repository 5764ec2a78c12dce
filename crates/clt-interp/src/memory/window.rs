//! Where a slice of an array lies in memory.

use std::ops::Range;
use std::sync::Arc;

use clt_value::Array;

use crate::objects::{Data, Stride, View};

/// A contiguous part of a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stretch {
    /// Its offset in the memory, but for deferred strides.
    pub start: usize,
    /// Where it starts in each dimension.
    pub indices: [usize; 3],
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
    strides: Option<&[Stride]>,
    window: &[Range<usize>],
) -> Vec<Stretch> {
    let dense: Vec<usize> =
        (1..=dimensions.len()).map(|inner| element * dimensions[inner..].iter().product::<usize>()).collect();
    let stride = |axis: usize| strides.map_or(Stride::Bytes(dense[axis]), |strides| strides[axis]);
    let mut last = dimensions.len() - 1;
    while last > 0 && window[last] == (0..dimensions[last]) && stride(last - 1) == Stride::Bytes(dense[last - 1]) {
        last -= 1;
    }
    let moved = |from: Stretch, axis: usize, index: usize| Stretch {
        start: from.start + if let Stride::Bytes(bytes) = stride(axis) { index * bytes } else { 0 },
        indices: std::array::from_fn(|at| if at == axis { index } else { from.indices[at] }),
        dense: from.dense + index * dense[axis],
        ..from
    };
    let first =
        moved(Stretch { length: window[last].len() * dense[last], ..Stretch::default() }, last, window[last].start);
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

/// Makes `slice` a part of the memory's data. Around it there is poison, if that is worth the room.
pub fn overwrite(view: &mut View, window: &[Range<usize>], slice: Array, is_worth_room: bool) {
    let Some((element, dimensions)) = view.layout().map(|(element, dimensions)| (element.clone(), dimensions)) else {
        return;
    };
    if window == whole(&dimensions) {
        return view.data = Data::Known(Array { element, dimensions, bytes: slice.bytes });
    }
    let (parts, mut rest) = (stretches(element.size(), &dimensions, None, window), &slice.bytes[..]);
    if matches!(view.data, Data::None) {
        view.data =
            is_worth_room.then(|| Array::poison(element, dimensions).ok()).flatten().map_or(Data::Unknown, Data::Known);
    }
    let Data::Known(array) = &mut view.data else { return };
    for part in parts {
        let (bytes, later) = rest.split_at(part.length);
        Arc::make_mut(&mut array.bytes)[part.dense..][..part.length].copy_from_slice(bytes);
        rest = later;
    }
}

#[cfg(test)]
mod tests {
    use super::{Range, Stride, stretches};

    /// Each start, offset without gaps, and length.
    fn parts(
        element: usize,
        dimensions: &[usize],
        strides: Option<&[Stride]>,
        window: &[Range<usize>],
    ) -> Vec<[usize; 3]> {
        stretches(element, dimensions, strides, window).iter().map(|it| [it.start, it.dense, it.length]).collect()
    }

    #[test]
    fn whole_rows_are_one_stretch_and_a_rectangle_is_one_a_row() {
        assert_eq!(parts(4, &[6, 8], None, &[1..3, 0..8]), [[32, 32, 64]]);
        assert_eq!(parts(4, &[6, 8], None, &[1..3, 2..5]), [[40, 40, 12], [72, 72, 12]]);
    }

    #[test]
    fn a_pitch_moves_rows_apart_in_memory_only() {
        let rows = |pitch| parts(1, &[2, 3], Some(&[pitch, Stride::Bytes(1)]), &[0..2, 0..3]);
        assert_eq!(rows(Stride::Bytes(16)), [[0, 0, 3], [16, 3, 3]]);
        assert_eq!(rows(Stride::Deferred(1)), [[0, 0, 3], [0, 3, 3]]);
    }
}
