//! Names and their values.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::{Arc, Mutex};

use clt_driver::lock;
use clt_eval::Value;
use clt_syntax::Span;

/// What a value was computed from, so that a check which never looks at the device is noticed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// Where it read the data that the spec gave some memory.
    pub declared: Option<Span>,
    /// What memory holds now.
    pub result: bool,
    /// Anything else that a driver said.
    pub answer: bool,
    pub file: bool,
    /// `poison` or `_`, by which a spec accepts unwritten memory.
    pub pattern: bool,
}

impl Origin {
    pub const NONE: Self = Self { declared: None, result: false, answer: false, file: false, pattern: false };
    pub const ANSWER: Self = Self { answer: true, ..Self::NONE };
    pub const RESULT: Self = Self { result: true, ..Self::NONE };
    pub const FILE: Self = Self { file: true, ..Self::NONE };
    pub const PATTERN: Self = Self { pattern: true, ..Self::NONE };
}

impl BitOr for Origin {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            declared: self.declared.or(other.declared),
            result: self.result | other.result,
            answer: self.answer | other.answer,
            file: self.file | other.file,
            pattern: self.pattern | other.pattern,
        }
    }
}

/// What steps have bound, for one thread.
#[derive(Clone, Default)]
pub struct Scope {
    bindings: Vec<(Arc<str>, Value, Origin)>,
    /// Inside a turn of a loop: how many of them were bound before it.
    outer: Option<usize>,
}

impl Scope {
    fn find(&self, name: &str) -> Option<usize> {
        self.bindings.iter().position(|(bound, ..)| &**bound == name)
    }

    pub fn get(&self, name: &str) -> Option<(Value, Origin)> {
        self.find(name).map(|at| (self.bindings[at].1.clone(), self.bindings[at].2))
    }

    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.find(name).map(|at| self.bindings[at].2)
    }

    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.bindings.iter().map(|(name, ..)| name)
    }

    pub fn is_in_turn(&self) -> bool {
        self.outer.is_some()
    }

    /// Whether the name was bound before this turn, so that binding it again would be lost.
    pub fn is_outer(&self, name: &str) -> bool {
        self.find(name).zip(self.outer).is_some_and(|(at, outer)| at < outer)
    }

    /// A step that may not run leaves a name that was bound before with either value.
    pub fn bind(&mut self, name: &Arc<str>, value: Value, origin: Origin, is_certain: bool) {
        match self.find(name).map(|at| &mut self.bindings[at]) {
            Some((_, old, earlier)) if !is_certain => (*old, *earlier) = (Value::Unknown, *earlier | origin),
            Some((_, old, earlier)) => (*old, *earlier) = (value, origin),
            None => self.bindings.push((name.clone(), value, origin)),
        }
    }

    /// Starts a turn, in which this name hides any other.
    pub fn enter_turn(&mut self, name: &Arc<str>, item: Value, origin: Origin) {
        self.bindings.retain(|(bound, ..)| bound != name);
        self.outer = Some(self.bindings.len());
        self.bindings.push((name.clone(), item, origin));
    }

    /// The names that this copy of a scope has bound again or anew.
    pub fn bound_since(&self, original: &Self) -> Vec<Arc<str>> {
        let is_same = |(name, value, _): &&(Arc<str>, Value, Origin)| {
            original.get(name).is_some_and(|(old, _)| format!("{old:?}") == format!("{value:?}"))
        };
        self.bindings.iter().filter(|binding| !is_same(binding)).map(|(name, ..)| name.clone()).collect()
    }
}

/// The case's own names that are evaluated by now, for all threads.
#[derive(Default)]
pub struct Defined(Mutex<HashMap<Arc<str>, (Value, Origin)>>);

impl Defined {
    pub fn get(&self, name: &str) -> Option<(Value, Origin)> {
        lock(&self.0).get(name).cloned()
    }

    pub fn insert(&self, name: &Arc<str>, value: Value, origin: Origin) {
        lock(&self.0).insert(name.clone(), (value, origin));
    }
}

#[cfg(test)]
mod tests {
    use super::{Origin, Scope, Value};

    #[test]
    fn a_turn_tells_outer_names_from_its_own_and_an_uncertain_binding_is_unknown() {
        let mut outer = Scope::default();
        ["last", "n"].into_iter().for_each(|name| outer.bind(&name.into(), Value::Null, Origin::RESULT, true));
        let mut turn = outer.clone();
        turn.enter_turn(&"n".into(), Value::integer(1), Origin::NONE);
        assert_eq!(["last", "n", "other"].map(|name| turn.is_outer(name)), [true, false, false]);
        turn.bind(&"last".into(), Value::Null, Origin::NONE, false);
        assert!(matches!(turn.get("last"), Some((Value::Unknown, Origin { result: true, .. }))));
        assert_eq!(turn.bound_since(&outer), ["last".into(), "n".into()]);
    }
}
