//! The parsers. Each reads the whole of a [`Text`], or gives its first mistake.

mod expression;
mod forms;
mod grammar;
mod number;
mod template;

use crate::ast::{Binding, Declaration, Expected, Expr, Ident, Invocation, StructDefinition, Template};
use crate::{Diagnostic, Text};
use grammar::read;

pub use grammar::is_name;

pub fn expression(text: &Text) -> Result<Expr, Diagnostic> {
    read(text, |grammar, input| grammar.expression(input)).map(|tree| tree.expr)
}

/// An expression, or a list without its brackets.
pub fn data(text: &Text) -> Result<Expr, Diagnostic> {
    read(text, |grammar, input| grammar.data(input)).map(|tree| tree.expr)
}

/// `TYPE[n][m] = data with CONSTANT, CONSTANT`.
pub fn declaration(text: &Text) -> Result<Declaration, Diagnostic> {
    read(text, |grammar, input| grammar.declaration(input))
}

/// Data, or `TYPE[n] = data`.
pub fn binding(text: &Text) -> Result<Binding, Diagnostic> {
    read(text, |grammar, input| grammar.binding(input))
}

/// Data, then optionally `within ...` and `outliers ...`, or `unordered`.
pub fn expected(text: &Text) -> Result<Expected, Diagnostic> {
    read(text, |grammar, input| grammar.expected(input))
}

pub fn struct_definition(text: &Text) -> Result<StructDefinition, Diagnostic> {
    read(text, |grammar, input| grammar.struct_definition(input))
}

/// `[name =] function(arguments)`.
pub fn invocation(text: &Text) -> Result<Invocation, Diagnostic> {
    read(text, |grammar, input| grammar.invocation(input))
}

/// `name in range`.
pub fn iteration(text: &Text) -> Result<(Ident, Expr), Diagnostic> {
    read(text, |grammar, input| grammar.iteration(input))
}

/// A name that is being given to something.
pub fn name(text: &Text) -> Result<Ident, Diagnostic> {
    read(text, |grammar, input| grammar.new_name(input))
}

/// Text with `${expression}` in it.
pub fn template(text: &Text) -> Result<Template, Diagnostic> {
    read(text, |grammar, input| grammar.template(input))
}
