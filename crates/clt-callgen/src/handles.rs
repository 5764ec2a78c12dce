//! The objects that the host holds: their names, their references, and what their queries must answer.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::action::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Context,
    Queue,
    Memory,
    Svm,
    Sampler,
    Program,
    Kernel,
    Event,
}

impl Class {
    /// The functions that retain and release it.
    pub fn counters(self) -> Option<[&'static str; 2]> {
        Some(match self {
            Self::Context => ["clRetainContext", "clReleaseContext"],
            Self::Queue => ["clRetainCommandQueue", "clReleaseCommandQueue"],
            Self::Memory => ["clRetainMemObject", "clReleaseMemObject"],
            Self::Sampler => ["clRetainSampler", "clReleaseSampler"],
            Self::Program => ["clRetainProgram", "clReleaseProgram"],
            Self::Kernel => ["clRetainKernel", "clReleaseKernel"],
            Self::Event => ["clRetainEvent", "clReleaseEvent"],
            Self::Svm => return None,
        })
    }
}

/// A condition about one query, in which `$` stands for the object.
#[derive(Clone)]
pub struct Fact {
    pub query: &'static str,
    condition: String,
}

impl Fact {
    pub fn new(query: &'static str, condition: impl Into<String>) -> Self {
        Self { query, condition: condition.into() }
    }

    pub fn equal(query: &'static str, value: impl Display) -> Self {
        Self::new(query, format!("$.{query} == {value}"))
    }

    pub fn has_flags(query: &'static str, flags: &str) -> Self {
        Self::new(query, format!("($.{query} & ({flags})) == ({flags})"))
    }

    pub fn about(&self, name: &str) -> String {
        self.condition.replace('$', name)
    }
}

#[derive(Clone)]
pub struct Handle {
    pub name: String,
    pub class: Class,
    pub references: u64,
    /// Those that hold for all of its life.
    pub facts: Vec<Fact>,
}

#[derive(Clone, Default)]
pub struct Handles(BTreeMap<Id, Handle>);

impl Handles {
    pub fn add(&mut self, id: Id, class: Class, name: &str, facts: Vec<Fact>) {
        self.0.insert(id, Handle { name: name.into(), class, references: 1, facts });
    }

    /// `None` unless the host holds a reference.
    pub fn get(&self, id: Id) -> Option<&Handle> {
        self.0.get(&id).filter(|handle| handle.references > 0)
    }

    pub fn name(&self, id: Id, class: Class) -> Option<String> {
        self.get(id).filter(|handle| handle.class == class).map(|handle| handle.name.clone())
    }

    pub fn is_released(&self, id: Id) -> bool {
        self.0.get(&id).is_some_and(|handle| handle.references == 0)
    }

    pub fn live(&self) -> impl Iterator<Item = Id> {
        self.0.keys().copied().filter(|&id| !self.is_released(id))
    }

    pub fn of(&self, class: Class) -> impl Iterator<Item = Id> {
        self.live().filter(move |id| self.0[id].class == class)
    }

    /// Gives the references that are left.
    pub fn count(&mut self, id: Id, change: i64) -> Option<u64> {
        let handle = self.0.get_mut(&id).filter(|handle| handle.references > 0)?;
        handle.references = handle.references.checked_add_signed(change)?;
        Some(handle.references)
    }
}
