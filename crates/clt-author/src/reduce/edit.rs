//! Ways into a case, for changing it.

use std::sync::Arc;

use clt_spec::{Case, Program, Step};
use clt_syntax::ast::{Expr, ExprKind, Template};
use clt_syntax::{FileId, Span, Text, parse};

/// Visits `setup`, `steps` and the procedures, and all the lists of steps inside them, outermost first.
pub fn each_list(case: &mut Case, visit: &mut dyn FnMut(&mut Vec<Step>)) {
    fn within(steps: &mut Vec<Step>, visit: &mut dyn FnMut(&mut Vec<Step>)) {
        visit(steps);
        for step in steps {
            step.inner_lists_mut().for_each(|inner| within(inner, visit));
        }
    }
    within(&mut case.setup, visit);
    within(&mut case.steps, visit);
    case.procedures.iter_mut().for_each(|procedure| within(&mut procedure.steps, visit));
}

pub fn each_step(case: &mut Case, visit: &mut dyn FnMut(&mut Step)) {
    each_list(case, &mut |steps| steps.iter_mut().for_each(&mut *visit));
}

/// What `pick` finds in each step.
pub fn gather<T, Found: IntoIterator<Item = T>>(case: &Case, pick: impl Fn(&Step) -> Found) -> Vec<T> {
    let mut all = Vec::new();
    each_step(&mut case.clone(), &mut |step| all.extend(pick(step)));
    all
}

/// Visits the integers that an expression has in it.
pub fn each_integer(expr: &mut Expr, visit: &mut dyn FnMut(&mut u128)) {
    match &mut expr.kind {
        ExprKind::Integer(value, _) => visit(value),
        ExprKind::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| each_integer(item, visit)),
        ExprKind::Binary(_, left, right) | ExprKind::Range(left, right) | ExprKind::Index(left, right) => {
            each_integer(Arc::make_mut(left), visit);
            each_integer(Arc::make_mut(right), visit);
        }
        ExprKind::Call(_, arguments) => {
            Arc::make_mut(arguments).iter_mut().for_each(|argument| each_integer(&mut argument.value, visit));
        }
        _ => {}
    }
}

/// Data from its text. Its spans mean nothing, as a case is printed before it is run.
pub fn data(text: &str) -> Option<Expr> {
    parse::data(&Text::plain(text, FileId::default(), 0)).ok()
}

pub fn file(path: &str) -> Expr {
    let span = Span::default();
    let path = Expr { kind: ExprKind::Text(Template::plain(path, span)), span };
    data(&format!("file({path})")).expect("what is printed can be parsed")
}

pub fn set_source(case: &mut Case, source: &str) {
    let lines: Vec<_> = source.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let source = lines.join("\n").trim_start_matches('\u{feff}').trim_start().to_owned() + "\n";
    case.program = Some(Program::Source(Template::plain(source, Span::default())));
}
