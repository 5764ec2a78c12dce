//! Whether a real that a device gave is the one expected.

use multiversion::multiversion;

use crate::format::{power_of_two, specialize};
use crate::{Estimate, Format, Rounding, Wide};

/// How far, relatively, a few steps in double may take the reference of a half or a float.
const NARROW_SLACK: f64 = power_of_two(-44);

/// A double that agrees with its reference this far gets a second look. Past that a result is wrong at once, so that
/// a whole wrong buffer is not judged again slowly.
const DOUBLE_BENEFIT: f64 = power_of_two(-26);

/// A reference whose error is this share of the tolerance, or of an ulp, can only matter at a tie.
const NEGLIGIBLE: f64 = power_of_two(-30);

/// Covers the rounding of the error and of the allowance themselves.
const GUARD: f64 = 1.0 + 4.0 * f64::EPSILON;

/// Keeps the cheap test well inside what the full one accepts.
const EASY_MARGIN: f64 = 1.0 - power_of_two(-20);

/// The error may be as large as any one of these allows. A kind that is not given is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub ulp: f64,
    pub abs: f64,
    pub rel: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    /// Too near to tell in double: ask [`Judge::judge_wide`].
    Doubtful,
}

#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub format: Format,
    /// Whether the device may give zero for a subnormal result.
    pub may_flush: bool,
    /// Whether the expected double is known to round to the format as the true value does.
    pub exact_reference: bool,
}

impl Judge {
    /// Appends the index of each element that is not a plain pass, for [`judge`](Self::judge) to look at.
    /// There is one tolerance for all elements, or one for each.
    pub fn screen(
        &self,
        actual: &[f64],
        expected: &[f64],
        tolerances: Option<&[Tolerance]>,
        suspects: &mut Vec<usize>,
    ) {
        assert!(
            actual.len() == expected.len()
                && tolerances.is_none_or(|each| each.len() == 1 || each.len() == actual.len())
        );
        match tolerances {
            Some(&[all]) if self.all_pass_easily(actual, expected, all) => {}
            None => sift(*self, actual, expected, suspects, |_| None),
            Some(&[all]) => sift(*self, actual, expected, suspects, move |_| Some(all)),
            // The compiler will not vectorise a loop that might panic.
            Some(each) => {
                sift(*self, actual, expected, suspects, |index| Some(each.get(index).copied().unwrap_or_default()))
            }
        }
    }

    /// The same for references with these errors, which [`judge_estimate`](Self::judge_estimate) looks at.
    pub fn screen_estimates(
        &self,
        actual: &[f64],
        expected: &[f64],
        errors: &[f64],
        tolerances: Option<&[Tolerance]>,
        suspects: &mut Vec<usize>,
    ) {
        for (index, ((&actual, &value), &error)) in actual.iter().zip(expected).zip(errors).enumerate() {
            let tolerance = tolerances.map(|each| each[index.min(each.len() - 1)]);
            if self.judge_estimate(actual, &Estimate::new(value, error), tolerance) != Verdict::Pass {
                suspects.push(index);
            }
        }
    }

    /// Whether `actual` plainly passes by both of these, and by every value between them.
    pub fn passes_between(&self, actual: f64, ends: [f64; 2], tolerance: Tolerance) -> bool {
        // An ulp jumps at a power of two, but the cheap test accepts one unbroken stretch.
        self.all_pass_easily(&[actual; 2], &ends, tolerance)
    }

    /// A cheap test that most data meets: an ulp is never less than half an epsilon of the value.
    fn all_pass_easily(&self, actual: &[f64], expected: &[f64], tolerance: Tolerance) -> bool {
        let share = (tolerance.ulp * self.format.epsilon() / 2.0).max(tolerance.rel) * EASY_MARGIN - 2.0 * NARROW_SLACK;
        self.format != Format::Double && share > 0.0 && all_within(actual, expected, share.min(1.0), self.format.max())
    }

