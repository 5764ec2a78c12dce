//! Sums of any length.

use super::{Estimate, Precision};

/// A running sum that keeps what each addition rounds away, so that its error does not grow with its length.
#[derive(Clone)]
pub struct Total<R> {
    sum: Estimate<R>,
    rest: R,
}

impl<R: Precision> Default for Total<R> {
    fn default() -> Self {
        Self { sum: Estimate::exact((-0.0).into()), rest: 0.0.into() }
    }
}

impl<R: Precision> Total<R> {
    #[inline]
    pub fn add(&mut self, term: Estimate<R>) {
        let (value, rest, lost) = R::split_sum(&self.sum.value, &term.value);
        if !value.is_finite() {
            *self = Self { sum: self.estimate() + term, rest: 0.0.into() };
            return;
        }
        let (rest, rest_of_rest, _) = R::split_sum(&self.rest, &rest);
        let error = self.sum.error.clone() + (term.error + lost + rest_of_rest.magnitude());
        let has_absorbed = self.sum.has_absorbed || term.has_absorbed || R::absorbs(&self.sum.value, &term.value);
        *self = Self { sum: Estimate { value, error, has_absorbed }, rest };
    }

    pub fn estimate(&self) -> Estimate<R> {
        // Adding -0 keeps the sign of every zero.
        self.sum.clone() + Estimate::exact(if self.rest.is(0.0) { (-0.0).into() } else { self.rest.clone() })
    }
}
