//! The endings of an expectation that are about the whole window: `outliers` and `l2`.

use clt_outcome::{Mismatch, counted};
use clt_syntax::ast::{Expected, Unit};
use clt_syntax::{Diagnostic, Span};

use super::compare::{Actual, Sweep};
use super::grid::Grid;
use super::judge::Check;
use super::norm::{Measured, NormLimit};
use super::picture::Canvas;
use super::plan::{Options, heaviest, uses};
use crate::compile::Compiler;
use crate::node::{Atom, Node, Op};
use crate::run::{Frame, Halt, Mode, Ran, Use};
use crate::{Comparison, Evaluator, Flush, Number, Result, Target};

/// The share of the limit that the error of a [`NormReference`]'s values may take.
const REFERENCE_SHARE: f64 = 1e-6;

/// What a program with no evaluator needs to judge `within N l2`.
#[derive(Clone, Debug, PartialEq)]
pub struct NormReference {
    /// Unrounded, for each scalar of each element of the window. `None` for `_`.
    pub values: Vec<Option<f64>>,
    /// Lowered by as much as the values may be off, so that nothing passes that the judge would fail.
    pub limit: f64,
}

impl Compiler<'_> {
    pub(super) fn outliers(&mut self, expected: &Expected, grid: Option<&Grid>) -> Ran<u64> {
        let Some(count) = &expected.outliers else { return Ok(0) };
        let term = self.term(count);
        let node = self.integer(&term, count.span)?;
        let (allowed, rows) = (self.known_integer(&node)?, grid.map(Grid::rows));
        let title = match (u64::try_from(allowed), rows) {
            (_, Some(rows)) if allowed >= rows as i128 => {
                format!("`outliers {allowed}` lets all of {} differ", counted(rows, "element"))
            }
            (Ok(allowed), Some(_)) => return Ok(allowed),
            _ if allowed >= 0 => return Ok(0),
            _ => format!("there cannot be {allowed} outliers"),
        };
        Err(Diagnostic::error(count.span, title).help("allow zero or more, and fewer than there are elements").into())
    }

    pub(super) fn norm_limit(
        &mut self,
        expected: &Expected,
        amounts: &[(Unit, Number)],
        plans: Option<&[Options]>,
    ) -> Ran<Option<NormLimit>> {
        let Some((_, amount)) = amounts.iter().find(|(unit, _)| *unit == Unit::L2) else { return Ok(None) };
        let span = amount.lanes[0].span;
        if amount.lanes.len() > 1 || amount.lanes[0].uses != 0 {
            let mistake = Diagnostic::error(span, "`l2` takes one number for the whole array");
            return Err(mistake.help("for a tolerance of each element or lane, write `rel` or `abs`").into());
        }
        if plans.into_iter().flatten().any(|options| options.len() > 1) {
            let mistake = Diagnostic::error(expected.data.span, "`l2` cannot choose between structs");
            return Err(mistake.help("put `one_of` around a field, or around whole arrays").into());
        }
        self.known(&amount.lanes[0])?;
        let limit = Frame::new(1, Mode::plain(self.job)).shown(&amount.lanes[0]).ok_or(Halt::Unknown)?.real();
        if limit.is_nan() || limit < 0.0 {
            let mistake = Diagnostic::error(span, format!("a tolerance of {limit} accepts nothing"));
            return Err(mistake.help("make it zero or more").into());
        }
        if limit >= 1.0 && limit.is_finite() {
            let warning = Diagnostic::warning(span, "this `l2` tolerance accepts an array of zeros");
            self.host.warn(warning.help("it is relative to the expected data's norm, so keep it well below 1"));
        }
        let mut expects_poison = false;
        expected.data.walk(&mut |inner| expects_poison |= inner.as_name() == Some("poison"));
        Ok(Some(NormLimit { limit, expects_poison }))
    }
}