    /// Judges a decoded value by the unrounded expected one.
    pub fn judge(&self, actual: f64, expected: f64, tolerance: Option<Tolerance>) -> Verdict {
        if self.plainly_passes(actual, expected, tolerance) {
            return Verdict::Pass;
        }
        let slack = self.slack(expected);
        let allowance = |magnitude| tolerance.map_or(0.0, |tolerance| self.allowance(tolerance, magnitude));
        let (least, most) = (allowance(expected.abs() - slack), allowance(expected.abs() + slack));
        let flushed = self.may_flush && actual == 0.0;
        if flushed && expected != 0.0 && expected.abs() + slack - least < self.format.min_normal() {
            return Verdict::Pass;
        }
        let error = (actual - expected).abs();
        let may_be_rounded = self.roundings(expected).iter().any(|&rounded| is_same(actual, rounded, tolerance));
        let may_be_within = tolerance.is_some() && error.is_finite() && error - slack <= most * GUARD;
        let may_be_flushed = flushed && expected.abs() - slack - most <= self.format.min_normal();
        // Overflow, underflow or cancellation on the way may have spoiled the reference.
        let may_be_spoiled = self.format == Format::Double
            && !(self.exact_reference && (tolerance.is_none() || expected.is_finite()))
            && (!expected.is_normal() || error - most <= expected.abs() * DOUBLE_BENEFIT);
        let may_have_overflowed = self.may_overflow(actual, expected.abs() + slack, tolerance);
        if may_be_rounded || may_be_within || may_be_flushed || may_be_spoiled || may_have_overflowed {
            Verdict::Doubtful
        } else {
            Verdict::Fail
        }
    }

    /// Whether `actual` is an infinity that a value of this magnitude may reach within its ulp bound.
    fn may_overflow(&self, actual: f64, magnitude: f64, tolerance: Option<Tolerance>) -> bool {
        let ulps = tolerance.map_or(0.0, |tolerance| tolerance.ulp);
        actual.is_infinite()
            && ulps.is_finite()
            && ulps > 0.0
            && ulps * self.format.gap_below(magnitude) * GUARD >= self.format.max() - magnitude
    }

    /// Judges by a reference of several steps. It is doubtful unless it holds anywhere within the reference's error.
    #[inline]
    pub fn judge_estimate(&self, actual: f64, expected: &Estimate<f64>, tolerance: Option<Tolerance>) -> Verdict {
        let (value, error) = (expected.value, expected.error);
        if expected.is_exact() {
            return Self { exact_reference: true, ..*self }.judge(actual, value, tolerance);
        }
        let (distance, most) = ((actual - value).abs(), value.abs() + error);
        let allowance = |magnitude| tolerance.map_or(0.0, |tolerance| self.allowance(tolerance, magnitude));
        let furthest = (distance + error) * GUARD;
        if furthest.is_finite() && furthest <= allowance(value.abs() - error) {
            return Verdict::Pass;
        }
        let is_rounded = expected.ends().iter().all(|&end| is_same(actual, self.format.nearest(end), tolerance))
            || (actual == value && value.is_normal() && error < Format::Double.ulp(value) / 2.0);
        let is_zero_allowed = self.may_flush && actual == 0.0;
        let is_flushed = is_zero_allowed && error < value.abs() && most < self.format.min_normal();
        if !expected.is_unknown() && !value.is_nan() && (is_rounded || is_flushed) {
            return Verdict::Pass;
        }
        let rounding = if is_zero_allowed { self.format.min_normal() } else { 0.0 } + self.format.ulp(most);
        let is_far =
            actual.is_nan() || (distance.is_finite() && distance > (error + allowance(most) + rounding) * GUARD);
        if most.is_finite() && is_far { Verdict::Fail } else { Verdict::Doubtful }
    }

