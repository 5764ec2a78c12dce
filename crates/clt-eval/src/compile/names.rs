//! What a name means.

use std::sync::Arc;

use clt_syntax::ast::{Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use super::view::Source;
use super::{Compiler, Term, View, calls, constants};
use crate::node::{Kind, Node, Op, slot};
use crate::recurrence::Recurrence;
use crate::run::Ran;
use crate::{Number, Result, Value};

pub(super) const WORDS: [&str; 3] = ["NULL", "_", "poison"];

impl Compiler<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span) -> Ran<Term> {
        if let Some((_, term)) = self.variables.iter().rfind(|(variable, _)| **variable == *name) {
            return Ok(term.clone());
        }
        if let Some(parameter) = self.parameter(name) {
            return self.argument(parameter, false);
        }
        if let Some(index) = self.index_variable(name, span) {
            if let Ok(Some(_)) = self.host.lookup(name, span) {
                let warning = Diagnostic::warning(span, format!("here `{name}` is the position in the data"));
                self.host.warn(warning.help(format!("if the `{name}` that the spec binds is meant, rename that one")));
            }
            return Ok(index);
        }
        if let Some(array) = self.recurrence_named(name) {
            return Ok(Term::View(Box::new(View::of_shape(Source::Earlier(array.clone(), span), &array.shape, span))));
        }
        if let Some(value) = self.lookup(name, span)? {
            return Ok(self.import(value, span));
        }
        match name {
            calls::REST => Err(calls::misplaced_rest(span).into()),
            "NULL" => Ok(Term::Value(Value::Null)),
            "_" => Ok(Node::leaf(Op::Any, Kind::Integer, span).into()),
            "poison" => Ok(Node::leaf(Op::Poison, Kind::Integer, span).into()),
            _ => match Type::parse(name) {
                Some(ty) => Ok(Term::Value(Value::Type(ty))),
                None => {
                    let constant = constants::find(name, span).ok_or_else(|| self.unknown_name(name, span))?;
                    Ok(self.as_input(constant).into())
                }
            },
        }
    }

    /// A name of the host's that is in sight here.
    pub(super) fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if self.is_in_body() { self.host.lookup_in_case(name, span) } else { self.host.lookup(name, span) }
    }

    /// Whether a comprehension or a call has bound this name.
    pub(super) fn is_local(&self, name: &str) -> bool {
        self.variables.iter().any(|(variable, _)| **variable == *name) || self.parameter(name).is_some()
    }

    /// A body sees the array only if the case defines it, and not if a step is about to bind it.
    fn recurrence_named(&self, name: &str) -> Option<&Arc<Recurrence>> {
        self.recurrence.as_ref().filter(|array| array.name == name && (!self.is_in_body() || self.host.knows(name)))
    }

    fn index_variable(&self, name: &str, span: Span) -> Option<Term> {
        let data = self.data.filter(|_| !self.is_in_body())?;
        if name == "lane" && self.wanted.is_none() {
            return Some(Term::UNKNOWN);
        }
        if name == "lane" {
            return Some(
                Number { lanes: (0..self.lanes).map(|lane| Node::count(lane, span)).collect(), scalar: None }.into(),
            );
        }
        let slot = slot::INDEX_NAMES.iter().take(data.rank).position(|index| *index == name)?;
        Some(self.variable(slot, span).into())
    }

    pub(super) fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let mistake = Diagnostic::error(span, format!("unknown name `{name}`"));
        let is_index = slot::INDEX_NAMES.contains(&name);
        match self.data {
            _ if self.host.function(name).is_some() => {
                mistake.help(format!("`{name}` is a function: write `{name}(...)`"))
            }
            _ if self.is_in_body() && (is_index || name == "lane" || self.host.knows(name)) => mistake.help(format!(
                "a function sees only its parameters and the case's names: pass `{name}` as an argument"
            )),
            Some(data) if is_index => mistake.help(format!(
                "this data has only the {}; bind others with `sum(... for {name} in 0..n)`",
                if data.rank == 1 { "index `i`" } else { "indices `i` and `j`" }
            )),
            None if is_index || name == "lane" => {
                mistake.help(format!("`{name}` exists only in data; elsewhere, write `all(... for {name} in 0..n)`"))
            }
            _ if calls::is_function(name) => mistake.help(format!("`{name}` is a function: write `{name}(...)`")),
            _ => {
                let variables = self.variables.iter().map(|(variable, _)| variable).chain(self.parameter_names());
                let variables = variables.map(|variable| variable.to_string());
                let own = constants::names().chain(WORDS).map(str::to_owned).chain(type_names());
                self.suggest(mistake, name, variables.chain(own), "declare it, or bind it with `let`")
            }
        }
    }

    pub(super) fn suggest(
        &self,
        mistake: Diagnostic,
        name: &str,
        own: impl Iterator<Item = String>,
        fallback: &str,
    ) -> Diagnostic {
        match clt_syntax::nearest(name, own.chain(self.host.names()).filter(|known| known != "_")) {
            Some(nearest) => mistake.help(format!("did you mean `{nearest}`?")),
            None => mistake.help(fallback),
        }
    }

    /// Finds the unknown names in a branch that is not taken, without asking the device anything.
    pub(super) fn check_names(&mut self, expr: &Expr) {
        let (mut bound, mut called, mut names) = (Vec::new(), Vec::new(), Vec::new());
        expr.walk(&mut |inner| match &inner.kind {
            ExprKind::Comprehension { name, .. } => bound.push(&name.name),
            ExprKind::Call(function, _) => called.push(&**function),
            ExprKind::Name(name) => names.push((name, inner)),
            _ => {}
        });
        for (name, inner) in names {
            let is_called = called.iter().any(|function| std::ptr::eq(*function, inner));
            let is_variable = bound.contains(&name) || self.is_local(name) || self.recurrence_named(name).is_some();
            let is_index = self.data.is_some()
                && !self.is_in_body()
                && (&**name == "lane" || slot::INDEX_NAMES.contains(&&**name));
            let is_own = match is_called {
                true => calls::is_function(name) || self.host.function(name).is_some(),
                false => is_constant(name) || &**name == calls::REST,
            };
            if !(is_variable || is_index || is_own || Type::parse(name).is_some() || self.host.knows(name)) {
                let mistake =
                    if is_called { Self::unknown_function } else { Self::unknown_name }(self, name, inner.span);
                self.note(mistake);
            }
        }
    }
}

pub(super) fn is_constant(name: &str) -> bool {
    WORDS.contains(&name) || constants::find(name, Span::default()).is_some()
}

pub(super) fn type_names() -> impl Iterator<Item = String> {
    let widths = |scalar| (1..=16).filter_map(move |lanes| Type::vector(scalar, lanes));
    Scalar::ALL.into_iter().flat_map(widths).map(|ty| ty.to_string()).chain(["size_t".to_owned()])
}
