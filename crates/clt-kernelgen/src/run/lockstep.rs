//! Control flow. All work-items go through the statements together, each statement with the set of those that reach it.
//!
//! That is one of the orders that a driver may choose. Memory refuses every race, so all orders give the same.

use std::collections::BTreeMap;
use std::mem::take;

use super::item::Item;
use super::memory::Memory;
use super::{Fault, Refusal, Trace, Value};
use crate::tree::{Action, Expression, Kernel, Loop, Statement, Type};

/// A bit for each work-item.
pub type Items = u128;

const MOST_TRIPS: usize = 140;
/// For a whole run, in nodes times work-items.
pub const MOST_WORK: usize = 400_000;

pub fn members(items: Items) -> impl Iterator<Item = usize> {
    (0..(Items::BITS - items.leading_zeros()) as usize).filter(move |item| items >> item & 1 == 1)
}

pub fn first_items(count: usize) -> Items {
    Items::MAX >> (Items::BITS as usize - count)
}

/// Where the work-items that have jumped are waiting, in one call of a function.
#[derive(Default)]
struct Frame {
    broken: Items,
    continued: Items,
    at_labels: BTreeMap<usize, Items>,
    returned: BTreeMap<usize, Value>,
    returns: Option<Type>,
}

pub struct Lockstep<'a> {
    kernel: &'a Kernel,
    memory: &'a mut Memory,
    trace: Option<&'a mut Trace>,
    work: &'a mut usize,
    depth: usize,
    frame: Frame,
}

impl<'a> Lockstep<'a> {
    pub fn new(kernel: &'a Kernel, memory: &'a mut Memory, work: &'a mut usize, trace: Option<&'a mut Trace>) -> Self {
        Self { kernel, memory, trace, work, depth: 0, frame: Frame::default() }
    }

    /// Gives the work-items that come out at the end.
    pub fn statements(&mut self, statements: &[Statement], items: Items) -> Result<Items, Fault> {
        statements.iter().try_fold(items, |items, statement| {
            self.statement(statement, items).map_err(|fault| fault.in_statement(statement))
        })
    }

    fn block(&mut self, block: &[Statement], items: Items) -> Result<Items, Fault> {
        if items == 0 && self.frame.at_labels.is_empty() {
            return Ok(0);
        }
        self.depth += 1;
        let items = self.statements(block, items)?;
        self.depth -= 1;
        block.iter().filter_map(|statement| statement.declares).for_each(|variable| self.memory.end_life(variable));
        Ok(items)
    }

