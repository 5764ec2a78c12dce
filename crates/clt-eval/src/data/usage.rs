//! How far results are from what is expected, in ulp and as a share of their tolerance.

use clt_value::{Format, Tolerance};

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub largest_ulp: Option<f64>,
    pub largest_share: Option<f64>,
}

impl Usage {
    pub fn note_ulp(&mut self, error: f64) {
        raise(&mut self.largest_ulp, error);
    }

    pub fn note_share(&mut self, share: f64) {
        raise(&mut self.largest_share, share);
    }

    pub fn merge(&mut self, other: Self) {
        other.largest_ulp.into_iter().for_each(|error| self.note_ulp(error));
        other.largest_share.into_iter().for_each(|share| self.note_share(share));
    }

    /// Reals that passed. An expected NaN leaves its row out.
    pub fn note_passing(&mut self, format: Format, actual: &[f64], expected: &[f64], tolerances: &[Tolerance]) {
        self.note_ulp(largest_ulp(format, actual, expected, self.largest_ulp.unwrap_or(0.0)));
        self.note_share(0.0);
        // The correctly rounded value passes under any tolerance, so no passing share counts as more than all of it.
        if let [Tolerance { ulp, abs: 0.0, rel: 0.0 }] = *tolerances {
            let largest = largest_ulp(format, actual, expected, self.largest_share.unwrap_or(0.0) * ulp);
            return self.note_share(if ulp > 0.0 { (largest / ulp).min(1.0) } else { 0.0 });
        }
        for ((&actual, &expected), &tolerance) in actual.iter().zip(expected).zip(tolerances.iter().cycle()) {
            let share = format.share(actual, expected, tolerance);
            self.note_share(if share.is_finite() { share.min(1.0) } else { 0.0 });
        }
    }
}

fn raise(largest: &mut Option<f64>, next: f64) {
    if next.is_finite() {
        *largest = Some(largest.unwrap_or(0.0).max(next));
    }
}

/// The largest finite error, if it is above `largest`. Few rows get past the first test, which has no division.
fn largest_ulp(format: Format, actual: &[f64], expected: &[f64], mut largest: f64) -> f64 {
    const EXPONENT: u64 = 0x7FF << 52;
    let (epsilon, least) = (format.epsilon(), format.min_subnormal());
    for (&actual, &expected) in actual.iter().zip(expected) {
        let binade = f64::from_bits(expected.abs().to_bits().saturating_sub(1) & EXPONENT);
        let ulp = if binade * epsilon > least { binade * epsilon } else { least };
        if (actual - expected).abs() > largest * ulp {
            let error = format.ulp_error(actual, expected);
            largest = if error.is_finite() { largest.max(error) } else { largest };
        }
    }
    largest
}
