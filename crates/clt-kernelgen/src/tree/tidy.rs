//! Removes the code that no output depends on. It would cost time to build, and test nothing.

use std::collections::BTreeSet;

use super::{Action, Form, Kernel, Space, Statement, VariableId};

pub fn remove_dead_code(kernel: &mut Kernel) {
    let size = |kernel: &Kernel| kernel.bodies().flatten().map(Statement::nodes).sum::<usize>();
    loop {
        let before = size(kernel);
        let needs = Needs::of(kernel);
        kernel.each_block_mut(|block| block.retain(|statement| needs.includes(statement)));
        for (number, function) in kernel.functions.iter_mut().enumerate() {
            if !needs.functions.contains(&number) {
                function.body.clear();
            }
        }
        remove_unused_parameters(kernel, &needs);
        if size(kernel) == before {
            return;
        }
    }
}

fn remove_unused_parameters(kernel: &mut Kernel, needs: &Needs) {
    let functions = kernel.functions.iter();
    let all: Vec<_> = functions.map(|function| function.parameters.clone()).collect();
    kernel.each_statement_mut(|statement| {
        if let Action::Call(function) = statement.action {
            let mut parameters = all[function].iter();
            statement.operands.retain(|_| parameters.next().is_some_and(|it| needs.variables.contains(it)));
            statement.declares = statement.declares.filter(|it| needs.variables.contains(it));
        }
    });
    kernel.functions.iter_mut().for_each(|function| function.parameters.retain(|it| needs.variables.contains(it)));
}

#[derive(Default)]
struct Needs {
    variables: BTreeSet<VariableId>,
    functions: BTreeSet<usize>,
    labels: BTreeSet<usize>,
}

impl Needs {
    fn of(kernel: &Kernel) -> Self {
        let is_global = |&variable: &VariableId| kernel.variables[variable].home.space() == Space::Global;
        let mut needs = Self { variables: (0..kernel.variables.len()).filter(is_global).collect(), ..Self::default() };
        loop {
            let before = needs.count();
            let called = needs.functions.iter().map(|&function| &kernel.functions[function].body);
            let bodies: Vec<_> = called.chain([&kernel.body]).collect();
            bodies.into_iter().flatten().rev().for_each(|statement| needs.add(statement));
            if needs.count() == before {
                return needs;
            }
        }
    }

    fn count(&self) -> usize {
        self.variables.len() + self.functions.len() + self.labels.len()
    }

    fn add(&mut self, statement: &Statement) {
        if !self.includes(statement) {
            return;
        }
        match statement.action {
            Action::Call(function) => _ = self.functions.insert(function),
            Action::Goto(label) => _ = self.labels.insert(label),
            _ => {}
        }
        statement.each_expression(&mut |it| {
            if let Form::Variable(variable) = it.form {
                self.variables.insert(variable);
            }
        });
        statement.blocks.iter().flatten().rev().for_each(|inner| self.add(inner));
    }

    fn includes(&self, statement: &Statement) -> bool {
        let is_needed = |variable| self.variables.contains(&variable);
        let inner = || statement.blocks.iter().flatten();
        match statement.action {
            Action::Declare | Action::SubGroupIdentity(_) => statement.declares.is_some_and(is_needed),
            Action::Label(label) => self.labels.contains(&label),
            Action::If | Action::Loop(_) => inner().any(|it| self.includes(it)),
            Action::Switch(_) => inner().any(|it| it.action != Action::Break && self.includes(it)),
            _ => statement.declares.is_some_and(is_needed) || statement.target().is_none_or(is_needed),
        }
    }
}
