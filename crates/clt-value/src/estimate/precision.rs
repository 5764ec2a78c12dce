//! What differs between estimates in double and wide ones.

use ethnum::I256;

use super::Estimate;
use crate::builtin::Real;
use crate::format::power_of_two;
use crate::limits::WIDE_EXPONENT;
use crate::{Conversion, Format, GeometricFunction, RealFunction, Rounding, Undefined, Wide};

/// A kind of real that estimates are made in.
pub trait Precision: Real {
    /// Errors grow by this factor at each step, which covers their own rounding.
    const MARGIN: f64;
    /// A step of this share of a value is long enough to show a function's slope above its rounding.
    const PROBE: f64;
    /// Whether only the functions that grow fast can leave the range.
    const IS_VAST: bool;

    /// What an underflow may have lost, and the reciprocal of what an overflow is above.
    fn least() -> Self;
    fn is_near_underflow(&self) -> bool;
    /// The ends of an interval.
    fn around(value: &Self, error: &Self) -> [Self; 2];

    /// The rounded sum, what is known to be left over, and a bound on what else is lost.
    fn split_sum(left: &Self, right: &Self) -> (Self, Self, Self);
    fn product_error(left: &Self, right: &Self, product: &Self) -> Self;
    fn quotient_error(dividend: &Self, divisor: &Self, quotient: &Self) -> Self;
    /// Of this result of a built-in.
    fn function_error(&self) -> Self;
    /// The error of one rounding that gave this.
    fn last_bit(&self) -> Self;

    /// Whether one term is so much smaller that later steps may lose it.
    fn absorbs(_left: &Self, _right: &Self) -> bool {
        false
    }

    /// A number with so few digits that chance would not bring it within so small an error.
    fn short_number_near(_value: &Self, _error: &Self, _size: &Self) -> Option<Self> {
        None
    }

    fn of_integer(integer: I256) -> Estimate<Self>;
    fn to_whole(&self, conversion: Conversion) -> Result<I256, Undefined>;
    fn round_to(&self, format: Format, rounding: Rounding) -> f64;
    fn call(function: &RealFunction, operands: &[Self], format: Format) -> Self;
    /// One lane of the result, from every lane of each argument.
    fn call_geometric(function: &GeometricFunction, operands: &[Self], lane: usize) -> Self;
}

impl Precision for f64 {
    const MARGIN: f64 = 1.0 + power_of_two(-40);
    const PROBE: f64 = power_of_two(-44);
    const IS_VAST: bool = false;

    fn least() -> Self {
        Self::MIN_POSITIVE
    }

    /// Here the error of a product is itself rounded.
    #[inline]
    fn is_near_underflow(&self) -> bool {
        self.abs() < power_of_two(-960)
    }

    #[inline]
    fn around(value: &Self, error: &Self) -> [Self; 2] {
        [(value - error).next_down(), (value + error).next_up()]
    }

    #[inline]
    fn split_sum(left: &Self, right: &Self) -> (Self, Self, Self) {
        let sum = left + right;
        let from_right = sum - left;
        (sum, (left - (sum - from_right)) + (right - from_right), 0.0)
    }

    #[inline]
    fn product_error(left: &Self, right: &Self, product: &Self) -> Self {
        left.mul_add(*right, -product).abs()
    }

    #[inline]
    fn quotient_error(dividend: &Self, divisor: &Self, quotient: &Self) -> Self {
        if *dividend != 0.0 && dividend.is_near_underflow() {
            return quotient.last_bit();
        }
        (quotient.mul_add(*divisor, -dividend) / divisor).abs()
    }

    fn function_error(&self) -> Self {
        self.last_bit()
    }

    fn last_bit(&self) -> Self {
        Format::Double.ulp(*self)
    }

    #[inline]
    fn of_integer(integer: I256) -> Estimate<Self> {
        let value = Format::Double.round_integer(integer, Rounding::Nearest);
        Estimate::new(value, if value.abs() < power_of_two(53) { 0.0 } else { value.last_bit() })
    }

