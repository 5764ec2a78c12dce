//! The rules of scope that an edit can break, even in code that never runs.

use super::{Action, Block, Form, Function, Home, Kernel, Loop, Statement, VariableId};

pub fn hold(kernel: &Kernel) -> bool {
    let holds = |body: &Block, parameters: &[VariableId], is_kernel, returns_value| {
        let mut scopes = Scopes { kernel, is_kernel, returns_value, visible: parameters.to_vec(), ahead: Vec::new() };
        scopes.block(body, Jumps::default()) && scopes.ahead.is_empty()
    };
    let ends_well =
        |it: &Function| it.returns.is_none() || it.body.last().is_some_and(|last| last.action == Action::Return);
    let is_called = |number| kernel.statements().iter().any(|it| it.action == Action::Call(number));
    holds(&kernel.body, &[], true, false)
        && kernel
            .functions
            .iter()
            .enumerate()
            .filter(|(number, _)| is_called(*number))
            .all(|(_, it)| ends_well(it) && holds(&it.body, &it.parameters, false, it.returns.is_some()))
}

struct Scopes<'a> {
    kernel: &'a Kernel,
    is_kernel: bool,
    returns_value: bool,
    visible: Vec<VariableId>,
    /// The labels that a `goto` has named, and that are still to come.
    ahead: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Jumps {
    may_break: bool,
    may_continue: bool,
}

impl Scopes<'_> {
    fn block(&mut self, block: &Block, jumps: Jumps) -> bool {
        let outer = self.visible.len();
        let holds = block.iter().all(|statement| self.statement(statement, jumps));
        self.visible.truncate(outer);
        holds
    }

    fn statement(&mut self, statement: &Statement, mut jumps: Jumps) -> bool {
        let mut holds = true;
        statement.each_expression(&mut |it| {
            if let Form::Variable(variable) = it.form {
                holds &= self.sees(variable);
            }
        });
        // A label inside a loop does not answer a `goto` outside it.
        let mut outside = Vec::new();
        match statement.action {
            Action::Break => holds &= jumps.may_break,
            Action::Continue => holds &= jumps.may_continue,
            Action::Return => holds &= statement.operands.is_empty() != self.returns_value,
            Action::Goto(label) => self.ahead.push(label),
            Action::Label(label) => self.ahead.retain(|&it| it != label),
            Action::Switch(_) => jumps.may_break = true,
            Action::Loop(form) => {
                outside = std::mem::take(&mut self.ahead);
                if !matches!(form, Loop::Goto(_)) {
                    jumps = Jumps { may_break: true, may_continue: true };
                }
            }
            _ => {}
        }
        holds &= statement.blocks.iter().all(|block| self.block(block, jumps));
        self.ahead.extend(outside);
        self.visible.extend(statement.declares);
        holds
    }

    fn sees(&self, variable: VariableId) -> bool {
        match self.kernel.variables[variable].home {
            Home::Table => true,
            home if home.is_declared() => self.visible.contains(&variable),
            _ => self.is_kernel,
        }
    }
}
