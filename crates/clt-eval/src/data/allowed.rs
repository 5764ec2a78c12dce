//! What an expectation accepts, as ranges that a program with no evaluator can compare with.
//!
//! The ends of each range are found by asking the judge, so the two cannot disagree.

use std::cell::Cell;
use std::ops::Range;

use clt_syntax::ast::Expected;
use clt_value::{Format, Rounding, Scalar, Tolerance, Type};

use super::compare::{Actual, Sweep};
use super::grid::Grid;
use super::judge::{Check, at, tolerances};
use super::plan::{heaviest, uses};
use super::reference::{Reference, References};
use crate::column::Column;
use crate::node::{Atom, Kind, Node, Op};
use crate::run::{Flushing, Frame, Halt, Mode, Ran, Use};
use crate::{Evaluator, Flush, Result, Target, limits};

const FLUSH_ALL: Flush = Flush { half: true, float: true, double: true };

/// The lowest and highest value of each scalar, laid out as the elements are. -0 is below +0, and NaN above infinity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Vec<u8>,
    pub high: Vec<u8>,
    /// Each scalar of an element must be within some bounds, and all of them within those of one option.
    pub option: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Allowed {
    /// The window must pass one of these as a whole.
    pub alternatives: Vec<Vec<Bounds>>,
    /// Whether a device that flushes subnormals would be allowed more than one that does not.
    pub depends_on_flushing: bool,
    /// Elements that may be out of bounds, unless a scalar that is holds poison.
    pub outliers: u64,
}

impl Bounds {
    /// Bounds that any element is within.
    pub fn of_anything(element: &Type) -> Self {
        let mut bounds = Self { low: vec![0; element.size()], high: vec![0; element.size()], option: 0 };
        element.leaves().iter().for_each(|leaf| bounds.set(leaf.scalar, leaf.offset, ranks(leaf.scalar)));
        bounds
    }

    fn set(&mut self, scalar: Scalar, offset: usize, (low, high): Ends) {
        scalar.write_bits(bits_of(scalar, low), &mut self.low[offset..]);
        scalar.write_bits(bits_of(scalar, high), &mut self.high[offset..]);
    }
}

/// The ranks of a range's ends. An integer is its own rank, and neighbouring reals have neighbouring ranks.
type Ends = (i128, i128);

fn ranks(scalar: Scalar) -> Ends {
    match (scalar.integer_range(), scalar.format()) {
        (None, Some(format)) => (rank_of(format, f64::NEG_INFINITY), rank_of(format, f64::NAN)),
        (range, _) => range.unwrap_or_default(),
    }
}

fn rank_of(format: Format, value: f64) -> i128 {
    match value.is_nan() {
        true => rank_of(format, f64::INFINITY) + 1,
        false if value.is_sign_negative() => !i128::from(format.encode(-value)),
        false => format.encode(value).into(),
    }
}

fn bits_of(scalar: Scalar, rank: i128) -> u64 {
    match scalar.format() {
        Some(_) if rank < 0 => !rank as u64 | 1 << (scalar.bits() - 1),
        Some(format) if rank > rank_of(format, f64::INFINITY) => format.encode(f64::NAN),
        _ => rank as u64,
    }
}

/// The run of passing ranks around `centre`.
fn run_around(centre: i128, (least, most): Ends, passes: impl Fn(i128) -> bool) -> Option<Ends> {
    let reach = |direction: i128, room: i128| {
        let (mut good, mut bad) = (0, 1);
        while bad <= room && passes(centre + direction * bad) {
            (good, bad) = (bad, 2 * bad);
        }
        bad = bad.min(room + 1);
        while bad - good > 1 {
            let middle = (good + bad) / 2;
            (good, bad) = if passes(centre + direction * middle) { (middle, bad) } else { (good, middle) };
        }
        centre + direction * good
    };
    passes(centre).then(|| (reach(-1, centre - least), reach(1, most - centre)))
}

