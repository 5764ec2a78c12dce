//! Expressions as OpenCL C.

use clt_value::Rounding;

use super::listed;
use super::types::{literal, type_name};
use crate::tree::{Expression, Form, Id, Kernel, Operator, Unary};

/// How tightly an expression holds together. All binary operators count as one, so their operands are in parentheses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Binary,
    Prefix,
    Postfix,
}

pub fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::And => "&",
        Operator::Or => "|",
        Operator::Xor => "^",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::Less => "<",
        Operator::AtMost => "<=",
        Operator::Greater => ">",
        Operator::AtLeast => ">=",
        Operator::Equal => "==",
        Operator::Unequal => "!=",
        Operator::Both => "&&",
        Operator::Either => "||",
    }
}

/// The variable that holds an id, if one does.
pub fn id_name(id: Id) -> Option<&'static str> {
    match id {
        Id::Item => Some("id"),
        Id::InGroup => Some("lid"),
        Id::Group => Some("group"),
        _ => None,
    }
}

pub fn text(kernel: &Kernel, expression: &Expression) -> String {
    bound(kernel, expression, Binding::Binary)
}

/// Fit to stand beside a binary operator.
pub fn operand(kernel: &Kernel, expression: &Expression) -> String {
    bound(kernel, expression, Binding::Prefix)
}

/// Fit to stand before `++`.
pub fn primary(kernel: &Kernel, expression: &Expression) -> String {
    bound(kernel, expression, Binding::Postfix)
}

fn bound(kernel: &Kernel, expression: &Expression, least: Binding) -> String {
    let (binding, text) = parts(kernel, expression);
    if binding < least { format!("({text})") } else { text }
}

fn parts(kernel: &Kernel, expression: &Expression) -> (Binding, String) {
    let operands = &expression.operands;
    let (tight, side) = (|at: usize| primary(kernel, &operands[at]), |at: usize| operand(kernel, &operands[at]));
    let all = || operands.iter().map(|it| text(kernel, it));
    let call = |name: &str| (Binding::Postfix, format!("{name}({})", listed(all())));
    let ty = || type_name(&expression.ty);
    match &expression.form {
        Form::Literal(lanes) => (Binding::Prefix, literal(expression.number(), lanes)),
        Form::Variable(variable) => (Binding::Postfix, kernel.name(*variable)),
        Form::Id(Id::Query(query, dimension)) => (Binding::Prefix, format!("(int){}({dimension})", query.name())),
        Form::Id(id) => match id_name(*id) {
            Some(name) if kernel.build.has_wide_ids => (Binding::Prefix, format!("(int){name}")),
            Some(name) => (Binding::Postfix, name.to_owned()),
            None => (Binding::Postfix, kernel.launch.items_in_group().to_string()),
        },
        Form::Unary(Unary::Negate) => (Binding::Prefix, format!("-{}", tight(0))),
        Form::Unary(Unary::Complement) => (Binding::Prefix, format!("~{}", side(0))),
        Form::Unary(Unary::Not) => (Binding::Prefix, format!("!{}", side(0))),
        Form::Binary(operator) => (Binding::Binary, format!("{} {} {}", side(0), symbol(*operator), side(1))),
        Form::Choice => (Binding::Binary, format!("{} ? {} : {}", side(0), side(1), side(2))),
        Form::Cast => (Binding::Prefix, format!("({}){}", ty(), side(0))),
        Form::Convert { saturates, rounding } => {
            let mode = rounding.map_or("", |mode| match mode {
                Rounding::Nearest => "_rte",
                Rounding::Zero => "_rtz",
                Rounding::Up => "_rtp",
                Rounding::Down => "_rtn",
            });
            call(&format!("convert_{}{}{mode}", ty(), if *saturates { "_sat" } else { "" }))
        }
        Form::Size => (Binding::Prefix, format!("(int)sizeof({})", listed(all()))),
        Form::Reinterpret => call(&format!("as_{}", ty())),
        Form::Builtin(name) => call(name),
        Form::Load => call(&format!("vload{}", expression.number().lanes)),
        Form::Vector => (Binding::Prefix, format!("({})({})", ty(), listed(all()))),
        Form::Swizzle { lanes, by_name } => {
            (Binding::Postfix, format!("{}.{}", tight(0), selector(lanes, operands[0].number().lanes, *by_name)))
        }
        Form::Index => {
            let name = if let Form::Id(id) = operands[1].form { id_name(id) } else { None };
            (Binding::Postfix, format!("{}[{}]", tight(0), name.map_or_else(|| text(kernel, &operands[1]), Into::into)))
        }
        Form::Field(field) if operands[0].form == Form::Dereference => {
            (Binding::Postfix, format!("{}->f{field}", primary(kernel, &operands[0].operands[0])))
        }
        Form::Field(field) => (Binding::Postfix, format!("{}.f{field}", tight(0))),
        Form::Dereference => (Binding::Prefix, format!("*{}", side(0))),
        Form::Address => (Binding::Prefix, format!("&{}", side(0))),
        Form::Braces { is_designated: false } => (Binding::Postfix, format!("{{{}}}", listed(all()))),
        Form::Braces { is_designated: true } => {
            let named = |(at, value)| match expression.ty.length() {
                Some(_) => format!("[{at}] = {value}"),
                None => format!(".f{at} = {value}"),
            };
            (Binding::Postfix, format!("{{{}}}", listed(all().enumerate().rev().map(named))))
        }
    }
}

fn selector(lanes: &[usize], width: usize, by_name: bool) -> String {
    let half = width / 2;
    let halves = [("lo", 0, 1), ("hi", half, 1), ("even", 0, 2), ("odd", 1, 2)];
    let is_it =
        |&(_, first, step): &(&str, usize, usize)| (0..half).map(|at| first + at * step).eq(lanes.iter().copied());
    match halves.into_iter().find(is_it) {
        Some((name, ..)) if by_name && width > 3 => name.to_owned(),
        _ if by_name && width <= 4 && lanes.len() <= 4 => {
            lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect()
        }
        _ => lanes.iter().fold("s".to_owned(), |text, lane| format!("{text}{lane:x}")),
    }
}
