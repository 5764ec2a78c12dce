//! Keeps a growing program from ever having all of an avoided set of features.

use std::collections::BTreeSet;

use crate::features::Features;

#[derive(Clone)]
pub struct Avoidance<'a> {
    avoided: &'a [BTreeSet<String>],
    present: Features,
}

impl<'a> Avoidance<'a> {
    pub fn new(avoided: &'a [BTreeSet<String>]) -> Self {
        Self { avoided, present: Features::new() }
    }

    /// Counts the features as present, unless they would complete a set. So a set loses whichever of its features comes
    /// last, and that differs from program to program.
    pub fn admit(&mut self, features: Features) -> bool {
        if features.is_subset(&self.present) {
            return true;
        }
        let has = |name: &String| self.present.contains(name.as_str()) || features.contains(name.as_str());
        let is_allowed = !self.avoided.iter().any(|set| !set.is_empty() && set.iter().all(has));
        if is_allowed {
            self.present.extend(features);
        }
        is_allowed
    }
}
