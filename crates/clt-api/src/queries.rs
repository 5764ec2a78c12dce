//! The queries, by value and by member name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Query;

#[derive(Clone, Debug, Default)]
pub struct Queries {
    pub list: Vec<Query>,
    /// How many of them come before a suite's own.
    built_in: usize,
    /// By object, then by name.
    members: HashMap<Arc<str>, HashMap<Arc<str>, usize>>,
}

impl Queries {
    /// Of several names for one query, the oldest.
    pub fn by_value(&self, function: &str, value: u32) -> Option<&Query> {
        self.list.iter().find(|query| query.value == value && &*query.function == function)
    }

    pub fn by_constant(&self, constant: &str) -> impl Iterator<Item = &Query> {
        self.list.iter().filter(move |query| &*query.constant == constant)
    }

    /// The name may also keep its prefix where it need not.
    pub fn member(&self, object: &str, name: &str) -> Option<&Query> {
        self.members.get(object)?.get(name).map(|&index| &self.list[index])
    }

    /// Chooses its member name. `is_member` says whether its getter can do with the object alone.
    fn add(&mut self, mut query: Query, is_member: bool) {
        let long = long_name(&query);
        let short = without_prefix(&long, &query.object);
        let members = self.members.entry(query.object.clone()).or_default();
        query.member = if members.contains_key(short) { &long } else { short }.into();
        if is_member {
            for name in [query.member.clone(), long.into()] {
                members.entry(name).or_insert(self.list.len());
            }
        }
        self.list.push(query);
    }

    /// Gives a suite the last word on an extension's query: on its value, its member name, and its type, which may
    /// differ between the extension's versions.
    pub fn add_declared(&mut self, query: Query, is_member: bool) {
        let mut is_known = false;
        for old in self.list.iter_mut().filter(|old| old.function == query.function) {
            if old.constant == query.constant {
                (old.value, is_known) = (query.value, true);
            }
            if old.value == query.value && old.since.is_none() {
                old.answer = query.answer.clone();
            }
        }
        if is_known {
            return;
        }
        let long = long_name(&query);
        if let Some(members) = self.members.get_mut(&query.object).filter(|_| is_member) {
            for name in [without_prefix(&long, &query.object), &long] {
                if members.get(name).is_some_and(|&old| old < self.built_in && self.list[old].since.is_none()) {
                    members.remove(name);
                }
            }
        }
        self.add(query, is_member);
    }

    pub fn add_built_in(&mut self, query: Query, is_member: bool) {
        self.add(query, is_member);
        self.built_in = self.list.len();
    }
}

fn long_name(query: &Query) -> String {
    query.constant.strip_prefix("CL_").unwrap_or(&query.constant).to_lowercase()
}

/// Drops the object's own name, such as `command_buffer_` for `cl_command_buffer_khr`, or else one word.
fn without_prefix<'a>(name: &'a str, object: &str) -> &'a str {
    let stem = object.strip_prefix("cl_").unwrap_or(object);
    let own = [stem, stem.rsplit_once('_').map_or(stem, |(start, _)| start)]
        .into_iter()
        .find_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('_'));
    let short = own.or_else(|| name.split_once('_').map(|(_, rest)| rest));
    short.filter(|short| short.starts_with(|letter: char| letter.is_ascii_alphabetic())).unwrap_or(name)
}
