//! Expressions of the spec language that stand for a place in a piglit file.

use std::sync::Arc;

use clt_syntax::ast::{Argument, Expr, ExprKind, Ident, IntegerSuffix, Template};
use clt_syntax::{Span, Text, parse};
use clt_value::{Array, Type};

use crate::Result;

#[derive(Clone, Copy)]
pub struct At(pub Span);

impl At {
    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.0 }
    }

    pub fn ident(self, name: &str) -> Ident {
        Ident { name: name.into(), span: self.0 }
    }

    pub fn name(self, name: &str) -> Expr {
        self.expr(ExprKind::Name(name.into()))
    }

    pub fn ty(self, ty: &Type) -> Expr {
        self.name(&ty.to_string())
    }

    pub fn whole(self, value: u128) -> Expr {
        self.expr(ExprKind::Integer(value, IntegerSuffix::None))
    }

    pub fn count(self, value: usize) -> Expr {
        self.whole(value as u128)
    }

    /// It prints with its quotes and escapes.
    pub fn text(self, text: &str) -> Expr {
        self.expr(ExprKind::Text(Template::plain(text, self.0)))
    }

    pub fn numbers(self, array: Array) -> Expr {
        self.expr(ExprKind::Numbers(Arc::new(array)))
    }

    pub fn list(self, items: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::List(items.into_iter().collect()))
    }

    pub fn call(self, function: &str, values: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::Call(Arc::new(self.name(function)), positional(values)))
    }

    /// For the parsers.
    pub fn source(self, source: &str) -> Text {
        let mut text = Text::plain("", self.0.file, self.0.start as usize);
        text.push(source, self.0.bytes());
        text
    }

    pub fn parse(self, source: &str) -> Result<Expr> {
        parse::expression(&self.source(source))
    }
}

pub fn positional(values: impl IntoIterator<Item = Expr>) -> Arc<[Argument]> {
    values.into_iter().map(|value| Argument { name: None, value }).collect()
}
