//! The program so far, which every part of the generator adds to.

use super::data::{self, Spread};
use super::dice::Dice;
use super::palette::Palette;
use super::scope::{Place, Scope};
use crate::Abilities;
use crate::run::Machine;
use crate::tree::{Block, Expression, Home, Kernel, Space, Statement, Type, Variable, VariableId};

// Every full-profile device has room for this many, whatever their types.
const MOST_BUFFERS: usize = 56;
const MOST_ARGUMENTS: usize = 3;
const MOST_CONSTANTS: usize = 6;
const MOST_LOCAL_BYTES: usize = 16 << 10;
/// The interpreter's pointers reach no further.
const MOST_BYTES: usize = 1 << 15;

pub struct Builder {
    pub dice: Dice,
    pub abilities: Abilities,
    pub palette: Palette,
    pub kernel: Kernel,
    /// Has run the body so far.
    pub machine: Machine,
    pub scope: Scope,
    /// Buffers, arguments and tables, which no block's end takes out of scope.
    pub inputs: Vec<Place>,
    pub labels: usize,
}

pub type Recipe<T> = fn(&mut Builder) -> Option<T>;

impl Builder {
    /// Tries recipes until one suits. One of them must always do so.
    pub fn any_of<T>(&mut self, topic: &str, recipes: &[(usize, Recipe<T>)]) -> T {
        loop {
            if let Some(made) = self.dice.favourite(topic, recipes)(self) {
                return made;
            }
        }
    }

    /// What `make` does to the scope is undone afterwards.
    pub fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.scope.depth += 1;
        let made = make(self);
        self.scope = outer;
        made
    }

    pub fn label(&mut self) -> usize {
        self.labels += 1;
        self.labels
    }

    /// A private variable that is in scope from now on.
    pub fn variable(&mut self, ty: impl Into<Type>) -> VariableId {
        let variable = self.kernel.add(Variable::new(ty, Home::Private));
        self.scope.places.push(Place::writable(self.kernel.named(variable), Space::Private));
        variable
    }

    /// Adds the declaration of a variable to the block, and gives the variable.
    pub fn declare(&mut self, block: &mut Block, value: Expression) -> Expression {
        let variable = self.variable(value.ty.clone());
        block.push(Statement::declare(variable, value));
        self.kernel.named(variable)
    }

    /// Memory that the kernel is given, if it is in scope and a device has room for it.
    pub fn given(&mut self, variable: Variable) -> Option<Expression> {
        let all = || self.kernel.variables.iter().chain([&variable]);
        let count = |test: fn(Home) -> bool| all().filter(|it| test(it.home)).count();
        let local_bytes: usize = all().filter(|it| it.home.space() == Space::Local).map(|it| it.ty.size()).sum();
        let has_room = count(|home| home.space() != Space::Private) <= MOST_BUFFERS
            && count(|home| home == Home::Argument) <= MOST_ARGUMENTS
            && count(|home| home.space() == Space::Constant) <= MOST_CONSTANTS
            && local_bytes <= MOST_LOCAL_BYTES
            && variable.ty.size() <= if variable.home.space() == Space::Constant { 4 << 10 } else { MOST_BYTES };
        let is_in_scope = variable.home == Home::Table || self.scope.is_kernel();
        let suits_host = matches!(variable.home, Home::Table | Home::Local) || variable.ty.suits_host();
        let variable = (has_room && is_in_scope && suits_host).then(|| self.kernel.add(variable))?;
        Some(self.kernel.named(variable))
    }

    pub fn filled(&mut self, ty: Type, home: Home, spread: Spread) -> Option<Expression> {
        let data = data::value(&mut self.dice, &ty, spread).into();
        self.given(Variable { ty, home, data })
    }

    /// One of the values that a number has in some work-item, if the statements that have run are enough to tell.
    pub fn sample(&mut self, expression: &Expression) -> Option<Expression> {
        let values = self.machine.values(&self.kernel, expression);
        (!values.is_empty()).then(|| Expression::literal(expression.number(), self.dice.pick(&values)))
    }
}
