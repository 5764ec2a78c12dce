//! One memory on the two sides, scalar by scalar.

use std::ops::Range;
use std::sync::Arc;

use clt_eval::{Flush, Shape, Target, Value};
use clt_outcome::Mismatch;
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, ExprKind};
use clt_value::{Array, POISON, Scalar};

use super::tolerance::{Distance, Tolerance};
use crate::frame::Frame;
use crate::poison::OTHER_FILLS;
use crate::scope::Origin;

pub(super) struct Sides<'a> {
    pub actual: &'a Array,
    pub reference: &'a [u8],
    /// The reference's, had memory without data held other bytes.
    pub with_other_poison: Option<&'a [u8]>,
    /// For a normalized image, the stored integer that stands for 1.
    pub unit: Option<f64>,
}

#[derive(Default)]
pub(super) struct Contrast {
    /// Where the first scalar starts that differs by more than is allowed.
    pub first: Option<usize>,
    /// The most of all that were judged, allowed or not.
    pub distance: Option<Distance>,
    /// Scalars that differ, and follow from memory that nothing initialised.
    pub unfounded: u64,
    /// The reference's bytes, but the device's own wherever it is not wrong.
    expected: Vec<u8>,
    /// The reference's bytes, but the device's own addresses.
    pub adopted: Vec<u8>,
}

impl Sides<'_> {
    /// Poison that is only left alone, or copied, is something that the device must leave alone or copy too.
    pub fn is_unfounded(&self, scalar: Range<usize>) -> bool {
        self.with_other_poison.is_some_and(|other| {
            let (one, other) = (&self.reference[scalar.clone()], &other[scalar]);
            one.iter().zip(other).any(|(one, other)| one != other && (*one, *other) != (POISON, OTHER_FILLS[0]))
        })
    }

    /// Whether the reference made something of its own from `before`.
    pub fn has_founded_change(&self, before: &[u8]) -> bool {
        let (size, leaves) = (self.actual.element.size(), self.actual.element.leaves());
        let starts = (0..before.len()).step_by(size);
        let mut scalars =
            starts.flat_map(|at| leaves.iter().map(move |it| at + it.offset..at + it.offset + it.scalar.size()));
        scalars.any(|scalar| before[scalar.clone()] != self.reference[scalar.clone()] && !self.is_unfounded(scalar))
    }

    /// Padding and addresses are never compared, and any NaN is as good as another.
    pub fn contrast(&self, tolerance: Tolerance) -> Contrast {
        let (actual, reference) = (&self.actual.bytes[..], self.reference);
        let (size, leaves) = (self.actual.element.size(), self.actual.element.leaves());
        let mut found = Contrast { expected: actual.to_vec(), adopted: reference.to_vec(), ..Contrast::default() };
        let elements = actual.chunks_exact(size).zip(reference.chunks_exact(size)).enumerate();
        for start in elements.filter(|(_, (one, other))| one != other).map(|(number, _)| number * size) {
            for leaf in &leaves {
                let bytes = start + leaf.offset..start + leaf.offset + leaf.scalar.size();
                let [ours, theirs] = [actual, reference].map(|side| leaf.scalar.read_bits(&side[bytes.clone()]));
                if leaf.scalar == Scalar::Pointer {
                    found.adopted[bytes.clone()].copy_from_slice(&actual[bytes]);
                } else if let Some(distance) = self.distance(leaf.scalar, ours, theirs) {
                    if self.is_unfounded(bytes.clone()) {
                        found.unfounded += 1;
                        continue;
                    }
                    found.distance = Some(found.distance.map_or(distance, |most| most.max(distance)));
                    if !tolerance.allows(distance) {
                        found.first.get_or_insert(bytes.start);
                        found.expected[bytes.clone()].copy_from_slice(&reference[bytes]);
                    }
                }
            }
        }
        found
    }

    /// `None` for the same value.
    fn distance(&self, scalar: Scalar, ours: u64, theirs: u64) -> Option<Distance> {
        let number = |bits: u64| scalar.wrap(bits.into()).as_i128() as f64;
        match (scalar.format(), self.unit) {
            _ if ours == theirs => None,
            (Some(format), _) => {
                let (ours, theirs) = (format.decode(ours), format.decode(theirs));
                (!(ours.is_nan() && theirs.is_nan())).then(|| Distance::between_reals(format, ours, theirs))
            }
            (None, Some(unit)) => Some(Distance::absolute((number(ours) - number(theirs)).abs() / unit)),
            (None, None) => Some(Distance::ENDLESS),
        }
    }

    /// The elements that differ, shown as those of a failed expectation are.
    pub fn mismatch(
        &self,
        frame: &Frame,
        name: &str,
        found: &Contrast,
        is_image: bool,
        span: Span,
    ) -> Option<Mismatch> {
        let Array { element, dimensions, .. } = self.actual;
        let shape =
            Shape { element: Some(element.clone()), dimensions: dimensions.iter().copied().map(Some).collect() };
        let target = Target { name, shape: &shape, window: None, key: 0, picture: is_image };
        let reference: Arc<str> = "the reference".into();
        let expected = Expected::exactly(Expr { kind: ExprKind::Name(reference.clone()), span }, span);
        let data = Value::Array(Array { bytes: found.expected.clone().into(), ..self.actual.clone() });
        let compare = || frame.evaluate(|it| it.compare(&expected, &target, Some(self.actual), Flush::default()));
        let mut mismatch = frame.with_names(vec![(reference, data, Origin::NONE)], compare).ok()?.mismatch?;
        // A neighbour that is only near enough would be shown with the device's value in the reference's place.
        mismatch.window.retain(|element| element.differs || found.expected == self.reference);
        mismatch.window.iter_mut().for_each(|element| element.inputs.clear());
        Some(mismatch)
    }
}

