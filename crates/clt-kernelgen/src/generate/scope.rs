//! What the code that is being generated can name and do.

use crate::tree::{Expression, Space, Type};

/// Some memory, and what may be done with it.
#[derive(Clone)]
pub struct Place {
    pub expression: Expression,
    pub space: Space,
    pub is_writable: bool,
    /// Not inside a union or a packed struct, nor volatile.
    pub is_addressable: bool,
    /// The same in all work-items of a group.
    pub is_uniform: bool,
    /// For a pointer, how many elements it is thought to have ahead of it.
    pub reach: usize,
}

impl Place {
    pub fn writable(expression: Expression, space: Space) -> Self {
        Self { expression, space, is_writable: true, is_addressable: true, is_uniform: false, reach: 1 }
    }

    pub fn read_only(expression: Expression, space: Space) -> Self {
        Self { is_writable: false, ..Self::writable(expression, space) }
    }

    pub fn ty(&self) -> &Type {
        &self.expression.ty
    }

    pub fn address(self) -> Expression {
        self.expression.address(self.space)
    }
}

/// An array with an element for each work-item of a group.
#[derive(Clone)]
pub struct Tile {
    /// The array, or a pointer to it.
    pub base: Expression,
    pub space: Space,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub places: Vec<Place>,
    /// The counters of the loops around, each with a number that it stays below.
    pub counters: Vec<(Expression, usize)>,
    /// The tiles that are free to use.
    pub tiles: Vec<Tile>,
    pub labels_ahead: Vec<usize>,
    /// Inside a function, what that returns.
    pub function: Option<Option<Type>>,
    pub may_break: bool,
    pub may_continue: bool,
    /// Whether some work-items of a group may be here without the others.
    pub is_divergent: bool,
    /// Whether a barrier may still come, so that no work-item can leave early.
    pub keeps_together: bool,
    pub depth: usize,
}

impl Scope {
    pub fn is_kernel(&self) -> bool {
        self.function.is_none()
    }
}
