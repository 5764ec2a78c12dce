//! A change to a copy of a kernel. Nodes are named by their position in `Kernel::statements` or `Kernel::expressions`.

use std::collections::HashMap;

use crate::tree::{Block, Expression, Kernel, Statement};

pub struct Edit(Box<dyn FnOnce(&mut Kernel)>);

impl Edit {
    pub fn new(change: impl FnOnce(&mut Kernel) + 'static) -> Self {
        Self(Box::new(change))
    }

    pub fn remove(statements: impl IntoIterator<Item = usize>) -> Self {
        let replacements: Vec<_> = statements.into_iter().map(|at| (at, Block::new())).collect();
        Self::new(|kernel| splice(kernel, replacements))
    }

    pub fn replace_statement(at: usize, block: Block) -> Self {
        Self::new(move |kernel| splice(kernel, [(at, block)]))
    }

    pub fn replace_expression(at: usize, new: Expression) -> Self {
        Self::new(move |kernel| replace(kernel, at, new))
    }

    pub fn applied_to(self, kernel: &Kernel) -> Kernel {
        let mut copy = kernel.clone();
        self.0(&mut copy);
        copy.tidy();
        copy
    }
}

pub fn splice(kernel: &mut Kernel, replacements: impl IntoIterator<Item = (usize, Block)>) {
    let all = kernel.statements();
    let mut by_site: HashMap<_, _> = replacements.into_iter().map(|(at, block)| (all[at].site(), block)).collect();
    kernel.each_block_mut(|block| {
        let sites: Vec<_> = block.iter().map(Statement::site).collect();
        *block = block
            .drain(..)
            .zip(sites)
            .flat_map(|(old, site)| by_site.remove(&site).unwrap_or_else(|| vec![old]))
            .collect();
    });
}

pub fn replace(kernel: &mut Kernel, at: usize, new: Expression) {
    let (site, mut new) = (kernel.expressions()[at].site(), Some(new));
    kernel.each_expression_mut(|old| {
        if let Some(new) = new.take_if(|_| old.site() == site) {
            *old = new;
        }
    });
}
