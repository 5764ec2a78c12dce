//! A case's `functions`, and the heads that they share with `procedures`.

use clt_eval::Result;
use clt_syntax::ast::{Expr, ExprKind, Ident};
use clt_syntax::{Diagnostic, Text, parse};

use crate::build::Builder;
use crate::call_graph::CallGraph;
use crate::scope::Scope;
use crate::{Function, limits};

/// The name and the parameters in `weight(d, s)`. A parameter may hide a name of the matrix.
pub fn head(scope: &Scope, key: &Text) -> Result<(Ident, Vec<Ident>)> {
    let malformed = |span| {
        Diagnostic::error(span, "expected a name, and the names of its parameters in parentheses")
            .help("write it like `weight(d, s)`, or `start()`; in TOML, and between YAML's braces, put it in quotes")
    };
    let ident = |expr: &Expr| {
        expr.as_name().map(|name| Ident { name: name.into(), span: expr.span }).ok_or_else(|| malformed(expr.span))
    };
    let call = parse::invocation(&scope.pasted(key)?).ok().filter(|call| call.binding.is_none());
    let call = call.ok_or_else(|| malformed(key.whole()))?;
    if call.arguments.len() > limits::PARAMETERS {
        let mistake = Diagnostic::error(call.span, format!("there are more than {} parameters", limits::PARAMETERS));
        return Err(mistake.help("pass a list or a struct").into());
    }
    let (name, mut parameters) = (ident(&call.function)?, Vec::<Ident>::new());
    for argument in call.arguments.iter() {
        let parameter = ident(&argument.value)?;
        if argument.name.is_some() || !parse::is_name(&parameter.name) {
            return Err(malformed(parameter.span).into());
        }
        if parameters.iter().any(|earlier| earlier.name == parameter.name) {
            let mistake = Diagnostic::error(parameter.span, format!("there are two parameters called `{parameter}`"));
            return Err(mistake.help("rename one of them").into());
        }
        parameters.push(parameter);
    }
    if scope.matrix_names().any(|known| *known == *name.name) {
        let mistake = Diagnostic::error(name.span, format!("`{name}` is already a name of the matrix"));
        return Err(mistake.help("choose another name").into());
    }
    Ok((name, parameters))
}

pub fn refuse_recursion(functions: &[Function]) -> std::result::Result<(), Diagnostic> {
    let definitions = functions.iter().map(|Function { name, parameters, body }| {
        let mut calls = Vec::new();
        body.walk(&mut |part: &Expr| {
            if let ExprKind::Call(function, _) = &part.kind
                && let Some(called) = function.as_name()
                && parameters.iter().all(|parameter| *parameter.name != *called)
            {
                calls.push((called, function.span));
            }
        });
        (name, calls)
    });
    CallGraph::new("function", definitions.collect()).callees_first().map(drop)
}

impl Builder<'_> {
    pub fn functions(&mut self) -> Vec<Function> {
        let (scope, mut functions) = (self.scope, Vec::new());
        for pair in self.draft.fields.pairs("functions") {
            let Some((name, parameters)) = self.keep(head(scope, &pair.key)) else { continue };
            let _hiding = scope.hide(&parameters);
            functions.extend(self.data(&pair.value).map(|body| Function { name, parameters: parameters.into(), body }));
        }
        if !functions.is_empty() {
            self.keep(refuse_recursion(&functions));
        }
        functions
    }
}