impl Evaluator<'_> {
    /// `None` if the expectation needs a device, or is judged by its [norm](Self::norm_reference). It must not be
    /// `unordered`.
    pub fn allowed(&self, expected: &Expected, target: &Target, flush: Flush) -> Result<Option<Allowed>> {
        self.compile_for(Use::Expectation, |compiler| {
            let grid = Grid::of(target).ok_or(Halt::Unknown)?;
            let element = target.shape.element.as_ref().ok_or(Halt::Unknown)?;
            let mut allowed = Allowed::default();
            for sweep in compiler.sweeps(expected, target, Some(&grid), Actual::Nothing, flush)? {
                if sweep.norm.is_some() {
                    return Err(Halt::Unknown);
                }
                allowed.outliers = sweep.outliers;
                let nodes = || sweep.options.iter().flatten().flat_map(Check::nodes);
                grid.share(heaviest(nodes(), &grid), element.scalar_count(), Some(1), expected.data.span)?;
                let survey = Survey { sweep: &sweep, flush, depends_on_flushing: Cell::new(false) };
                let mut all = Vec::new();
                for (option, checks) in sweep.options.iter().enumerate() {
                    let blank = vec![0; grid.rows() * element.size()];
                    let mut layers = vec![Bounds { low: blank.clone(), high: blank, option }];
                    survey.fill(&mut layers, checks, &grid, element.size(), uses(nodes()))?;
                    all.extend(layers);
                }
                allowed.depends_on_flushing |= survey.depends_on_flushing.get();
                allowed.alternatives.push(all);
            }
            Ok(allowed)
        })
    }
}

struct Survey<'a> {
    sweep: &'a Sweep<'a>,
    flush: Flush,
    depends_on_flushing: Cell<bool>,
}