impl Evaluator<'_> {
    /// With the reason why there is no verdict, if there is none.
    pub(super) fn norm_verdict(
        &self,
        sweep: &Sweep,
        grid: &Grid,
        measured: Measured,
        share: usize,
        span: Span,
    ) -> (Comparison, Option<Halt>) {
        let used = measured.norm.ratio.map(|ratio| if ratio == 0.0 { 0.0 } else { ratio / measured.norm.limit });
        let (largest_share, mismatch) = match measured.passes {
            Err(undecided) => return (Comparison::default(), Some(undecided)),
            Ok(true) => (used.filter(|_| self.measuring).map(|used| used.min(1.0)), None),
            Ok(false) => {
                let describe = || self.norm_mismatch(sweep, grid, &measured, share, span);
                (used.filter(|used| used.is_finite()), Some(sweep.job.poison.set_aside(describe).0))
            }
        };
        (Comparison { mismatch, largest_share, ..Comparison::default() }, None)
    }

    /// A norm that is too large is described by the elements that have more than their even share of the error.
    fn norm_mismatch(&self, sweep: &Sweep, grid: &Grid, measured: &Measured, share: usize, span: Span) -> Mismatch {
        let mut sweep = sweep.clone();
        for (check, &room) in sweep.options[0].iter_mut().zip(&measured.poison_room) {
            check.tolerances = vec![(Unit::Abs, Node::constant(Atom::Real(measured.norm.even_share), span))];
            check.poison_room = Some(room);
        }
        let canvas = Canvas::of(grid, sweep.target);
        // The verdict stands even if describing it is too much work.
        let tally = sweep.tally_all(grid, share, false, canvas.as_ref()).ok();
        if tally.as_ref().is_some_and(|tally| tally.differing + tally.doubtful == 0) {
            let warning = Diagnostic::warning(span, "rounding to the element's type alone exceeds this `l2` tolerance");
            self.host.warn(warning.help("allow a larger error, or cast the expected value to that type"));
        }
        let tally = tally.unwrap_or_default();
        let mismatch = sweep.mismatch(grid, &tally, canvas.as_ref().filter(|_| tally.differing > 0));
        Mismatch { norm: Some(measured.norm), ..mismatch }
    }

    /// `None` if the expectation needs a device, has no `l2`, accepts several values somewhere, or allows too small an
    /// error to be measured from doubles.
    pub fn norm_reference(&self, expected: &Expected, target: &Target) -> Result<Option<NormReference>> {
        self.compile_for(Use::Expectation, |compiler| {
            let grid = Grid::of(target).ok_or(Halt::Unknown)?;
            let sweeps = compiler.sweeps(expected, target, Some(&grid), Actual::Nothing, Flush::default())?;
            let [Sweep { options, norm: Some(asked), job, .. }] = &sweeps[..] else { return Err(Halt::Unknown) };
            let (checks, nodes) = (&options[0], || options[0].iter().flat_map(Check::nodes));
            grid.share(heaviest(nodes(), &grid), checks.len(), Some(1), expected.data.span)?;
            let precision = (asked.limit.min(1.0) * REFERENCE_SHARE).max(f64::EPSILON);
            let limit = asked.limit - precision * (1.0 + asked.limit.min(1.0));
            if limit < asked.limit / 2.0 {
                return Err(Halt::Unknown);
            }
            let mut values = vec![None; grid.rows() * checks.len()];
            for chunk in grid.chunks(0..grid.rows()) {
                let frame = grid.frame(chunk.clone(), uses(nodes()), Mode::plain(job));
                for (nth, check) in checks.iter().enumerate() {
                    let found = only_values(&check.expected, &frame, precision)?;
                    chunk.clone().zip(found).for_each(|(row, value)| values[row * checks.len() + nth] = value);
                }
            }
            Ok(NormReference { values, limit })
        })
    }
}

/// The one value of each row, right to this share of itself.
fn only_values(node: &Node, frame: &Frame, precision: f64) -> Ran<Vec<Option<f64>>> {
    let mut values = vec![None; frame.len];
    match node.op {
        Op::Any => {}
        Op::OneOf => return Err(Halt::Unknown),
        Op::If | Op::Pick if node.is_pattern => {
            for (branch, rows) in frame.branches(node)? {
                let found = only_values(branch, &frame.select(&rows, u64::MAX, frame.mode), precision)?;
                rows.into_iter().zip(found).for_each(|(row, value)| values[row] = value);
            }
        }
        _ => values = frame.settled(node, precision)?.reals().into_iter().map(Some).collect(),
    }
    Ok(values)
}
