//! How a file's top-level keys reach its cases.

use std::collections::{HashMap, HashSet};

use clt_syntax::Diagnostic;
use clt_syntax::document::{Kind, Node, Pair};

use crate::fields::{Field, Fields};
use crate::keys::{ACTION_KEYS, COMPANIONS, LAUNCH_KEYS, Merge, PROGRAM_KEYS, is_step_key};
use crate::mentions::{defined_name, words};

pub struct Defaults {
    fields: Fields,
    reached: HashSet<&'static str>,
}

impl Defaults {
    pub fn new(fields: Fields) -> Self {
        Self { fields, reached: HashSet::new() }
    }

    /// A case's keys, with the defaults that it takes.
    pub fn apply(&mut self, own: &Fields) -> Fields {
        let mut merged = Vec::new();
        for default in &self.fields.0 {
            let (field, reached) = match own.field(default.key.name) {
                Some(own) => merge(default, own),
                None if self.applies(default.key.name, own) => (default.clone(), true),
                None => continue,
            };
            merged.push(field);
            if reached {
                self.reached.insert(default.key.name);
            }
        }
        merged.extend(own.0.iter().filter(|field| !self.fields.has(field.key.name)).cloned());
        Fields(merged)
    }

    /// Whether a case takes a default for a key that it does not have.
    fn applies(&self, key: &str, own: &Fields) -> bool {
        let takes_step = !own.has("steps") && !self.fields.has("steps");
        let will_have = |key: &&str| own.has(key) || self.fields.has(key) && self.applies(key, own);
        let is_alone = |(keys, needed): &(&[&str], &[&str])| keys.contains(&key) && !needed.iter().any(will_have);
        let has_matrix = own.has("matrix") || self.fields.has("matrix");
        key != "name"
            && !has_rival(key, own)
            && (takes_step || !is_step_key(key))
            && !COMPANIONS.iter().any(is_alone)
            && (has_matrix || key != "where")
    }

    /// The mistakes of the `written` defaults that no case took. A description also speaks of the file itself.
    pub fn unreached(&self, written: &Fields) -> impl Iterator<Item = Diagnostic> {
        let idle = |field: &&Field| field.value.is_some() && !self.reached.contains(field.key.name);
        written.0.iter().filter(idle).filter(|field| field.key.name != "description").map(|field| {
            let why = match field.key.name {
                "name" => "each case has a name of its own; describe the file with `description`",
                "where" => "it reaches only cases that have a matrix, and no `where` of their own",
                key if LAUNCH_KEYS.contains(&key) => {
                    "it reaches only cases that have `run`, no `steps`, and no value of their own"
                }
                "callback" => "it reaches only cases that have `call`, no `steps`, and no value of their own",
                "forbidden" => "it reaches only cases that have `tally`, no `steps`, and no value of their own",
                key if is_step_key(key) => {
                    "a step's key reaches only cases that have no `steps`, and no value of their own"
                }
                _ => "every case replaces it",
            };
            Diagnostic::error(field.span, format!("the top-level `{}` reaches no case", field.key.name))
                .note(why)
                .help("remove it, or move it to where it is needed")
        })
    }
}

/// Whether `own` has a key that excludes this one.
fn has_rival(key: &str, own: &Fields) -> bool {
    [&PROGRAM_KEYS[..], &ACTION_KEYS].iter().any(|group| group.contains(&key) && own.has_any(group))
}

/// Two layers of defaults as one. Which of them a case can use is left open.
pub fn overlay(lower: &Fields, upper: &Fields) -> Fields {
    let kept = lower.0.iter().filter_map(|default| match upper.field(default.key.name) {
        Some(own) => Some(merge(default, own).0),
        None => (!has_rival(default.key.name, upper)).then(|| default.clone()),
    });
    Fields(kept.chain(upper.0.iter().filter(|field| !lower.has(field.key.name)).cloned()).collect())
}

/// Also tells whether any of the default is left.
fn merge(default: &Field, own: &Field) -> (Field, bool) {
    let (Some(first), Some(second)) = (&default.value, &own.value) else { return (own.clone(), own.value.is_none()) };
    let (kind, reached) = match (own.key.merge, first.as_pairs(), second.as_pairs()) {
        (Merge::Add, ..) => {
            // Two libraries may import the same third one.
            let earlier: HashSet<_> = first.items().iter().map(|item| item.span).collect();
            let added = second.items().iter().filter(|item| !earlier.contains(&item.span));
            (Kind::List(first.items().iter().chain(added).cloned().collect()), true)
        }
        (Merge::ByName, Some(first), Some(second)) => {
            let pairs = merge_by_name(first, second, matches!(own.key.name, "functions" | "procedures"));
            let reached = pairs.len() > second.len();
            (Kind::Map(pairs.into()), reached)
        }
        _ => return (own.clone(), false),
    };
    (Field { value: Some(Node { span: second.span, kind }), ..own.clone() }, reached)
}

/// A replacement takes the default's place, so that later defaults can use it, and brings along the new names that it
/// uses itself. Other new names come last.
fn merge_by_name(defaults: &[Pair], own: &[Pair], has_parameters: bool) -> Vec<Pair> {
    let name = |Pair { key, .. }: &Pair| {
        let name = if has_parameters { defined_name(key.as_str()) } else { key.as_str() };
        name.split_whitespace().collect::<String>()
    };
    let places: HashMap<_, _> = defaults.iter().enumerate().map(|(place, pair)| (name(pair), place)).collect();
    // Of each word, the earliest place of what uses it.
    let mut needed: HashMap<&str, usize> = HashMap::new();
    let mut kept: Vec<_> = defaults.iter().map(Some).collect();
    let mut placed = Vec::new();
    for pair in own.iter().rev() {
        let replaced = places.get(&name(pair)).inspect(|place| kept[**place] = None);
        let place = replaced.or(needed.get(pair.key.as_str())).copied().unwrap_or(defaults.len());
        if place < defaults.len() {
            pair.value.each_text(&mut |text| {
                for word in words(text.as_str()) {
                    needed.entry(word).and_modify(|earliest| *earliest = place.min(*earliest)).or_insert(place);
                }
            });
        }
        placed.push((place, pair));
    }
    placed.reverse();
    placed.extend(kept.into_iter().enumerate().filter_map(|(place, pair)| Some((place, pair?))));
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, pair)| pair.clone()).collect()
}
