//! Statements. All have one shape, so that one walk serves every kind.

use super::{Expression, Form, Operator, Space, VariableId};

pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub action: Action,
    pub operands: Vec<Expression>,
    pub blocks: Vec<Block>,
    /// The variable that it declares, and gives its result to.
    pub declares: Option<VariableId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Takes the initial value.
    Declare,
    /// Takes the place and the value.
    Assign(Option<Operator>),
    /// `vstoreN(value, offset, pointer)`.
    Store,
    /// Takes the condition, and two blocks.
    If,
    /// Takes the condition, the body, and a block of assignments that end each trip.
    Loop(Loop),
    /// Takes the selector, and a block for each label. `None` is `default`.
    Switch(Vec<Option<i128>>),
    Break,
    Continue,
    /// Only forwards and never into a loop, since drivers may refuse irreducible control flow.
    Goto(usize),
    Label(usize),
    Return,
    Call(usize),
    /// With a fence for this space.
    Barrier(Space),
    /// Takes the pointer and the function's other arguments.
    Atomic(&'static str),
    /// Takes a pointer and a value. One work-item of each sub-group applies this atomic function to their reduction.
    SubGroupTotal(&'static str),
    /// Gives its operand back, by way of sub-group functions that cancel out however the driver forms sub-groups. The
    /// text has `$` for the operand.
    SubGroupIdentity(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loop {
    /// Written with `while` if nothing ends its trips.
    For,
    Do,
    /// Like `Do`, but made of this label and a `goto`, so `break` and `continue` do not see it.
    Goto(usize),
}

impl Statement {
    pub fn new(action: Action, operands: impl Into<Vec<Expression>>) -> Self {
        Self { action, operands: operands.into(), blocks: Vec::new(), declares: None }
    }

    pub fn declare(variable: VariableId, value: Expression) -> Self {
        Self::new(Action::Declare, [value]).declaring(variable)
    }

    pub fn assign(place: Expression, value: Expression) -> Self {
        Self::new(Action::Assign(None), [place, value])
    }

    pub fn when(condition: Expression, then: Block) -> Self {
        Self::new(Action::If, [condition]).around([then, Block::new()])
    }

    pub fn around(self, blocks: impl Into<Vec<Block>>) -> Self {
        Self { blocks: blocks.into(), ..self }
    }

    pub fn declaring(self, variable: VariableId) -> Self {
        Self { declares: Some(variable), ..self }
    }

    /// The variable that it changes, unless there is none or a pointer hides it.
    pub fn target(&self) -> Option<VariableId> {
        let pointed_at = |pointer: &Expression| pointer.root().filter(|_| pointer.form == Form::Address);
        match self.action {
            Action::Assign(_) => self.operands[0].root(),
            Action::Atomic(_) | Action::SubGroupTotal(_) => pointed_at(&self.operands[0]),
            Action::Store => pointed_at(&self.operands[2]),
            _ => None,
        }
    }

    /// Tells this node from equal ones, for as long as its tree is not changed.
    pub fn site(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Visits itself, and then the statements inside it.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.blocks.iter().flatten().for_each(|inner| inner.each(visit));
    }

    /// Visits the statements inside it, and then itself.
    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.blocks.iter_mut().flatten().for_each(|inner| inner.each_mut(visit));
        visit(self);
    }

    /// Visits every node of its own operands.
    pub fn each_expression<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        self.operands.iter().for_each(|operand| operand.each(visit));
    }

    pub fn nodes(&self) -> usize {
        let inner = self.blocks.iter().flatten().map(Self::nodes);
        1 + self.operands.iter().map(Expression::nodes).chain(inner).sum::<usize>()
    }
}

/// Visits the blocks inside a block, and then the block.
pub fn each_block(block: &mut Block, visit: &mut impl FnMut(&mut Block)) {
    block.iter_mut().flat_map(|statement| &mut statement.blocks).for_each(|inner| each_block(inner, visit));
    visit(block);
}
