//! What all the rows and threads of one evaluation share.

use std::sync::atomic::{AtomicU64, Ordering};

use clt_syntax::{Diagnostic, Span};

use super::{Halt, Ran};
use crate::limits;
use crate::poison::PoisonLog;

/// What the values are for, which decides how much care reals get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// Each step is rounded to double, so that data never changes.
    Data,
    /// What a real decides, such as a branch or an integer, is decided by its true value.
    Expectation,
    /// The same, but the true values that are compared, or tested as by `isinf`, are first rounded to double.
    Condition,
}

pub(crate) struct Job {
    pub used_for: Use,
    pub is_wide: bool,
    pub poison: PoisonLog,
    /// The turns that reductions have taken.
    spent: AtomicU64,
    /// Past this, the value is unknown rather than a mistake.
    patience: u64,
}

impl Job {
    pub fn new(used_for: Use, patience: u64) -> Self {
        Self { used_for, is_wide: false, poison: PoisonLog::default(), spent: AtomicU64::new(0), patience }
    }

    /// For one row by the wide reference, whose turns are far slower.
    pub fn wide(&self) -> Self {
        Self { is_wide: true, ..Self::new(self.used_for, self.patience.min(limits::WIDE_WORK)) }
    }

    pub fn spend(&self, turns: u64, span: Span) -> Ran<()> {
        Self::allow(turns, span)?;
        let spent = self.spent.fetch_add(turns, Ordering::Relaxed).saturating_add(turns);
        if spent > self.patience { Err(Halt::Unknown) } else { Self::allow(spent, span) }
    }

    /// Refuses work that is past the limit before any of it is done.
    pub fn allow(turns: u64, span: Span) -> Ran<()> {
        if turns <= limits::WORK {
            return Ok(());
        }
        Err(Diagnostic::error(span, "this takes too much work to evaluate")
            .label(format!("about {turns} turns, and the limit is {}", limits::WORK))
            .help("use less data, `scan` for running sums, or a `file` of results computed beforehand")
            .into())
    }
}
