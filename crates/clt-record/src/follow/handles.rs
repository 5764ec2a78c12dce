//! Which object a handle or a pointer stands for at this point of the log.

use std::collections::{BTreeMap, HashMap};

use super::{Argument, Followed};
use crate::objects::{Id, Objects};

#[derive(Default)]
pub struct Handles {
    /// One stays after its last release, since a query may give it to the application again.
    by_word: HashMap<u64, Id>,
    /// The end and the object of each allocation, by its start.
    svm: BTreeMap<u64, (u64, Id)>,
}

impl Handles {
    pub fn insert(&mut self, handle: u64, id: Id) {
        if handle != 0 {
            self.by_word.insert(handle, id);
        }
    }

    pub fn forget(&mut self, handle: u64) {
        self.by_word.remove(&handle);
    }

    pub fn get(&self, handle: u64) -> Option<Id> {
        self.by_word.get(&handle).copied()
    }

    pub fn of_type(&self, handle: u64, handle_type: &str, objects: &Objects) -> Followed<Id> {
        let found = self.get(handle).filter(|id| objects[*id].handle_type == handle_type);
        found.ok_or_else(|| format!("it takes a {handle_type} that no recorded call has made"))
    }

    pub fn add_svm(&mut self, start: u64, size: u64, id: Id) {
        self.forget(start);
        self.svm.insert(start, (start.saturating_add(size), id));
    }

    pub fn free_svm(&mut self, start: u64) {
        self.svm.remove(&start);
    }

    pub fn has_svm(&self) -> bool {
        !self.svm.is_empty()
    }

    /// The allocation that a pointer leads into, and how far.
    pub fn in_svm(&self, pointer: u64) -> Option<(Id, u64)> {
        let (start, (end, id)) = self.svm.range(..=pointer).next_back()?;
        (pointer < *end).then_some((*id, pointer - start))
    }

    /// What a pointer into SVM or a handle stands for.
    pub fn memory(&self, word: u64) -> Option<Id> {
        self.in_svm(word).map(|(id, _)| id).or(self.get(word))
    }

    pub fn address<'a>(&self, pointer: u64) -> Followed<Argument<'a>> {
        match self.in_svm(pointer) {
            Some((id, offset)) => Ok(Argument::Address(id, offset)),
            None if pointer == 0 => Ok(Argument::null()),
            None => Err("it takes a pointer that is not from clSVMAlloc".to_owned()),
        }
    }
}
