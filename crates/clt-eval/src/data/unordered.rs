//! Compares elements as a multiset.

use std::cmp::Ordering;

use clt_outcome::{Element, Mismatch};
use clt_syntax::ast::Expected;
use clt_value::{Array, Leaf};

use super::compare::holds_poison;
use super::grid::Grid;
use super::report::{hexadecimal, place};
use super::tally::SHOWN;
use crate::run::Use;
use crate::{Comparison, Evaluator, Flush, Result, Target, Value};

impl Evaluator<'_> {
    pub(super) fn compare_unordered(
        &self,
        expected: &Expected,
        target: &Target,
        actual: Option<&Array>,
        flush: Flush,
    ) -> Result<Option<Comparison>> {
        let wanted = self.generate_for(Use::Expectation, &expected.data, target)?;
        let (Some(wanted), Some(actual), Some(grid)) = (wanted, actual, Grid::of(target)) else { return Ok(None) };
        let (leaves, size) = (wanted.element.leaves(), wanted.element.size());
        if actual.bytes.len() < grid.dimensions.iter().product::<usize>() * size {
            return Ok(None);
        }
        let wanted_at = |row: usize| &wanted.bytes[row * size..][..size];
        let actual_at = |row: usize| &actual.bytes[grid.flat(row) * size..][..size];
        let rows = || (0..grid.rows()).collect();
        let (mut missing, mut extra) = unmatched(&leaves, Flush::default(), (rows(), wanted_at), (rows(), actual_at));
        if flush != Flush::default() {
            // Only a zero can stand in for a subnormal, never another subnormal.
            let has_subnormal = |bytes| leaves.iter().any(|leaf| is_subnormal(leaf, bytes));
            let (flushable, normal): (Vec<_>, Vec<_>) =
                missing.into_iter().partition(|&row| has_subnormal(wanted_at(row)));
            let (subnormal, plain): (Vec<_>, Vec<_>) =
                extra.into_iter().partition(|&row| has_subnormal(actual_at(row)));
            (missing, extra) = unmatched(&leaves, flush, (flushable, wanted_at), (plain, actual_at));
            missing.extend(normal);
            extra.extend(subnormal);
        }
        extra.sort_unstable();
        let is_poison = |row: usize| leaves.iter().all(|leaf| holds_poison(leaf, actual_at(row)));
        let text = |bytes| Value::decode(&wanted.element, bytes).describe(self.host);
        let bits = |bytes| match &leaves[..] {
            [only] => hexadecimal(only.scalar.read_bits(bytes), only.scalar),
            _ => String::new(),
        };
        let element = |(&row, &missing): (&usize, &usize)| Element {
            place: place(target.name, &grid, row),
            differs: true,
            never_written: is_poison(row),
            expected: format!("{} somewhere", text(wanted_at(missing))),
            actual: text(actual_at(row)),
            expected_bits: bits(wanted_at(missing)),
            actual_bits: bits(actual_at(row)),
            ..Element::default()
        };
        let mismatch = (!extra.is_empty()).then(|| Mismatch {
            compared: grid.rows() as u64,
            differing: extra.len() as u64,
            never_written: extra.iter().filter(|&&row| is_poison(row)).count() as u64,
            window: extra.iter().zip(&missing).take(SHOWN).map(element).collect(),
            ..Mismatch::default()
        });
        Ok(Some(Comparison { mismatch, is_in_ulp: true, ..Comparison::default() }))
    }
}

fn is_subnormal(leaf: &Leaf, element: &[u8]) -> bool {
    leaf.scalar
        .format()
        .is_some_and(|format| format.is_subnormal(format.decode(leaf.scalar.read_bits(&element[leaf.offset..]))))
}

/// A scalar's bits, with all NaNs alike and, where flushing is allowed, all zeros and subnormals.
fn key(leaf: &Leaf, element: &[u8], flush: Flush) -> u64 {
    let bits = leaf.scalar.read_bits(&element[leaf.offset..]);
    match leaf.scalar.format() {
        Some(format) if format.decode(bits).is_nan() => u64::MAX,
        Some(format) if flush.allows(format) && format.flush(format.decode(bits)) == 0.0 => 0,
        _ => bits,
    }
}

/// The rows of each side that have no partner on the other. Of equal rows, the last are left over.
fn unmatched<'a>(
    leaves: &[Leaf],
    flush: Flush,
    (mut left, left_at): (Vec<usize>, impl Fn(usize) -> &'a [u8]),
    (mut right, right_at): (Vec<usize>, impl Fn(usize) -> &'a [u8]),
) -> (Vec<usize>, Vec<usize>) {
    let order = |a: &[u8], b: &[u8]| {
        leaves.iter().map(|leaf| key(leaf, a, flush)).cmp(leaves.iter().map(|leaf| key(leaf, b, flush)))
    };
    left.sort_by(|&a, &b| order(left_at(a), left_at(b)));
    right.sort_by(|&a, &b| order(right_at(a), right_at(b)));
    let (mut left, mut right) = (left.into_iter().peekable(), right.into_iter().peekable());
    let (mut only_left, mut only_right) = (Vec::new(), Vec::new());
    while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
        match order(left_at(a), right_at(b)) {
            Ordering::Less => only_left.extend(left.next()),
            Ordering::Greater => only_right.extend(right.next()),
            Ordering::Equal => {
                left.next();
                right.next();
            }
        }
    }
    only_left.extend(left);
    only_right.extend(right);
    (only_left, only_right)
}