    /// The final word on a reference with an error of its own; `None` if that error leaves the verdict open.
    pub fn judge_wide_estimate(
        &self,
        actual: f64,
        expected: &Estimate<Wide>,
        tolerance: Option<Tolerance>,
    ) -> Option<bool> {
        let magnitude = expected.value.to_f64().abs();
        let scale = self.format.ulp(magnitude).max(tolerance.map_or(0.0, |it| self.allowance(it, magnitude)));
        expected.verdict(&actual.into(), scale, |value| self.judge_wide(actual, value, tolerance))
    }

    /// The final word.
    pub fn judge_wide(&self, actual: f64, expected: &Wide, tolerance: Option<Tolerance>) -> bool {
        if is_same(actual, self.format.round_wide(expected, Rounding::Nearest), tolerance) {
            return true;
        }
        if actual.is_nan() || !expected.is_finite() {
            return false;
        }
        if actual.is_infinite() {
            // OpenCL C counts an overflow as the power of two that would follow the largest value.
            let next = Wide::from(1f64.copysign(actual)).scaled(self.format.max_exponent() as isize + 1);
            let ulps = tolerance.map_or(0.0, |tolerance| tolerance.ulp);
            return ulps.is_finite() && (&next - expected).abs() <= Wide::from(ulps) * self.format.wide_ulp(expected);
        }
        let magnitude = expected.abs();
        let allowance = tolerance.map_or(0.0.into(), |Tolerance { ulp, abs, rel }| {
            let kinds = [Wide::from(ulp) * self.format.wide_ulp(expected), abs.into(), &Wide::from(rel) * &magnitude];
            kinds.into_iter().fold(Wide::from(0.0), |most, kind| if kind > most { kind } else { most })
        });
        let is_within = tolerance.is_some() && (&Wide::from(actual) - expected).abs() <= allowance;
        let may_be_subnormal = !expected.is_zero() && magnitude - allowance < self.format.min_normal().into();
        is_within || (self.may_flush && actual == 0.0 && may_be_subnormal)
    }

    /// True only if the verdict is the same anywhere within the reference's own error. Has no branch on the data.
    #[inline(always)]
    fn plainly_passes(&self, actual: f64, expected: f64, tolerance: Option<Tolerance>) -> bool {
        let [inner, outer] = self.roundings(expected);
        let is_rounded = is_same(actual, inner, tolerance) & is_same(actual, outer, tolerance);
        let Some(tolerance) = tolerance else { return is_rounded };
        // A driver that overflows on the way must not pass because the reference did the same.
        let may_have_overflowed = (self.format == Format::Double) & !self.exact_reference & expected.is_infinite();
        let slack = self.slack(expected);
        let error = ((actual - expected).abs() + slack) * GUARD;
        let is_within = (error < f64::INFINITY) & (error <= self.allowance(tolerance, expected.abs() - slack));
        (is_rounded & !may_have_overflowed) | is_within
    }

    /// What the true value may round to.
    #[inline(always)]
    fn roundings(&self, expected: f64) -> [f64; 2] {
        let slack = if self.exact_reference || self.format == Format::Double { 0.0 } else { NARROW_SLACK };
        [self.format.nearest(expected * (1.0 - slack)), self.format.nearest(expected * (1.0 + slack))]
    }

    /// How far the true value may be from the reference.
    #[inline(always)]
    fn slack(&self, expected: f64) -> f64 {
        match self.format {
            Format::Double => Format::Double.gap_below(expected.abs() * GUARD),
            _ => expected.abs() * NARROW_SLACK,
        }
    }

    #[inline(always)]
    fn allowance(&self, tolerance: Tolerance, magnitude: f64) -> f64 {
        // Unlike `f64::max` this is one instruction. It passes over a NaN on the right.
        let larger = |left: f64, right: f64| if right > left { right } else { left };
        let by_ulp = tolerance.ulp * self.format.gap_below(magnitude);
        larger(larger(larger(0.0, tolerance.abs), by_ulp), tolerance.rel * magnitude)
    }
}