    fn item(&mut self, number: usize) -> Item<'_> {
        Item { kernel: self.kernel, memory: self.memory, trace: self.trace.as_deref_mut(), number }
    }

    fn each(&mut self, items: Items, mut act: impl FnMut(&mut Item) -> Result<(), Fault>) -> Result<Items, Fault> {
        members(items).try_for_each(|number| act(&mut self.item(number))).map(|()| items)
    }

    fn those(&mut self, items: Items, condition: &Expression) -> Result<Items, Fault> {
        members(items).try_fold(0, |all, item| Ok(all | Items::from(self.item(item).holds(condition)?) << item))
    }

    fn charge(&mut self, statement: &Statement, items: Items) -> Result<(), Refusal> {
        *self.work +=
            items.count_ones() as usize * (1 + statement.operands.iter().map(Expression::nodes).sum::<usize>());
        if *self.work > MOST_WORK { Err(Refusal::TooLong) } else { Ok(()) }
    }

    fn statement(&mut self, statement: &Statement, items: Items) -> Result<Items, Fault> {
        self.charge(statement, items)?;
        if let Some(trace) = self.trace.as_deref_mut().filter(|_| items != 0) {
            trace.note_reached(statement);
        }
        if let Some(variable) = statement.declares {
            self.memory.begin_life(variable, self.depth);
        }
        let (kernel, operands, blocks) = (self.kernel, &statement.operands[..], &statement.blocks);
        let give = |item: &mut Item, value: &[u64]| statement.declares.map_or(Ok(()), |it| item.initialise(it, value));
        match &statement.action {
            Action::Declare | Action::SubGroupIdentity(_) => {
                if statement.action != Action::Declare {
                    self.whole_groups(items)?;
                }
                let ty = &kernel.variables[statement.declares.expect("it declares a variable")].ty;
                self.each(items, |item| item.value_as(&operands[0], ty).and_then(|value| give(item, &value)))
            }
            Action::Assign(operator) => self.each(items, |item| item.assign(&operands[0], *operator, &operands[1])),
            Action::Store => self.each(items, |item| item.store_lanes(&operands[0], &operands[1], &operands[2])),
            Action::Atomic(name) => self.each(items, |item| {
                item.atomic(name, operands, statement.declares.is_some()).and_then(|old| give(item, &old))
            }),
            Action::SubGroupTotal(name) => self.sub_group_total(name, operands, items),
            Action::Barrier(fence) => {
                self.whole_groups(items)?.into_iter().for_each(|group| self.memory.pass_barrier(group, *fence));
                Ok(items)
            }
            Action::If => {
                let chosen = self.those(items, &operands[0])?;
                Ok(self.block(&blocks[0], chosen)? | self.block(&blocks[1], items & !chosen)?)
            }
            Action::Loop(form) => self.repeat(statement, *form, items),
            Action::Switch(labels) => self.switch(statement, labels, items),
            Action::Call(function) => {
                let returned = self.call(*function, operands, items)?;
                self.each(items, |item| match returned.get(&item.number) {
                    Some(value) => give(item, value),
                    None if statement.declares.is_some() => Err(Refusal::Uninitialised.into()),
                    None => Ok(()),
                })
            }
            Action::Label(label) => Ok(items | self.frame.at_labels.remove(label).unwrap_or(0)),
            Action::Goto(_) | Action::Break | Action::Continue | Action::Return => {
                self.jump(statement, items).map(|()| 0)
            }
        }
    }

    fn jump(&mut self, statement: &Statement, items: Items) -> Result<(), Fault> {
        match (&statement.action, self.frame.returns.clone()) {
            (Action::Break, _) => self.frame.broken |= items,
            (Action::Continue, _) => self.frame.continued |= items,
            (Action::Goto(label), _) => *self.frame.at_labels.entry(*label).or_default() |= items,
            (_, Some(ty)) => {
                for item in members(items) {
                    let value = self.item(item).value_as(&statement.operands[0], &ty)?;
                    self.frame.returned.insert(item, value);
                }
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// The groups of these work-items, none of which may be there in part.
    fn whole_groups(&self, items: Items) -> Result<Vec<usize>, Refusal> {
        let size = self.kernel.launch.items_in_group();
        let present = |group: usize| items >> (group * size) & first_items(size);
        let groups = (0..self.kernel.launch.groups()).filter(|&group| present(group) != 0);
        groups
            .map(|group| if present(group) == first_items(size) { Ok(group) } else { Err(Refusal::Divergence) })
            .collect()
    }

    fn sub_group_total(&mut self, name: &str, operands: &[Expression], items: Items) -> Result<Items, Fault> {
        self.whole_groups(items)?;
        let (size, mut first) = (self.kernel.launch.items_in_group(), None);
        self.each(items, |item| {
            let place = Some(item.pointer(&operands[0])?);
            if item.number % size == 0 {
                first = place;
            } else if first != place {
                return Err(Refusal::Divergence.into());
            }
            item.atomic(name, operands, false).map(drop)
        })
    }

    fn repeat(&mut self, statement: &Statement, form: Loop, mut items: Items) -> Result<Items, Fault> {
        let catches_jumps = !matches!(form, Loop::Goto(_));
        let outer = catches_jumps.then(|| (take(&mut self.frame.broken), take(&mut self.frame.continued)));
        let mut finished = 0;
        for trip in 0.. {
            if form == Loop::For || trip > 0 {
                self.charge(statement, items)?;
                let staying = self.those(items, &statement.operands[0])?;
                finished |= items & !staying;
                items = staying;
            }
            if items == 0 {
                break;
            } else if trip == MOST_TRIPS {
                return Err(Refusal::TooLong.into());
            }
            items = self.block(&statement.blocks[0], items)?;
            if catches_jumps {
                items |= take(&mut self.frame.continued);
            }
            items = self.block(&statement.blocks[1], items)?;
        }
        if let Some(outer) = outer {
            finished |= self.frame.broken;
            (self.frame.broken, self.frame.continued) = outer;
        }
        Ok(finished)
    }

    fn switch(&mut self, statement: &Statement, labels: &[Option<i128>], items: Items) -> Result<Items, Fault> {
        // The last entry is for those that match nothing.
        let mut entering = vec![0; labels.len() + 1];
        for item in members(items) {
            let selector = self.item(item).whole(&statement.operands[0])?;
            let find = |wanted| labels.iter().position(|&label| label == wanted);
            entering[find(Some(selector)).or(find(None)).unwrap_or(labels.len())] |= 1 << item;
        }
        let outer = take(&mut self.frame.broken);
        let mut arms = statement.blocks.iter().zip(&entering);
        let last = arms.try_fold(0, |falling, (block, entering)| self.block(block, falling | entering))?;
        Ok(last | entering[labels.len()] | std::mem::replace(&mut self.frame.broken, outer))
    }

    fn call(
        &mut self,
        function: usize,
        arguments: &[Expression],
        items: Items,
    ) -> Result<BTreeMap<usize, Value>, Fault> {
        let function = &self.kernel.functions[function];
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            self.memory.begin_life(parameter, self.depth + 1);
            self.each(items, |item| item.value(argument).and_then(|value| item.initialise(parameter, &value)))?;
        }
        let outer = std::mem::replace(&mut self.frame, Frame { returns: function.returns.clone(), ..Frame::default() });
        self.block(&function.body, items)?;
        Ok(std::mem::replace(&mut self.frame, outer).returned)
    }
}