    fn to_whole(&self, conversion: Conversion) -> Result<I256, Undefined> {
        conversion.real_to_integer(*self)
    }

    #[inline]
    fn round_to(&self, format: Format, rounding: Rounding) -> f64 {
        format.round(*self, rounding)
    }

    fn call(function: &RealFunction, operands: &[Self], format: Format) -> Self {
        let columns: [&[f64]; 3] = std::array::from_fn(|nth| operands.get(nth..=nth).unwrap_or_default());
        let mut result = [0.0];
        function.apply(&columns[..operands.len()], format, &mut result);
        result[0]
    }

    fn call_geometric(function: &GeometricFunction, operands: &[Self], lane: usize) -> Self {
        let (lanes, mut result) = (operands.len() / function.arity, [0.0; 4]);
        function.apply(&[&operands[..lanes], &operands[operands.len() - lanes..]], lanes, &mut result);
        result[lane]
    }
}

impl Precision for Wide {
    /// Makes up for what `last_bit` leaves out.
    const MARGIN: f64 = 1.25;
    const PROBE: f64 = power_of_two(-120);
    const IS_VAST: bool = true;

    fn least() -> Self {
        Self::from(1.0).scaled(256 - WIDE_EXPONENT)
    }

    fn is_near_underflow(&self) -> bool {
        self.top().is_none_or(|top| top < 512 - WIDE_EXPONENT)
    }

    fn around(value: &Self, error: &Self) -> [Self; 2] {
        [value - error, value + error]
    }

    fn split_sum(left: &Self, right: &Self) -> (Self, Self, Self) {
        let sum = left + right;
        let lost = if left.is_zero() || right.is_zero() { 0.0.into() } else { sum.last_bit() };
        (sum, 0.0.into(), lost)
    }

    fn product_error(_: &Self, _: &Self, product: &Self) -> Self {
        product.last_bit()
    }

    fn quotient_error(_: &Self, _: &Self, quotient: &Self) -> Self {
        quotient.last_bit()
    }

    /// A built-in takes several steps, and gives a short result only if that is exact.
    fn function_error(&self) -> Self {
        if self.digits() > 128 { self.abs().scaled(-160) } else { 0.0.into() }
    }

    /// Just under the last bit, so that both ends round back to the value. It is rounded to odd, and so already on
    /// the true side of every shorter number.
    fn last_bit(&self) -> Self {
        self.cut_at().map_or(0.0.into(), |place| Self::from(15.0 / 16.0).scaled(place))
    }

    fn absorbs(left: &Self, right: &Self) -> bool {
        left.top().zip(right.top()).is_some_and(|(left, right)| left.abs_diff(right) > 64)
    }

    fn short_number_near(value: &Self, error: &Self, size: &Self) -> Option<Self> {
        let error_place = error.top()?;
        let is_slight = |beside: &Self| beside.top().is_some_and(|top| top - error_place > 128);
        if value.abs() <= *error {
            return is_slight(size).then(|| 0.0.into());
        }
        let short = value.quantized(value.top().filter(|_| is_slight(value))? - 63, Rounding::Nearest);
        ((value - &short).abs() <= error.clone().scaled(1)).then_some(short)
    }

    fn of_integer(integer: I256) -> Estimate<Self> {
        let value = Self::from(integer);
        Estimate::new(value.clone(), value.last_bit())
    }

    fn to_whole(&self, conversion: Conversion) -> Result<I256, Undefined> {
        conversion.wide_to_integer(self)
    }

    fn round_to(&self, format: Format, rounding: Rounding) -> f64 {
        format.round_wide(self, rounding)
    }

    fn call(function: &RealFunction, operands: &[Self], format: Format) -> Self {
        function.apply_wide(operands, format)
    }

    fn call_geometric(function: &GeometricFunction, operands: &[Self], lane: usize) -> Self {
        function.apply_wide(&operands.chunks(operands.len() / function.arity).collect::<Vec<_>>()).swap_remove(lane)
    }
}