impl Survey<'_> {
    /// A scalar with several ranges needs as many layers. One with fewer repeats its last.
    fn fill(&self, layers: &mut Vec<Bounds>, checks: &[Check], grid: &Grid, size: usize, uses: u64) -> Ran<()> {
        for chunk in grid.chunks(0..grid.rows()) {
            let frame = grid.frame(chunk.clone(), uses, Mode::plain(self.sweep.job));
            for check in checks {
                let mut found = self.ranges(check, &check.expected, &frame)?;
                found.sort_unstable();
                found.dedup_by(|(row, next), (kept_row, kept)| {
                    let touches = row == kept_row && next.0 <= kept.1 + 1;
                    kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
                    touches
                });
                record(layers, check, &found, chunk.clone(), size);
            }
        }
        Ok(())
    }

    fn ranges(&self, check: &Check, node: &Node, frame: &Frame) -> Ran<Vec<(usize, Ends)>> {
        let mut found = Vec::new();
        match node.op {
            Op::Any => found.extend((0..frame.len).map(|row| (row, ranks(check.leaf.scalar)))),
            Op::OneOf => {
                for option in &node.operands {
                    found.extend(self.ranges(check, option, frame)?);
                }
            }
            Op::If | Op::Pick if node.is_pattern => {
                for (branch, rows) in frame.branches(node)? {
                    let ranges = self.ranges(check, branch, &frame.select(&rows, u64::MAX, frame.mode))?;
                    found.extend(ranges.into_iter().map(|(row, ends)| (rows[row], ends)));
                }
            }
            _ => {
                let references = References::of(node, frame, check.leaf.scalar)?;
                let tolerances = tolerances(check, frame, Some(&references.values))?;
                for row in 0..frame.len {
                    let ranges = self.passing(check.leaf.scalar, &references.row(row, at(&tolerances, row)));
                    found.extend(ranges.ok_or_else(|| frame.cannot_tell(node, row))?.map(|ends| (row, ends)));
                }
                if node.has_reals {
                    self.flushed(check, node, frame, (&references.values, &tolerances), &mut found);
                }
            }
        }
        Ok(found)
    }

    /// What flushing any of the groups of inputs would give.
    fn flushed(
        &self,
        check: &Check,
        node: &Node,
        frame: &Frame,
        (plain, tolerances): (&Column, &Option<Vec<Tolerance>>),
        found: &mut Vec<(usize, Ends)>,
    ) {
        let every_group = ((1u16 << self.sweep.flushable.min(limits::FLUSH_GROUPS.into())) - 1) as u8;
        let rows: Vec<usize> = (0..frame.len).collect();
        let ways = (1..=every_group).flat_map(|groups| [(self.flush, groups, true), (self.flush, groups, false)]);
        for (formats, groups, keeps_sign) in std::iter::once((FLUSH_ALL, every_group, true)).chain(ways) {
            let flushing = Flushing { formats, groups, keeps_sign, met_subnormal: Cell::new(false) };
            let frame = frame.select(&rows, u64::MAX, Mode { flushing: Some(&flushing), ..frame.mode });
            let references = References::of(node, &frame, check.leaf.scalar);
            if formats == FLUSH_ALL && groups == every_group && !flushing.met_subnormal.get() {
                return;
            }
            self.depends_on_flushing.set(true);
            if self.flush == Flush::default() {
                return;
            }
            let (Ok(references), true) = (references, formats == self.flush) else { continue };
            let changes = |row: &usize| {
                let (flushed, plain) = (references.values.atom(*row), plain.atom(*row));
                flushed != plain || flushed.real().is_sign_negative() != plain.real().is_sign_negative()
            };
            for row in rows.iter().copied().filter(changes) {
                let ranges = self.passing(check.leaf.scalar, &references.row(row, at(tolerances, row)));
                found.extend(ranges.into_iter().flatten().map(|ends| (row, ends)));
            }
        }
    }

    /// The ranges that one reference accepts; `None` if it is not precise enough to tell.
    fn passing(&self, scalar: Scalar, reference: &Reference) -> Option<impl Iterator<Item = Ends> + use<>> {
        let (least, most) = ranks(scalar);
        let value = |rank: i128| match scalar.format() {
            Some(_) => Atom::decode(scalar, bits_of(scalar, rank)),
            None => Atom::Integer(rank.into()),
        };
        let rank = |expected: Atom| match (scalar.format(), expected) {
            (Some(format), _) => rank_of(format, expected.real()),
            (None, Atom::Real(real)) => (real.round() as i128).clamp(least, most),
            (None, whole) => whole.integer().clamp(least.into(), most.into()).as_i128(),
        };
        let mut centre = rank(reference.value());
        if reference.passes(value(centre), false) != Some(true) && reference.value().kind() == Kind::Real {
            let wide = &reference.wide()?.value;
            centre = match (scalar.format(), wide.to_integer(Rounding::Nearest)) {
                (Some(format), _) => rank_of(format, format.round_wide(wide, Rounding::Nearest)),
                (None, whole) => whole.map_or(centre, |whole| rank(Atom::Integer(whole))),
            };
            reference.passes(value(centre), false)?;
        }
        let run = run_around(centre, (least, most), |rank| reference.passes(value(rank), false) == Some(true));
        // The zeros may lie apart from the rest.
        let zeros = [-1, 0].map(|zero| {
            let format = scalar.format().filter(|_| run.is_none_or(|(low, high)| !(low..=high).contains(&zero)))?;
            reference.passes(value(zero), true).filter(|&passes| passes)?;
            self.depends_on_flushing.set(true);
            self.flush.allows(format).then_some((zero, zero))
        });
        Some(zeros.into_iter().chain([run]).flatten())
    }
}

fn record(layers: &mut Vec<Bounds>, check: &Check, mut found: &[(usize, Ends)], rows: Range<usize>, size: usize) {
    let scalar = check.leaf.scalar;
    let nothing = (ranks(scalar).1, ranks(scalar).0);
    for (row, position) in rows.enumerate() {
        let (own, later) = found.split_at(found.iter().take_while(|(other, _)| *other == row).count());
        while layers.len() < own.len() {
            layers.push(layers[0].clone());
        }
        for (layer, bounds) in layers.iter_mut().enumerate() {
            let ends = own.get(layer).or(own.last()).map_or(nothing, |(_, ends)| *ends);
            bounds.set(scalar, position * size + check.leaf.offset, ends);
        }
        found = later;
    }
}
