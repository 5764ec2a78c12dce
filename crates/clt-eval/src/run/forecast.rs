//! Foresees the work of reductions whose ranges vary, or that only some rows reach, from a few of their rows.

use super::{Frame, Job, Mode, Use};
use crate::column::Integers;
use crate::limits;
use crate::node::{Node, Op, Work};

/// Two places near the middle of `0..count`. The lesser work of the two counts, so one long row misleads no forecast.
fn probes(count: u64) -> [u64; 2] {
    [47, 53].map(|percent| (u128::from(count) * percent / 100) as u64)
}

/// The work of `node` in a typical one of `rows` rows, where `frame` gives a row's variables.
pub(crate) fn forecast(node: &Node, rows: usize, frame: impl Fn(usize, Mode) -> Frame) -> Work {
    if !node.has_reduction {
        return node.work;
    }
    let job = Job::new(Use::Data, limits::SAMPLING_WORK);
    let [first, second] = probes(rows as u64).map(|row| frame(row as usize, Mode::plain(&job)).work(node));
    let typical = if first.turns < second.turns { first } else { second };
    if typical.turns > node.work.turns { typical } else { node.work }
}

impl Frame<'_> {
    /// Follows one path, since nodes are shared: a tree of them may be far larger than its expression.
    fn work(&self, node: &Node) -> Work {
        let foreseen = match node.op {
            Op::Reduce(_, slot) => self.reduction_work(node, slot),
            Op::If | Op::Pick if !node.operands[0].has_reduction => {
                self.branches(node).ok().and_then(|branches| Some(self.work(branches.first()?.0)))
            }
            _ => {
                let reductions = node.operands.iter().filter(|operand| operand.has_reduction);
                // One whose work is not yet known may be the heaviest.
                reductions.min_by_key(|operand| operand.work.turns).map(|operand| self.work(operand))
            }
        };
        foreseen.filter(|work| work.turns > node.work.turns).unwrap_or(node.work)
    }

    fn reduction_work(&self, node: &Node, slot: usize) -> Option<Work> {
        let bound = |at: usize| i64::try_from(self.evaluate(&node.operands[at]).ok()?.integers().get(0)).ok();
        let (start, end, body) = (bound(0)?, bound(1)?, &node.operands[2]);
        let turns = if start < end { end.abs_diff(start) } else { return None };
        let each = |turn: u64| {
            let variable = Integers::repeat(start.wrapping_add_unsigned(turn).into(), 1);
            let work = self.copy(body.uses).bind(slot, variable).work(body);
            if work.uses & (1 << slot) != 0 { work.turns.max(1) } else { 1 }
        };
        let each = if body.has_reduction { probes(turns).map(each).into_iter().min()? } else { 1 };
        Some(Work { turns: turns.saturating_mul(each), uses: node.uses })
    }
}
