//! The part of some memory that an expression names.

use std::ops::Range;

use clt_syntax::Diagnostic;
use clt_syntax::ast::{Expr, ExprKind};

use crate::compile::{Compiler, Term};
use crate::node::{Kind, Node, Op};
use crate::run::{Halt, Ran};
use crate::{Evaluator, Place, Result, Stop, Value};

impl Evaluator<'_> {
    /// Memory, an element of it, a slice or a rectangle.
    pub fn place(&self, expr: &Expr) -> Result<Option<Place>> {
        self.compile(|compiler| Ok(place(compiler, expr)?.place))
    }
}

/// A place that further indices may narrow.
struct Narrowing {
    place: Place,
    /// The dimensions that no index has fixed, the next to be indexed first.
    open: Vec<usize>,
}

fn place(compiler: &mut Compiler, expr: &Expr) -> Ran<Narrowing> {
    let ExprKind::Index(base, index) = &expr.kind else { return whole(compiler, expr) };
    if is_list_entry(compiler, base) {
        return whole(compiler, expr);
    }
    let (outer, at) = (place(compiler, base), compiler.term(index));
    let Narrowing { mut place, mut open } = outer?;
    if open.is_empty() {
        let mistake = Diagnostic::error(index.span, format!("`{base}` is already one element"));
        return Err(mistake.help("give the whole element, with `_` for the lanes or fields that do not matter").into());
    }
    let dimension = open.remove(0);
    let length = Node::count(place.window[dimension].len(), expr.span);
    let checked = |compiler: &mut Compiler, op, operands| {
        let node = compiler.node(op, operands, Kind::Integer, expr.span);
        compiler.known(&node).map(|start| start.integer().as_usize())
    };
    let range: Range<usize> = match &at {
        Term::Range(start, end) => {
            open.push(dimension);
            checked(compiler, Op::Slice((**base).clone()), vec![start.clone(), end.clone(), length])?
                ..end.size().unwrap_or(0)
        }
        _ => {
            let operands = vec![compiler.integer(&at, index.span)?, length];
            let index = checked(compiler, Op::Index((**base).clone()), operands)?;
            index..index + 1
        }
    };
    if range.is_empty() {
        let failure = Diagnostic::error(expr.span, "this slice is empty").label(format!("it is {range:?}"));
        return Err(Stop::Failures(vec![failure.help("if that is fine here, leave the step out with `when`")]).into());
    }
    let start = place.window[dimension].start;
    place.window[dimension] = start + range.start..start + range.end;
    Ok(Narrowing { place, open })
}

/// As in `buffers[0]`, where the index picks the memory.
fn is_list_entry(compiler: &Compiler, base: &Expr) -> bool {
    base.as_name().is_some_and(|name| matches!(compiler.host.lookup(name, base.span), Ok(Some(Value::List(_)))))
}

fn whole(compiler: &mut Compiler, expr: &Expr) -> Ran<Narrowing> {
    let help = "name a buffer, an image, SVM, a host array or a mapped pointer, or a slice of one";
    if let ExprKind::Member(..) = expr.kind {
        let mistake = Diagnostic::error(expr.span, "a lane or a field cannot be named here");
        return Err(mistake.help("give the whole element, with `_` for the lanes or fields that do not matter").into());
    }
    let term = compiler.term(expr);
    let memory = if let Term::Value(Value::Object(object)) = term {
        compiler.host.shape(object).zip(Some(object))
    } else {
        None
    };
    let (shape, object) = memory.ok_or_else(|| compiler.unexpected(&term, expr.span, "memory", help))?;
    let window =
        shape.dimensions.iter().map(|length| Some(0..(*length)?)).collect::<Option<_>>().ok_or(Halt::Unknown)?;
    Ok(Narrowing { place: Place { object, window }, open: (0..shape.dimensions.len()).collect() })
}
