//! What a run showed of each node, for reduction.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Value;
use crate::tree::{Expression, Statement, VariableId};

/// The first value that something had in each work-item where it had one, by `Id::Item`.
pub type Seen = BTreeMap<usize, Value>;

#[derive(Default)]
pub struct Trace {
    by_site: HashMap<usize, Seen>,
    by_variable: HashMap<VariableId, Seen>,
    reached: HashSet<usize>,
}

impl Trace {
    pub(super) fn note_value(&mut self, expression: &Expression, item: usize, value: &[u64]) {
        self.by_site.entry(expression.site()).or_default().entry(item).or_insert_with(|| value.to_vec());
    }

    pub(super) fn note_initial(&mut self, variable: VariableId, item: usize, value: &[u64]) {
        self.by_variable.entry(variable).or_default().entry(item).or_insert_with(|| value.to_vec());
    }

    pub(super) fn note_reached(&mut self, statement: &Statement) {
        self.reached.insert(statement.site());
    }

    /// `None` if it was never evaluated, or only names a place.
    pub fn values(&self, expression: &Expression) -> Option<&Seen> {
        self.by_site.get(&expression.site())
    }

    pub fn initial_values(&self, variable: VariableId) -> Option<&Seen> {
        self.by_variable.get(&variable)
    }

    pub fn has_reached(&self, statement: &Statement) -> bool {
        self.reached.contains(&statement.site())
    }
}
