//! Simpler sequences.
//!
//! No candidate has more features than its origin. One with as many has fewer actions or a smaller knob, so reduction
//! ends. It also drives the sequences that show one fault towards the same features.

use std::iter::successors;
use std::sync::Arc;

use crate::Sequence;
use crate::action::{Action, Id, Knob, Numbered, QUEUE};
use crate::actions::{buffers, events, transfers};
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edit {
    Removal,
    Replacement,
    Knob,
}

/// They start with the edit that made `origin`, since those before it have just been tried in vain.
pub fn candidates(origin: &Sequence) -> impl Iterator<Item = Sequence> + '_ {
    let actions = &origin.actions[..];
    let each = move |edit: fn(&[Numbered], usize) -> Vec<Vec<Numbered>>| {
        (0..actions.len()).flat_map(move |at| edit(actions, at))
    };
    let edits = move || {
        (cut(actions).chain(each(bypassed)).map(|it| (Edit::Removal, it)))
            .chain(each(replaced).map(|it| (Edit::Replacement, it)))
            .chain(each(turned).map(|it| (Edit::Knob, it)))
            .enumerate()
    };
    let features = origin.script.features().len();
    edits().skip(origin.edit).chain(edits().take(origin.edit)).filter_map(move |(number, (edit, edited))| {
        let candidate = Sequence { edit: number, ..Sequence::play(edited, origin.is_unoptimised) };
        let own = candidate.script.features().len();
        let is_simpler = match edit {
            Edit::Removal => own <= features,
            Edit::Replacement => own < features,
            Edit::Knob => own <= features && candidate.actions.len() == actions.len(),
        };
        (is_simpler && !candidate.actions.is_empty()).then_some(candidate)
    })
}

/// Without a half, a quarter and so on, from the end. What needs the lost actions goes with them.
fn cut(actions: &[Numbered]) -> impl Iterator<Item = Vec<Numbered>> {
    let lengths =
        successors(Some(actions.len().div_ceil(2).max(1)), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.flat_map(move |length| {
        let without = move |start: usize| [&actions[..start], &actions[(start + length).min(actions.len())..]].concat();
        (0..actions.len()).step_by(length).rev().map(without)
    })
}

fn objects(action: &mut dyn Action) -> Vec<&mut Id> {
    let of_knob = |knob| match knob {
        Knob::Object(id) => vec![id],
        Knob::Objects(ids) => ids.iter_mut().collect(),
        Knob::Number(_) | Knob::Flag(_) => Vec::new(),
    };
    action.knobs().into_iter().flat_map(of_knob).collect()
}

/// Without one action, whose users get what it was made from, or the given queue.
fn bypassed(actions: &[Numbered], at: usize) -> Vec<Vec<Numbered>> {
    let (gone, action) = &actions[at];
    let is_used = actions.iter().any(|(_, other)| objects(&mut *other.duplicate()).iter().any(|id| **id == *gone));
    let mut heirs = Vec::from_iter(objects(&mut *action.duplicate()).into_iter().map(|id| *id));
    heirs.extend(heirs.is_empty().then_some(QUEUE));
    let bypass = |heir: Id| {
        let rename = |(id, other): &Numbered| {
            let mut other = other.duplicate();
            objects(&mut *other).into_iter().filter(|id| **id == *gone).for_each(|id| *id = heir);
            (*id, Arc::from(other))
        };
        actions.iter().filter(|(id, _)| id != gone).map(rename).collect()
    };
    heirs.into_iter().filter(|_| is_used).map(bypass).collect()
}

/// With a plain buffer for the memory that an action makes, a plain command, or a plain read of a memory that it uses.
fn replaced(actions: &[Numbered], at: usize) -> Vec<Vec<Numbered>> {
    let mut world = World::new(false);
    actions[..=at].iter().for_each(|(id, action)| action.play(*id, &mut world).expect("the sequence has been played"));
    let (id, action) = &actions[at];
    let mut used = Vec::from_iter(objects(&mut *action.duplicate()).into_iter().filter_map(|id| world.memory(*id)));
    used.extend(used.clone().iter().filter_map(|memory| world.memory(memory.parent?)));
    let reads = used.iter().flat_map(|memory| transfers::read_all(memory, &world));
    let plain = world.memory(*id).and_then(|memory| buffers::plain(memory.size));
    plain.into_iter().chain(events::stand_in(*id, &world)).chain(reads).map(|new| with(actions, at, new)).collect()
}

/// With one knob of an action turned down.
fn turned(actions: &[Numbered], at: usize) -> Vec<Vec<Numbered>> {
    let mut all = Vec::new();
    for knob in 0..actions[at].1.duplicate().knobs().len() {
        for choice in 0.. {
            let mut action = actions[at].1.duplicate();
            if turn(action.knobs().swap_remove(knob), choice).is_none() {
                break;
            }
            all.push(with(actions, at, action));
        }
    }
    all
}

/// `None` if it has fewer choices.
fn turn(knob: Knob, choice: usize) -> Option<()> {
    match knob {
        Knob::Number(number) => *number = *lower(*number).get(choice)?,
        Knob::Flag(flag) if *flag && choice == 0 => *flag = false,
        Knob::Objects(ids) if choice < ids.len() => drop(ids.remove(choice)),
        _ => return None,
    }
    Some(())
}

/// Few, since each costs a run: the smallest, a round number below it, and its neighbour while that is small.
fn lower(number: u64) -> Vec<u64> {
    let half = number.next_power_of_two() / 2;
    let near = if number <= 8 { number.saturating_sub(1) } else { 0 };
    let mut lower = vec![0, 1, 4, 16, 512, half / 16, half / 2, half, half / 2 + number % 4, near];
    lower.retain(|&it| it < number);
    lower.sort_unstable();
    lower.dedup();
    lower
}

fn with(actions: &[Numbered], at: usize, new: Box<dyn Action>) -> Vec<Numbered> {
    let mut actions = actions.to_vec();
    actions[at].1 = new.into();
    actions
}
