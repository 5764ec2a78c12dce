//! The interpreter: computes what a kernel leaves in its buffers, and refuses a kernel that has no one result.

mod arithmetic;
mod builtins;
mod item;
mod lockstep;
mod memory;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::BTreeMap;

use crate::tree::{Expression, Kernel, Statement, VariableId};
use item::Item;
use lockstep::{Items, Lockstep, MOST_WORK, first_items, members};
use memory::Memory;
pub use trace::{Seen, Trace};

/// The bits of each scalar.
pub type Value = Vec<u64>;

pub type Results = BTreeMap<VariableId, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Of a signed integer.
    Overflow,
    DivisionByZero,
    /// A real does not fit the integer type that it is converted to.
    OutOfRange,
    /// The driver chooses the result for these operands.
    Unspecified,
    /// The driver chooses how this is rounded.
    Inexact,
    /// A subnormal, an infinity or a NaN.
    SpecialReal,
    OutOfBounds,
    Uninitialised,
    /// A pointer is stored where it would outlive what it points at.
    Dangling,
    /// A cast would show padding or a pointer's bytes, or break the rules of aliasing.
    Representation,
    Race,
    /// Only part of a group reaches what all of it must.
    Divergence,
    TooLong,
    /// Well defined, but the generator was asked to do without it.
    Avoided,
}

/// A refusal, with the sites of the innermost expression and statement that it arose in.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub refusal: Refusal,
    pub expression: Option<usize>,
    pub statement: Option<usize>,
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, expression: None, statement: None }
    }
}

impl Fault {
    fn in_expression(self, expression: &Expression) -> Self {
        Self { expression: self.expression.or(Some(expression.site())), ..self }
    }

    fn in_statement(self, statement: &Statement) -> Self {
        Self { statement: self.statement.or(Some(statement.site())), ..self }
    }
}

/// The state of all work-items between two statements of a kernel's body. It is cheap to copy.
#[derive(Clone)]
pub struct Machine {
    memory: Memory,
    running: Items,
    work: usize,
}

impl Machine {
    pub fn new(kernel: &Kernel) -> Self {
        Self { memory: Memory::new(&kernel.launch), running: first_items(kernel.launch.items()), work: 0 }
    }

    /// The state after more statements of the body.
    pub fn after(&self, kernel: &Kernel, statements: &[Statement], trace: Option<&mut Trace>) -> Result<Self, Fault> {
        let Self { mut memory, running, mut work } = self.clone();
        memory.extend(&kernel.variables);
        let running = Lockstep::new(kernel, &mut memory, &mut work, trace).statements(statements, running)?;
        Ok(Self { memory, running, work })
    }

    /// The values that an expression has now, in the work-items where it has one.
    pub fn values(&self, kernel: &Kernel, expression: &Expression) -> Vec<Value> {
        let mut memory = self.memory.clone();
        memory.extend(&kernel.variables);
        let value = |number| Item { kernel, memory: &mut memory, trace: None, number }.value(expression).ok();
        members(self.running).filter_map(value).collect()
    }

    /// How many work-items have not returned.
    pub fn running(&self) -> usize {
        self.running.count_ones() as usize
    }

    /// Whether most of the work that a run may take is done.
    pub fn is_tired(&self) -> bool {
        self.work > MOST_WORK / 2
    }
}

pub fn results(kernel: &Kernel) -> Result<Results, Fault> {
    let memory = Machine::new(kernel).after(kernel, &kernel.body, None)?.memory;
    kernel.outputs().into_iter().map(|it| Ok((it, memory.contents(it, &kernel.variables[it].ty)?))).collect()
}

/// Of a kernel that is well defined.
pub fn trace(kernel: &Kernel) -> Trace {
    let mut trace = Trace::default();
    Machine::new(kernel).after(kernel, &kernel.body, Some(&mut trace)).expect("the kernel has run before");
    trace
}