impl Estimate<Wide> {
    /// Whether `actual` passes by the true value; `None` if the error leaves that open. Errors count beside `scale`.
    pub fn verdict(&self, actual: &Wide, scale: f64, passes_by: impl Fn(&Wide) -> bool) -> Option<bool> {
        if self.is_unknown() {
            return None;
        }
        let passes = passes_by(&self.value);
        if self.is_exact() {
            return Some(passes);
        }
        let [low, high] = self.ends();
        if self.value.is_finite() && self.error <= Wide::from(scale) * NEGLIGIBLE.into() {
            // What underflowed to zero has kept its sign.
            return Some(passes || (!self.value.is_zero() && (passes_by(&low) || passes_by(&high))));
        }
        let may_be_true = low <= *actual && *actual <= high;
        (passes_by(&low) == passes && passes_by(&high) == passes && (passes || !may_be_true)).then_some(passes)
    }
}

/// Any NaN matches any NaN, and the sign of zero counts only without a tolerance.
#[inline(always)]
fn is_same(actual: f64, rounded: f64, tolerance: Option<Tolerance>) -> bool {
    let is_equal = if tolerance.is_some() { actual == rounded } else { actual.to_bits() == rounded.to_bits() };
    is_equal | (actual.is_nan() & rounded.is_nan())
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn all_within(actual: &[f64], expected: &[f64], share: f64, max: f64) -> bool {
    let misses = actual.iter().zip(expected).fold(0, |misses, (&actual, &expected)| {
        let is_near = ((actual - expected).abs() <= share * expected.abs()) & (expected.abs() <= max);
        misses | u64::from(!(is_near | (actual == expected) | (actual.is_nan() & expected.is_nan())))
    });
    misses == 0
}

/// Looks at a block at a time, in a loop without exits that the compiler can vectorise.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn sift<T: Fn(usize) -> Option<Tolerance>>(
    judge: Judge,
    actual: &[f64],
    expected: &[f64],
    suspects: &mut Vec<usize>,
    tolerance: T,
) {
    const BLOCK: usize = 256;
    let mut failed = [0u64; BLOCK];
    for (block, (actual, expected)) in actual.chunks(BLOCK).zip(expected.chunks(BLOCK)).enumerate() {
        let start = block * BLOCK;
        let mut any_failed = 0;
        let elements = actual.iter().zip(expected).zip(&mut failed).enumerate();
        specialize!(judge.format, |format| for (index, ((&actual, &expected), failed)) in elements {
            *failed = u64::from(!Judge { format, ..judge }.plainly_passes(actual, expected, tolerance(start + index)));
            any_failed |= *failed;
        });
        if any_failed != 0 {
            suspects.extend((0..actual.len()).filter(|&index| failed[index] != 0).map(|index| start + index));
        }
    }
}

impl Format {
    /// How much of its tolerance a result uses: 1 at the bound. It is not finite if there is nothing to measure.
    pub fn share(self, actual: f64, expected: f64, tolerance: Tolerance) -> f64 {
        let judge = Judge { format: self, may_flush: false, exact_reference: false };
        (actual - expected).abs() / judge.allowance(tolerance, expected.abs())
    }

    /// The distance from the unrounded value, in its ulp. Where either is not finite it is 0 if they match, else infinite.
    pub fn ulp_error(self, actual: f64, expected: f64) -> f64 {
        if actual.is_finite() && expected.is_finite() {
            (actual - expected).abs() / self.ulp(expected)
        } else if is_same(actual, self.nearest(expected), None) {
            0.0
        } else {
            f64::INFINITY
        }
    }

    pub fn ulp_error_wide(self, actual: f64, expected: &Wide) -> f64 {
        if actual.is_finite() && expected.is_finite() {
            ((&Wide::from(actual) - expected).abs() / self.wide_ulp(expected)).to_f64()
        } else {
            self.ulp_error(actual, self.round_wide(expected, Rounding::Nearest))
        }
    }

    fn wide_ulp(self, value: &Wide) -> Wide {
        // Rounding up never crosses a power of two, whose ulp is the gap below it.
        self.ulp(self.round_wide(&value.abs(), Rounding::Up)).into()
    }
}