#[cfg(test)]
mod tests {
    use clt_value::{Array, Scalar, StructType, Type};

    use super::{Sides, Tolerance};

    /// Where the first difference is, and how many scalars rest on poison.
    fn judged(element: Type, sides: [&[u32]; 3], tolerance: &str) -> (Option<usize>, u64) {
        let [actual, reference, other] =
            sides.map(|words| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes())));
        let actual = Array { dimensions: vec![actual.len() / element.size()], element, bytes: actual.into() };
        let with_other_poison = Some(&other[..]).filter(|other| !other.is_empty());
        let sides = Sides { actual: &actual, reference: &reference, with_other_poison, unit: None };
        let found = sides.contrast(tolerance.parse().unwrap_or(Tolerance::default()));
        (found.first, found.unfounded)
    }

    #[test]
    fn padding_and_the_bits_of_a_nan_are_free_and_the_sign_of_zero_is_not() {
        let float3 = || Type::Vector(Scalar::Float, 3);
        assert_eq!(judged(float3(), [&[0x7fc0_0000, 0, 0, 1], &[0xffc0_0001, 0, 0, 2], &[]], "").0, None);
        let zeros: [&[u32]; 3] = [&[0, 1 << 31, 0, 0], &[0; 4], &[]];
        assert_eq!([judged(float3(), zeros, "").0, judged(float3(), zeros, "0ulp").0], [Some(4), None]);
    }

    #[test]
    fn no_tolerance_reaches_an_integer_beside_a_real() {
        let fields =
            [("x", Scalar::Float), ("n", Scalar::Int)].map(|(name, it)| (name.into(), Type::Scalar(it), vec![]));
        let pair = || Type::Struct(StructType::new("Pair", false, fields.to_vec()).unwrap().into());
        assert_eq!(judged(pair(), [&[0x3f80_0001, 7], &[0x3f80_0000, 7], &[]], "9abs").0, None);
        assert_eq!(judged(pair(), [&[0x3f80_0000, 8], &[0x3f80_0000, 7], &[]], "9abs").0, Some(4));
    }

    #[test]
    fn what_is_computed_from_poison_is_left_out_and_a_stray_write_over_poison_is_not() {
        let int = || Type::Scalar(Scalar::Int);
        assert_eq!(judged(int(), [&[1, 5], &[2, 5], &[3, 5]], ""), (None, 1));
        assert_eq!(judged(int(), [&[5, 1], &[5, 0x7b7b_7b7b], &[5, 0x3d3d_3d3d]], ""), (Some(4), 0));
    }
}
