//! `within N l2`: judges a whole window by the norm of its error.

use std::cell::Cell;

use clt_outcome::Norm;
use clt_value::{Rounding, Wide};

use super::compare::Sweep;
use super::grid::{Grid, in_parallel};
use super::judge::{Check, distance};
use super::plan::uses;
use super::reference::{Reference, References};
use crate::node::{Atom, Node, Op};
use crate::run::{Flushing, Frame, Halt, Mode, Ran};

/// Covers the rounding of the norms themselves, so that an exact tie passes.
const SLACK: f64 = 1.0 + 1.0 / (1u64 << 40) as f64;

/// A sum of squares that neither overflows nor underflows: tiny and huge terms are scaled, and summed apart.
#[derive(Clone, Copy, Default)]
struct Squares([f64; 3]);

impl Squares {
    const SCALES: [f64; 3] = [f64::from_bits((1023 + 600) << 52), 1.0, f64::from_bits((1023 - 600) << 52)];

    fn add(&mut self, magnitude: f64) {
        let class = usize::from(magnitude > 1e-135) + usize::from(magnitude > 1e135);
        self.0[class] += (magnitude * Self::SCALES[class]).powi(2);
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }

    fn root(self) -> Wide {
        let unscaled = |(sum, scale): (f64, f64)| Wide::from(sum) / Wide::from(scale) / Wide::from(scale);
        self.0.into_iter().zip(Self::SCALES).map(unscaled).fold(Wide::from(0.0), |total, sum| total + sum).sqrt()
    }
}

/// One scalar beside what is expected of it.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// Not finite for a NaN, and for an infinity on one side only.
    distance: f64,
    magnitude: f64,
    /// How far the reference may be from its true value.
    doubt: f64,
}

impl Gap {
    /// `None` stands for `_`.
    fn nearer(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (first, second) = first.zip(second)?;
        let nearer = if second.distance < first.distance || first.distance.is_nan() { second } else { first };
        Some(Self { doubt: first.doubt.max(second.doubt), ..nearer })
    }
}

#[derive(Default)]
struct Sums {
    scalars: u64,
    error: Squares,
    expected: Squares,
    doubt: Squares,
    is_unbounded: bool,
    /// The largest distance of a scalar that holds no poison.
    farthest: f64,
    /// The same for one that does; infinite unless its bytes may have come by chance.
    farthest_poison: f64,
    /// The largest doubt, with its row and scalar.
    most_doubtful: (f64, usize, usize),
}

impl Sums {
    fn merge(mut self, later: Self) -> Self {
        self.scalars += later.scalars;
        self.error.merge(later.error);
        self.expected.merge(later.expected);
        self.doubt.merge(later.doubt);
        self.is_unbounded |= later.is_unbounded;
        self.farthest = self.farthest.max(later.farthest);
        self.farthest_poison = self.farthest_poison.max(later.farthest_poison);
        if later.most_doubtful.0 > self.most_doubtful.0 {
            self.most_doubtful = later.most_doubtful;
        }
        self
    }

    /// `None` if the reference's own error could change the verdict.
    fn passes(&self, limit: f64) -> Option<bool> {
        if self.is_unbounded || self.farthest_poison > self.farthest {
            return Some(false);
        }
        let (error, expected, doubt) = (self.error.root(), self.expected.root(), self.doubt.root());
        let room = |norm: Wide| if norm > 0.0.into() { norm * (limit * SLACK).into() } else { 0.0.into() };
        if doubt.is_finite() && &error + &doubt <= room(&expected - &doubt) {
            return Some(true);
        }
        (&error - &doubt > room(&expected + &doubt)).then_some(false)
    }
}

/// What `l2` asks.
#[derive(Clone, Copy)]
pub(super) struct NormLimit {
    pub limit: f64,
    /// Whether the expected data names `poison`, whose bytes then never come by chance.
    pub expects_poison: bool,
}

/// What the norm came to.
pub(super) struct Measured {
    pub passes: Result<bool, Halt>,
    pub norm: Norm,
    pub scalars: u64,
    /// For each scalar of an element, how far from the expected value poison's bytes still count as a result.
    pub poison_room: Vec<f64>,
}

