//! Calls of a spec's own functions. An argument is compiled where the body uses it, with the caller's names, so that
//! a call means what it would mean written out.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::ast::{Argument, Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use super::calls::{Call, REST};
use super::expansion::Extent;
use super::{Compiler, Term};
use crate::node::Op;
use crate::run::Ran;
use crate::{Function, Number};

/// The calls that a mistake shows.
const SHOWN_CALLS: usize = 4;
/// The parameters that are replaced in an expression for a message.
const SHOWN_ARGUMENTS: usize = 16;

/// A call whose body is being compiled.
pub(super) struct OpenCall {
    function: Rc<Function>,
    span: Span,
    arguments: Arc<[Argument]>,
    /// One for each parameter.
    given: Vec<Given>,
    /// The comprehension variables around the call, which the body does not see.
    outer_variables: Vec<(Arc<str>, Term)>,
}

struct Given {
    /// Among the arguments.
    position: usize,
    is_used: bool,
    compiled: Vec<(Usage, Term, Extent)>,
}

/// All that an argument's term depends on, of the place where it is used.
#[derive(PartialEq)]
struct Usage {
    is_read: bool,
    wanted: Option<Type>,
    lanes: usize,
}

impl OpenCall {
    fn parameter(&self, name: &str) -> Option<usize> {
        self.function.parameters.iter().position(|parameter| *parameter.name == *name)
    }

    fn argument(&self, name: &str) -> Option<&Expr> {
        Some(&self.arguments[self.given[self.parameter(name)?].position].value)
    }
}

/// Each body that was compiled and the call of it, for the mistakes that show only when it is evaluated.
#[derive(Default)]
pub(super) struct CallSites(BTreeSet<(Span, Span)>);

impl CallSites {
    /// Adds the calls that lead to a diagnostic, innermost first.
    pub fn show(&self, mut diagnostic: Diagnostic, open: &[OpenCall]) -> Diagnostic {
        let mut place = diagnostic.span();
        for _ in 0..SHOWN_CALLS {
            let calls: Vec<Span> = match open.iter().rfind(|call| holds(call.function.body.span, place)) {
                Some(call) => vec![call.span],
                None => self.0.iter().filter(|(body, _)| holds(*body, place)).map(|(_, call)| *call).collect(),
            };
            let [call] = calls[..] else {
                let perhaps = |diagnostic: Diagnostic, call| diagnostic.also(call, "in this call, or another");
                return calls.into_iter().take(SHOWN_CALLS).fold(diagnostic, perhaps);
            };
            (diagnostic, place) = (diagnostic.also(call, "in this call"), call);
        }
        diagnostic
    }
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/// The position of each parameter's argument.
fn match_arguments(function: &Function, call: &Call) -> Ran<Vec<usize>> {
    let names: Vec<&str> = function.parameters.iter().map(|parameter| &*parameter.name).collect();
    let mistake =
        |span, title| Diagnostic::error(span, title).help(format!("write `{}({})`", call.name, names.join(", ")));
    let mut positions = vec![None; names.len()];
    for (position, Argument { name, value }) in call.arguments.iter().enumerate() {
        let parameter = match name {
            _ if value.as_name() == Some(REST) => return Err(super::calls::misplaced_rest(value.span).into()),
            None => position,
            Some(name) => names.iter().position(|known| **known == *name.name).ok_or_else(|| {
                mistake(name.span, format!("`{}` has no parameter `{name}`", call.name)).suggest(&name.name, &names)
            })?,
        };
        if positions.get_mut(parameter).is_some_and(|given| given.replace(position).is_some()) {
            return Err(mistake(value.span, format!("the parameter `{}` is given twice", names[parameter])).into());
        }
    }
    if call.arguments.len() != names.len() {
        let (wanted, given) = (counted(names.len(), "argument"), call.arguments.len());
        return Err(mistake(call.span, format!("`{}` takes {wanted}, and is given {given}", call.name)).into());
    }
    Ok(positions.into_iter().flatten().collect())
}

impl Compiler<'_> {
    pub(super) fn call_function(
        &mut self,
        function: &Rc<Function>,
        name: &str,
        arguments: &Arc<[Argument]>,
        span: Span,
    ) -> Ran<Term> {
        let positions = match_arguments(function, &Call { name, arguments, span })?;
        self.call_sites.0.insert((function.body.span, span));
        self.open_calls.push(OpenCall {
            function: function.clone(),
            span,
            arguments: arguments.clone(),
            given: positions
                .into_iter()
                .map(|position| Given { position, is_used: false, compiled: Vec::new() })
                .collect(),
            outer_variables: std::mem::take(&mut self.variables),
        });
        self.expansion.open_call(span);
        let watched = self.trace.enter_body(arguments, &function.body);
        let place = self.place(&function.body);
        let term = self.recover(place).unwrap_or(Term::UNKNOWN);
        self.trace.leave_body(watched);
        self.expansion.close_call();
        let call = self.open_calls.pop().expect("the call was pushed above");
        self.variables = call.outer_variables;
        for unused in call.given.iter().filter(|given| !given.is_used) {
            self.check_names(&arguments[unused.position].value);
        }
        Ok(term)
    }

