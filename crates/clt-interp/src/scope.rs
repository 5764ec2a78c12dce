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

#[derive(Clone)]
pub struct Bound {
    name: Arc<str>,
    value: Value,
    origin: Origin,
    /// From before this turn, so that binding it again would be lost.
    is_outer: bool,
}

/// What steps have bound, for one thread.
#[derive(Clone, Default)]
pub struct Scope {
    bindings: Vec<Bound>,
    is_in_turn: bool,
}

impl Scope {
    fn find(&self, name: &str) -> Option<&Bound> {
        self.bindings.iter().find(|bound| &*bound.name == name)
    }

    pub fn get(&self, name: &str) -> Option<(Value, Origin)> {
        self.find(name).map(|bound| (bound.value.clone(), bound.origin))
    }

    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.find(name).map(|bound| bound.origin)
    }

    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.bindings.iter().map(|bound| &bound.name)
    }

    pub fn is_in_turn(&self) -> bool {
        self.is_in_turn
    }

    pub fn is_outer(&self, name: &str) -> bool {
        self.find(name).is_some_and(|bound| bound.is_outer)
    }

    /// A step that may not run leaves a name that was bound before with either value.
    pub fn bind(&mut self, name: &Arc<str>, value: Value, origin: Origin, is_certain: bool) {
        match self.bindings.iter_mut().find(|bound| bound.name == *name) {
            Some(old) if !is_certain => (old.value, old.origin) = (Value::Unknown, old.origin | origin),
            Some(old) => (old.value, old.origin) = (value, origin),
            None => self.bindings.push(Bound { name: name.clone(), value, origin, is_outer: false }),
        }
    }

    /// Binds a name as this turn's own, and gives the binding that it hides.
    pub fn hide(&mut self, name: &Arc<str>, value: Value, origin: Origin) -> Option<Bound> {
        let hidden = self.bindings.extract_if(.., |bound| bound.name == *name).next();
        self.bind(name, value, origin, true);
        hidden
    }

    /// Undoes [`Self::hide`].
    pub fn reveal(&mut self, name: &str, hidden: Option<Bound>) {
        self.bindings.retain(|bound| &*bound.name != name);
        self.bindings.extend(hidden);
    }

    pub fn enter_turn(&mut self) {
        self.is_in_turn = true;
        self.bindings.iter_mut().for_each(|bound| bound.is_outer = true);
    }

    /// The names that this copy of a scope has bound again or anew.
    pub fn bound_since(&self, original: &Self) -> Vec<Arc<str>> {
        let is_same = |new: &&Bound| {
            original.find(&new.name).is_some_and(|old| format!("{:?}", old.value) == format!("{:?}", new.value))
        };
        self.bindings.iter().filter(|bound| !is_same(bound)).map(|bound| bound.name.clone()).collect()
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
        turn.enter_turn();
        turn.hide(&"n".into(), Value::integer(1), Origin::NONE);
        assert_eq!(["last", "n", "other"].map(|name| turn.is_outer(name)), [true, false, false]);
        turn.bind(&"last".into(), Value::Null, Origin::NONE, false);
        assert!(matches!(turn.get("last"), Some((Value::Unknown, Origin { result: true, .. }))));
        assert_eq!(turn.bound_since(&outer), ["last".into(), "n".into()]);
    }
}