/// How hard one pass over the data looks.
#[derive(Clone, Copy, Default)]
struct Effort {
    tries_flushing: bool,
    is_wide: bool,
}

pub(super) struct Measuring<'a> {
    sweep: &'a Sweep<'a>,
    grid: &'a Grid,
    asked: NormLimit,
    effort: Effort,
}

impl<'a> Measuring<'a> {
    pub fn new(sweep: &'a Sweep<'a>, grid: &'a Grid, asked: NormLimit) -> Self {
        Self { sweep, grid, asked, effort: Effort::default() }
    }

    /// `share` is the rows for each thread. Only data that does not plainly pass is looked at again.
    pub fn measure(mut self, share: usize) -> Ran<Measured> {
        let (limit, checks) = (self.asked.limit, &self.sweep.options[0]);
        let mut sums = self.sum(share)?;
        if sums.passes(limit) != Some(true) && self.sweep.judging().flush_groups() > 0 {
            self.effort.tries_flushing = true;
            sums = self.sum(share)?;
        }
        if sums.passes(limit).is_none() {
            self.effort.is_wide = true;
            sums = self.sum(share)?;
        }
        let (_, row, scalar) = sums.most_doubtful;
        let undecided = || self.grid.one_row(row, Mode::plain(self.sweep.job)).cannot_tell(&checks[scalar].expected, 0);
        let (error, expected) = (sums.error.root(), sums.expected.root());
        let ratio = if error.is_zero() { 0.0 } else { (&error / &expected).to_f64() };
        let typical = (expected / (sums.scalars.max(1) as f64).sqrt().into()).to_f64();
        let has_ratio = ratio.is_finite() && !sums.is_unbounded && sums.farthest_poison <= sums.farthest;
        let norm = Norm {
            ratio: has_ratio.then_some(ratio),
            limit: limit.min(f64::MAX),
            even_share: (limit.min(f64::MAX) * typical).min(f64::MAX),
        };
        let room = |check| if self.is_chance(check) { sums.farthest } else { -1.0 };
        let (passes, poison_room) = (sums.passes(limit).ok_or_else(undecided), checks.iter().map(room).collect());
        Ok(Measured { passes, norm, scalars: sums.scalars, poison_room })
    }

    /// Whether right results of this type often hold poison's bytes.
    fn is_chance(&self, check: &Check) -> bool {
        !self.asked.expects_poison && !check.leaf.scalar.is_real() && check.leaf.scalar.size() <= 2
    }

    fn sum(&self, share: usize) -> Ran<Sums> {
        let uses = uses(self.sweep.options[0].iter().flat_map(Check::nodes));
        let parts = in_parallel(self.grid.parts(share), |rows| {
            self.grid.chunks(rows).try_fold(Sums::default(), |sums, chunk| {
                let frame = self.grid.frame(chunk.clone(), uses, Mode::plain(self.sweep.job));
                Ok(sums.merge(self.sum_chunk(&frame, chunk.start)?))
            })
        })?;
        Ok(parts.into_iter().fold(Sums::default(), Sums::merge))
    }

    fn sum_chunk(&self, frame: &Frame, start: usize) -> Ran<Sums> {
        let mut sums = Sums::default();
        for (scalar, check) in self.sweep.options[0].iter().enumerate() {
            let actual = frame.evaluate(check.actual.as_ref().ok_or(Halt::Unknown)?)?;
            let (poison, is_chance) = (check.poison(), self.is_chance(check));
            for (row, gap) in self.gaps(check, &check.expected, frame)?.into_iter().enumerate() {
                let Some(Gap { distance, magnitude, doubt }) = gap else { continue };
                if actual.atom(row) == poison {
                    sums.farthest_poison = sums.farthest_poison.max(if is_chance { distance } else { f64::INFINITY });
                } else if distance.is_finite() {
                    sums.farthest = sums.farthest.max(distance);
                }
                if doubt > sums.most_doubtful.0 {
                    sums.most_doubtful = (doubt, start + row, scalar);
                }
                sums.scalars += 1;
                sums.is_unbounded |= !distance.is_finite();
                sums.error.add(distance);
                sums.expected.add(magnitude);
                sums.doubt.add(doubt);
            }
        }
        Ok(sums)
    }