    pub(super) fn is_in_body(&self) -> bool {
        !self.open_calls.is_empty()
    }

    pub(super) fn parameter_names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.open_calls.last().into_iter().flat_map(|call| call.function.parameters.iter().map(|it| &it.name))
    }

    /// The number of the parameter that a name means here.
    pub(super) fn parameter(&self, name: &str) -> Option<usize> {
        self.open_calls.last()?.parameter(name).filter(|_| self.variables.iter().all(|(known, _)| **known != *name))
    }

    /// What was given for a parameter. Unless `is_read`, an element of an array is not read yet.
    pub(super) fn argument(&mut self, parameter: usize, is_read: bool) -> Ran<Term> {
        let mut call = self.open_calls.pop().expect("only a body has parameters");
        std::mem::swap(&mut self.variables, &mut call.outer_variables);
        let given = &mut call.given[parameter];
        let term = self.compile_argument(&call.arguments[given.position].value, given, is_read);
        std::mem::swap(&mut self.variables, &mut call.outer_variables);
        self.open_calls.push(call);
        term
    }

    fn compile_argument(&mut self, expr: &Expr, given: &mut Given, is_read: bool) -> Ran<Term> {
        given.is_used = true;
        let usage = Usage { is_read, wanted: self.wanted.clone(), lanes: self.lanes };
        if let Some((_, term, extent)) = given.compiled.iter().find(|(known, ..)| *known == usage) {
            self.expansion.add(*extent)?;
            if is_read {
                self.trace.record(expr, term);
            }
            return Ok(term.clone());
        }
        let (mark, before) = (self.expansion.mark(), (self.draws(), self.mistakes_met));
        let term = if is_read { self.term(expr) } else { self.base(expr) };
        let extent = self.expansion.since(mark);
        // A generator draws again at each use, a comprehension may take mistakes back, and a device may flush
        // one use of an input and not another.
        let is_input = matches!(&term, Term::Number(Number { lanes, .. }) if matches!(lanes[0].op, Op::Input(..)));
        let is_element = is_input && !matches!(expr.kind, ExprKind::Call(..));
        if before == (self.draws(), self.mistakes_met) && !self.needs_constant && !is_element {
            given.compiled.push((usage, term.clone(), extent));
        }
        Ok(term)
    }

    /// The expression with arguments in place of its first few parameters.
    pub(super) fn written_out(&self, expr: &Expr) -> Expr {
        substitute(expr, &self.open_calls, &mut { SHOWN_ARGUMENTS })
    }
}

fn substitute(expr: &Expr, calls: &[OpenCall], room: &mut usize) -> Expr {
    let Some((call, outer)) = calls.split_last() else { return expr.clone() };
    if let Some(argument) = expr.as_name().and_then(|name| call.argument(name)).filter(|_| *room > 0) {
        *room -= 1;
        return substitute(argument, outer, room);
    }
    let mut inner = |part: &Expr| substitute(part, calls, room);
    let kind = match &expr.kind {
        ExprKind::Unary(op, operand) => ExprKind::Unary(*op, inner(operand).into()),
        ExprKind::Binary(op, left, right) => ExprKind::Binary(*op, inner(left).into(), inner(right).into()),
        ExprKind::Index(base, index) => ExprKind::Index(inner(base).into(), inner(index).into()),
        ExprKind::Member(base, name) => ExprKind::Member(inner(base).into(), name.clone()),
        ExprKind::Call(function, arguments) => {
            let each = |argument: &Argument| Argument { name: argument.name.clone(), value: inner(&argument.value) };
            ExprKind::Call(function.clone(), arguments.iter().map(each).collect())
        }
        other => other.clone(),
    };
    Expr { kind, span: expr.span }
}
