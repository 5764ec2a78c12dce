//! Whole arrays: filling them from data, and judging them by expectations.

mod allowed;
mod compare;
mod generate;
mod grid;
mod judge;
mod neighbours;
mod norm;
mod picture;
mod plan;
mod reference;
mod report;
mod scatter;
mod tally;
mod unordered;
mod usage;
mod whole;

use std::ops::Range;

use clt_outcome::Mismatch;
use clt_syntax::ast::{Expr, ExprKind};
use clt_value::Array;
use clt_value::{Format, Random};

pub use allowed::{Allowed, Bounds};
pub use whole::NormReference;

use crate::{Object, Shape};

/// Memory, or a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub object: Object,
    /// A range for each dimension, in bounds and not empty.
    pub window: Vec<Range<usize>>,
}

/// What data is made for, or expected of.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub name: &'a str,
    pub shape: &'a Shape,
    /// `None` for the whole array.
    pub window: Option<&'a [Range<usize>]>,
    /// Seeds `random()`.
    pub key: u64,
    /// Whether it is an image, which gets a picture even with one dimension.
    pub picture: bool,
}

impl Target<'_> {
    /// The data, if it is already stored just as the whole array would hold it.
    fn ready<'e>(&self, data: &'e Expr) -> Option<&'e Array> {
        let (ExprKind::Numbers(array), None) = (&data.kind, self.window) else { return None };
        let has_dimensions = self.shape.dimensions.iter().copied().eq(array.dimensions.iter().copied().map(Some));
        (has_dimensions && self.shape.element.as_ref() == Some(&array.element)).then_some(array)
    }
}

/// The types whose subnormals the device may flush to zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flush {
    pub half: bool,
    pub float: bool,
    pub double: bool,
}

impl Flush {
    pub(crate) fn allows(self, format: Format) -> bool {
        match format {
            Format::Half => self.half,
            Format::Float => self.float,
            Format::Double => self.double,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mismatch: Option<Mismatch>,
    /// `None` unless reals differed, or were compared with a tolerance while measuring.
    pub largest_ulp: Option<f64>,
    /// The largest share of its tolerance that an element used: 1 at the bound, and more for one that differs.
    /// `None` without a tolerance, and for elements that pass unless measuring. For `l2` it is the norm's share, and
    /// `outliers` count as the share of them that was used.
    pub largest_share: Option<f64>,
    /// Whether every tolerance is stated in ulp, or there is none, and no outliers are allowed.
    pub is_in_ulp: bool,
}

/// A key for [`Target`], which differs if the seed or any part does.
pub fn random_key(seed: u64, parts: &[&str]) -> u64 {
    parts.iter().fold(Random::new(seed), |random, part| random.derive(Random::from_text(part).bits(0))).bits(0)
}
