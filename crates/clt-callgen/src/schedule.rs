//! Queues, commands and user events: what must happen before what, and what the host knows to be over.

use std::collections::{BTreeMap, BTreeSet};

use crate::action::Id;
use crate::memory::Touch;

#[derive(Clone, Copy, Default)]
pub struct Queue {
    pub is_out_of_order: bool,
    pub is_profiled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    Enqueued,
    Flushed,
    /// A blocking call has delivered its data, though its event may lag behind.
    Delivered,
    Complete,
    /// Only a user event for which nothing waits.
    Failed,
}

/// A command, or a user event, which has no queue.
#[derive(Clone, Default)]
pub struct Command {
    pub queue: Option<Id>,
    /// The step that enqueues it.
    pub step: usize,
    pub type_name: &'static str,
    pub touches: Vec<Touch>,
    pub is_barrier: bool,
    pub state: State,
    /// All that OpenCL makes it wait for, directly or not.
    pub after: BTreeSet<Id>,
    /// With what a driver may add: it is free to keep any queue in order, and to serialise the uses of a store.
    pub maybe_after: BTreeSet<Id>,
}

impl Command {
    pub fn is_pending(&self) -> bool {
        self.state < State::Delivered
    }

    fn meets(&self, other: &Self, how: impl Fn(&Touch, &Touch) -> bool) -> bool {
        self.touches.iter().any(|own| other.touches.iter().any(|touch| how(own, touch)))
    }
}

/// Ids grow with time, so the commands are in the order of their calls.
#[derive(Clone, Default)]
pub struct Schedule {
    queues: BTreeMap<Id, Queue>,
    commands: BTreeMap<Id, Command>,
}

impl Schedule {
    pub fn add_queue(&mut self, id: Id, queue: Queue) {
        self.queues.insert(id, queue);
    }

    pub fn queue(&self, id: Id) -> Queue {
        self.queues[&id]
    }

    pub fn get(&self, id: Id) -> Option<&Command> {
        self.commands.get(&id)
    }

    pub fn find(&self, is_wanted: impl Fn(&Command) -> bool) -> Vec<Id> {
        self.commands.iter().filter(|(_, command)| is_wanted(command)).map(|(&id, _)| id).collect()
    }

    /// The user events that are not set yet.
    pub fn gates(&self) -> Vec<Id> {
        self.find(|command| command.queue.is_none() && command.is_pending())
    }

    /// Whether the host might wait for it for ever.
    pub fn may_be_held(&self, id: Id) -> bool {
        self.gates().iter().any(|gate| *gate == id || self.commands[&id].maybe_after.contains(gate))
    }

    pub fn is_held(&self, id: Id) -> bool {
        self.gates().iter().any(|gate| self.commands[&id].after.contains(gate))
    }

    pub fn holds_any(&self) -> bool {
        self.commands.keys().any(|&id| self.is_held(id))
    }

    /// Adds a command. Gives what it must wait for besides `waits`, so that it races with nothing.
    ///
    /// `follows_all` is for a marker or a barrier that has no list.
    pub fn add(&mut self, id: Id, mut new: Command, waits: &[Id], follows_all: bool) -> Vec<Id> {
        let is_in_order = follows_all || new.queue.is_some_and(|queue| !self.queues[&queue].is_out_of_order);
        let is_sibling = |old: &Command, queue: Option<Id>| queue.is_some() && old.queue == queue;
        let ordered = self.find(|old| is_sibling(old, new.queue) && (is_in_order || old.is_barrier));
        for &earlier in ordered.iter().chain(waits) {
            new.after.extend(self.commands[&earlier].after.iter().chain([&earlier]));
        }
        let mut needed = Vec::new();
        for (&earlier, old) in self.commands.iter().rev() {
            if old.is_pending() && !new.after.contains(&earlier) && old.meets(&new, Touch::conflicts) {
                new.after.extend(old.after.iter().chain([&earlier]));
                needed.insert(0, earlier);
            }
        }
        for (earlier, old) in &self.commands {
            let shares_store = old.meets(&new, |one, other| one.store == other.store);
            if new.after.contains(earlier) || is_sibling(old, new.queue) || shares_store {
                new.maybe_after.extend(old.maybe_after.iter().chain([earlier]));
            }
        }
        self.commands.insert(id, new);
        needed
    }

    pub fn flush(&mut self, queue: Id) {
        for command in self.commands.values_mut().filter(|command| command.queue == Some(queue)) {
            command.state = command.state.max(State::Flushed);
        }
    }

    /// The host has learnt that a command has come so far, and so that all before it are complete.
    pub fn reach(&mut self, id: Id, state: State) {
        let earlier = self.commands[&id].after.clone();
        for (&own, command) in &mut self.commands {
            let known = if earlier.contains(&own) { State::Complete } else { State::Enqueued };
            command.state = command.state.max(if own == id { state } else { known });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Command, Queue, Schedule, State, Touch};

    const NOTHING: [u64; 0] = [];
    const IN_ORDER: u64 = 1;
    const OUT_OF_ORDER: u64 = 2;

    fn schedule() -> Schedule {
        let mut schedule = Schedule::default();
        schedule.add_queue(IN_ORDER, Queue::default());
        schedule.add_queue(OUT_OF_ORDER, Queue { is_out_of_order: true, is_profiled: false });
        schedule
    }

    fn using(queue: u64, store: u64, writes: bool) -> Command {
        Command { queue: Some(queue), touches: vec![Touch { store, range: 0..8, writes }], ..Command::default() }
    }

    #[test]
    fn a_command_waits_for_just_the_conflicts_that_nothing_else_orders() {
        let mut schedule = schedule();
        assert_eq!(schedule.add(10, using(IN_ORDER, 7, true), &[], false), NOTHING);
        assert_eq!(schedule.add(11, using(IN_ORDER, 7, true), &[], false), NOTHING);
        assert_eq!(schedule.add(12, using(OUT_OF_ORDER, 7, false), &[], false), [11]);
        assert_eq!(schedule.add(13, using(OUT_OF_ORDER, 7, false), &[], false), [11]);
        assert_eq!(schedule.add(14, using(OUT_OF_ORDER, 7, true), &[], false), [12, 13]);
        schedule.add(15, Command { queue: Some(OUT_OF_ORDER), is_barrier: true, ..Command::default() }, &[], true);
        assert_eq!(schedule.add(16, using(OUT_OF_ORDER, 7, true), &[], false), NOTHING);
        schedule.reach(16, State::Complete);
        assert_eq!(schedule.add(17, using(IN_ORDER, 7, true), &[], false), NOTHING);
    }

    #[test]
    fn an_out_of_order_queue_may_hold_back_what_it_need_not() {
        let mut schedule = schedule();
        schedule.add(10, Command::default(), &[], false);
        schedule.add(11, using(OUT_OF_ORDER, 7, true), &[10], false);
        schedule.add(12, using(OUT_OF_ORDER, 8, true), &[], false);
        schedule.add(13, using(IN_ORDER, 9, true), &[], false);
        let held = |schedule: &Schedule| [11, 12, 13].map(|id| (schedule.is_held(id), schedule.may_be_held(id)));
        assert_eq!(held(&schedule), [(true, true), (false, true), (false, false)]);
        schedule.reach(10, State::Complete);
        assert_eq!(held(&schedule), [(false, false); 3]);
    }
}