    /// Of several values that are accepted, the nearest counts.
    fn gaps(&self, check: &Check, node: &Node, frame: &Frame) -> Ran<Vec<Option<Gap>>> {
        let mut gaps = vec![None; frame.len];
        match node.op {
            Op::Any => {}
            Op::OneOf => {
                gaps = self.gaps(check, &node.operands[0], frame)?;
                for option in &node.operands[1..] {
                    keep_nearer(&mut gaps, self.gaps(check, option, frame)?);
                }
            }
            Op::If | Op::Pick if node.is_pattern => {
                for (branch, rows) in frame.branches(node)? {
                    let found = self.gaps(check, branch, &frame.select(&rows, u64::MAX, frame.mode))?;
                    rows.into_iter().zip(found).for_each(|(row, gap)| gaps[row] = gap);
                }
            }
            _ => {
                gaps = self.look(check, node, frame)?;
                if self.effort.tries_flushing && node.has_reals {
                    self.try_flushing(check, node, frame, &mut gaps);
                }
            }
        }
        Ok(gaps)
    }

    fn try_flushing(&self, check: &Check, node: &Node, frame: &Frame, gaps: &mut [Option<Gap>]) {
        let rows: Vec<usize> = (0..frame.len).collect();
        for (nth, (groups, keeps_sign)) in self.sweep.judging().ways_to_flush().enumerate() {
            let flushing = Flushing { formats: self.sweep.flush, groups, keeps_sign, met_subnormal: Cell::new(false) };
            let frame = frame.select(&rows, u64::MAX, Mode { flushing: Some(&flushing), ..frame.mode });
            if let Ok(flushed) = self.look(check, node, &frame) {
                keep_nearer(gaps, flushed);
            }
            if nth == 0 && !flushing.met_subnormal.get() {
                return;
            }
        }
    }

    fn look(&self, check: &Check, node: &Node, frame: &Frame) -> Ran<Vec<Option<Gap>>> {
        let references = References::of(node, frame, check.leaf.scalar)?;
        let actual = frame.evaluate(check.actual.as_ref().ok_or(Halt::Unknown)?)?;
        Ok((0..frame.len).map(|row| Some(self.gap(check, actual.atom(row), &references.row(row, None)))).collect())
    }

    fn gap(&self, check: &Check, actual: Atom, reference: &Reference) -> Gap {
        let (mut expected, mut doubt) = (reference.value().real(), reference.doubt());
        let mut distance = distance(actual, reference.value());
        let is_rounded = matches!((actual, reference.value()), (Atom::Integer(_), Atom::Real(_)))
            && actual.real().abs() >= 2f64.powi(53);
        let needs_wide = is_rounded || !doubt.is_finite() || (doubt > 0.0 && self.effort.is_wide);
        if let Some(wide) = needs_wide.then(|| reference.wide()).flatten() {
            let held = if let Atom::Integer(whole) = actual { Wide::from(whole) } else { actual.real().into() };
            (expected, distance) = (wide.value.to_f64(), (&held - &wide.value).abs().to_f64());
            doubt = if wide.is_unknown() { f64::INFINITY } else { wide.error.to_f64() };
        }
        if actual.real().is_nan() {
            return Gap { distance: f64::NAN, ..Gap::default() };
        }
        if !doubt.is_finite() {
            return Gap { doubt: f64::INFINITY, ..Gap::default() };
        }
        match check.leaf.scalar.format() {
            // An infinity in the expected data's norm would hide every error.
            Some(format)
                if actual.real().is_infinite() && actual.real() == format.round(expected, Rounding::Nearest) =>
            {
                Gap::default()
            }
            Some(format)
                if actual.real() == 0.0 && self.sweep.flush.allows(format) && format.is_subnormal(expected) =>
            {
                Gap::default()
            }
            _ => Gap { distance, magnitude: if expected.is_finite() { expected.abs() } else { 0.0 }, doubt },
        }
    }
}

fn keep_nearer(gaps: &mut [Option<Gap>], others: Vec<Option<Gap>>) {
    gaps.iter_mut().zip(others).for_each(|(gap, other)| *gap = Gap::nearer(*gap, other));
}
