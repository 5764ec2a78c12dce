//! Grows a kernel a few statements at a time. Each addition is run at once in all work-items, mended where it is
//! undefined, and dropped if it cannot be. So the next is chosen knowing every value so far.

mod avoidance;
mod builder;
mod builtins;
mod control;
mod data;
mod dice;
mod functions;
mod idioms;
mod ids;
mod numbers;
mod palette;
mod places;
mod repair;
mod scope;
mod setting;
mod sharing;
mod statements;
mod strides;

use std::collections::BTreeSet;

use crate::run::{Fault, Machine, Refusal};
use crate::tree::{Block, Expression, Form, Kernel, Statement};
use crate::{Abilities, features};
use avoidance::Avoidance;
use builder::Builder;
use dice::Dice;
use palette::Palette;
use scope::Scope;

const MOST_REPAIRS: usize = 60;
const MOST_ADDITIONS: usize = 80;

pub fn kernel(seed: u64, abilities: &Abilities, avoided: &[BTreeSet<String>]) -> Kernel {
    let mut growth = Growth::new(seed, abilities, avoided);
    let dice = &mut growth.builder.dice;
    let (nodes, shares) = (dice.pick(&[60, 150, 150, 300, 300, 500, 500, 800]), dice.chance(40));
    growth.builder.scope.keeps_together = shares;
    if !shares && growth.builder.dice.chance(50) {
        (0..3).any(|_| growth.add(|builder| Some(control::guard(builder))));
    }
    for _ in 0..2 {
        growth.add(statements::declare_number);
    }
    for _ in 0..MOST_ADDITIONS {
        let size: usize = growth.builder.kernel.bodies().flatten().map(Statement::nodes).sum();
        if size >= nodes || growth.builder.machine.is_tired() {
            break;
        }
        growth.add(|builder| Some(statements::any(builder)));
    }
    for place in growth.builder.scope.places.clone() {
        // What is read-only is a counter or a copy, which tells less.
        if place.is_writable || growth.builder.dice.chance(40) {
            growth.add(|builder| statements::observed(builder, place));
        }
    }
    growth.finish()
}

struct Growth<'a> {
    builder: Builder,
    avoidance: Avoidance<'a>,
}

impl<'a> Growth<'a> {
    fn new(seed: u64, abilities: &Abilities, avoided: &'a [BTreeSet<String>]) -> Self {
        let (mut dice, mut avoidance) = (Dice::new(seed), Avoidance::new(avoided));
        // A comparison of doubles gives longs.
        let double = abilities.double && abilities.long;
        // One generic pointer keeps an emitted spec from most devices.
        let generic_space = dice.chance(35) && abilities.generic_space;
        let abilities = Abilities { double, generic_space, ..*abilities };
        let palette = Palette::new(&mut dice, &abilities, &mut avoidance);
        let kernel = setting::empty_kernel(&mut dice, &abilities, palette.has_reals(), &mut avoidance);
        let (machine, scope) = (Machine::new(&kernel), Scope::default());
        let builder = Builder { dice, abilities, palette, kernel, machine, scope, inputs: Vec::new(), labels: 0 };
        Self { builder, avoidance }
    }

    /// Whether what `make` gave is now part of the kernel.
    fn add(&mut self, make: impl FnOnce(&mut Builder) -> Option<Block>) -> bool {
        let (scope, functions) = (self.builder.scope.clone(), self.builder.kernel.functions.len());
        let is_added = make(&mut self.builder).is_some_and(|block| self.settle(block, functions));
        if !is_added {
            self.builder.scope = scope;
            self.builder.kernel.functions.truncate(functions);
        }
        is_added
    }

    /// The older functions are not mended, since that would change what has already run.
    fn settle(&mut self, mut block: Block, older_functions: usize) -> bool {
        for _ in 0..MOST_REPAIRS {
            let Builder { kernel, machine, dice, .. } = &mut self.builder;
            let mut avoidance = self.avoidance.clone();
            let new = kernel.functions[older_functions..].iter().map(|it| &it.body).chain([&block]);
            let admitted = { new }.try_for_each(|block| admit(&mut avoidance, kernel, block));
            match admitted.and_then(|()| machine.after(kernel, &block, None)) {
                Ok(after) if after.running() * 3 < kernel.launch.items() => return false,
                Ok(after) => {
                    (*machine, self.avoidance) = (after, avoidance);
                    kernel.body.extend(block);
                    return true;
                }
                Err(fault) => {
                    let new = kernel.functions[older_functions..].iter_mut().map(|it| &mut it.body);
                    if !repair::mend(dice, &mut new.chain([&mut block]).collect::<Vec<_>>(), fault) {
                        return false;
                    }
                }
            }
        }
        false
    }

    fn finish(self) -> Kernel {
        let mut kernel = self.builder.kernel;
        kernel.tidy();
        if kernel.outputs().is_empty() {
            kernel.store_only_ids();
            kernel.tidy();
        }
        kernel
    }
}

/// A node with a feature that must be avoided is a fault, to be mended like any other.
fn admit(avoidance: &mut Avoidance, kernel: &Kernel, block: &Block) -> Result<(), Fault> {
    let mut fault = None;
    let mut refuse = |statement: &Statement, expression: Option<&Expression>| {
        let (expression, statement) = (expression.map(Expression::site), Some(statement.site()));
        fault.get_or_insert(Fault { refusal: Refusal::Avoided, expression, statement });
    };
    for outer in block {
        outer.each(&mut |statement| {
            if !avoidance.admit(features::of_statement(kernel, statement)) {
                refuse(statement, None);
            }
            statement.each_expression(&mut |it| {
                if !avoidance.admit(features::of_expression(kernel, it)) {
                    // A place may be stored to, so no value can stand in for it.
                    refuse(statement, Some(it).filter(|it| !it.is_place() && !matches!(it.form, Form::Swizzle { .. })));
                }
            });
        });
    }
    fault.map_or(Ok(()), Err)
}
