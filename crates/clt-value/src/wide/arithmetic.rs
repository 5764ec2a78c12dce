//! The operations that are computed exactly and then rounded once.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, SquareRootRem};

use super::{PRECISION, Wide};

impl Wide {
    /// Rounds a number whose digits were cut off, leaving `remainder`.
    fn truncated(negative: bool, digits: UBig, remainder: &UBig, exponent: isize) -> Self {
        Self::exact(negative, (digits << 1) + u8::from(!remainder.is_zero()), exponent - 1).rounded()
    }

    fn exact_product(&self, other: &Self) -> Self {
        match (self.dyadic(), other.dyadic()) {
            (Some(left), Some(right)) => Self::exact(
                self.negative != other.negative,
                &left.digits * &right.digits,
                left.exponent + right.exponent,
            ),
            _ => (self.stand_in() * other.stand_in()).into(),
        }
    }

    /// `self * factor + addend`, rounded once.
    pub fn mul_add(&self, factor: &Self, addend: &Self) -> Self {
        &self.exact_product(factor) + addend
    }

    pub fn sqrt(&self) -> Self {
        let Some(number) = self.dyadic().filter(|_| !self.negative) else { return self.stand_in().sqrt().into() };
        let shift = 2 * PRECISION + number.exponent.rem_euclid(2) as usize;
        let (root, remainder) = (&number.digits << shift).sqrt_rem();
        Self::truncated(false, root, &remainder, (number.exponent - shift as isize) / 2)
    }
}

impl Add for &Wide {
    type Output = Wide;

    fn add(self, other: Self) -> Wide {
        let sum = match (self.dyadic(), other.dyadic()) {
            (Some(left), Some(right)) => {
                let (left, right, exponent) = left.align(right);
                if self.negative == other.negative {
                    Wide::exact(self.negative, left + right, exponent)
                } else if left > right {
                    Wide::exact(self.negative, left - right, exponent)
                } else {
                    Wide::exact(other.negative && left != right, right - left, exponent)
                }
            }
            (Some(_), None) if other.is_zero() => self.clone(),
            (None, Some(_)) if self.is_zero() => other.clone(),
            _ => (self.stand_in() + other.stand_in()).into(),
        };
        sum.rounded()
    }
}

impl Sub for &Wide {
    type Output = Wide;

    fn sub(self, other: Self) -> Wide {
        self + &-other
    }
}

impl Mul for &Wide {
    type Output = Wide;

    fn mul(self, other: Self) -> Wide {
        self.exact_product(other).rounded()
    }
}

impl Div for &Wide {
    type Output = Wide;

    fn div(self, other: Self) -> Wide {
        let (Some(left), Some(right)) = (self.dyadic(), other.dyadic()) else {
            return (self.stand_in() / other.stand_in()).into();
        };
        let shift = PRECISION + right.digits.bit_len();
        let (quotient, remainder) = (&left.digits << shift).div_rem(&right.digits);
        let exponent = left.exponent - right.exponent - shift as isize;
        Wide::truncated(self.negative != other.negative, quotient, &remainder, exponent)
    }
}

/// C's `fmod`.
impl Rem for &Wide {
    type Output = Wide;

    fn rem(self, other: Self) -> Wide {
        match (self.dyadic(), other.dyadic()) {
            (Some(left), Some(right)) => {
                let (left, right, exponent) = left.align(right);
                Wide::exact(self.negative, left % right, exponent).rounded()
            }
            (Some(_), None) if other.is_infinite() => self.clone(),
            _ => (self.stand_in() % other.stand_in()).into(),
        }
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        Self { negative: !self.negative, ..self }
    }
}

impl Neg for &Wide {
    type Output = Wide;

    fn neg(self) -> Wide {
        -self.clone()
    }
}

macro_rules! by_value {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    )*};
}
by_value!(Add add, Sub sub, Mul mul, Div div, Rem rem);
