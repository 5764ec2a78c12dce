//! The parsed forms as text that parses to the same.

use std::fmt::{Display, Formatter, Result, Write, from_fn};

use crate::ast::{
    Argument, BinaryOp, Binding, Declaration, Expected, Expr, ExprKind, Ident, IntegerSuffix, Invocation, Part,
    RealSuffix, StructDefinition, Template, Tolerance, UnaryOp, Unit,
};

const UNARY: u8 = 11;
const POSTFIX: u8 = 12;

fn joined<T: Display>(items: &[T], separator: &str) -> impl Display {
    from_fn(move |out| {
        for (index, item) in items.iter().enumerate() {
            write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}

fn bracketed(dimensions: &[Expr]) -> impl Display {
    from_fn(move |out| dimensions.iter().try_for_each(|dimension| write!(out, "[{dimension}]")))
}

/// `expr`, in parentheses unless it binds at least as tightly as `floor`.
fn operand(expr: &Expr, floor: u8) -> impl Display {
    let precedence = match expr.kind {
        ExprKind::Range(..) => 0,
        ExprKind::Binary(operator, ..) => operator.precedence(),
        // A member's point would read as part of the number.
        ExprKind::Unary(..) | ExprKind::Integer(..) | ExprKind::Real(..) => UNARY,
        _ => POSTFIX,
    };
    from_fn(move |out| if precedence < floor { write!(out, "({expr})") } else { write!(out, "{expr}") })
}

fn binary_operand(operator: BinaryOp, expr: &Expr, floor: u8) -> impl Display {
    let misleads = matches!(expr.kind, ExprKind::Binary(inner, ..) if operator.misleads_with(inner));
    operand(expr, if misleads { UNARY } else { floor })
}

fn write_quoted(out: &mut Formatter, template: &Template) -> Result {
    out.write_char('"')?;
    for part in template.parts.iter() {
        let text = match part {
            Part::Literal { text, .. } => text.replace("${", "$${"),
            Part::Insert(expr) => {
                write!(out, "${{{expr}}}")?;
                continue;
            }
        };
        for (at, character) in text.char_indices() {
            match character {
                '\n' | '\r' | '\t' | '\\' | '"' => write!(out, "{}", character.escape_default())?,
                // A last `$` would escape an insert that follows.
                _ if character.is_ascii_control() || &text[at..] == "$" => write!(out, "\\x{:02x}", character as u8)?,
                _ => out.write_char(character)?,
            }
        }
    }
    out.write_char('"')
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match &self.kind {
            ExprKind::Integer(value, IntegerSuffix::None) => write!(out, "{value}"),
            ExprKind::Integer(value, IntegerSuffix::Unsigned) => write!(out, "{value}u"),
            ExprKind::Integer(value, IntegerSuffix::Long) => write!(out, "{value}l"),
            ExprKind::Integer(value, IntegerSuffix::UnsignedLong) => write!(out, "{value}ul"),
            ExprKind::Real(text, RealSuffix::None) => write!(out, "{text}"),
            ExprKind::Real(text, RealSuffix::Float) => write!(out, "{text}f"),
            ExprKind::Real(text, RealSuffix::Half) => write!(out, "{text}h"),
            ExprKind::Text(template) => write_quoted(out, template),
            ExprKind::Name(name) => write!(out, "{name}"),
            ExprKind::List(items) => write!(out, "[{}]", joined(items, ", ")),
            ExprKind::Numbers(array) => write!(out, "[{}]", joined(&crate::numbers::literals(array), ", ")),
            ExprKind::Unary(operator, value) => write!(out, "{operator}{}", operand(value, UNARY)),
            ExprKind::Binary(operator, left, right) => {
                let left = binary_operand(*operator, left, operator.precedence());
                write!(out, "{left} {operator} {}", binary_operand(*operator, right, operator.precedence() + 1))
            }
            ExprKind::Range(start, end) => write!(out, "{}..{}", operand(start, 1), operand(end, 1)),
            ExprKind::Index(array, index) => write!(out, "{}[{index}]", operand(array, POSTFIX)),
            ExprKind::Member(object, name) => write!(out, "{}.{name}", operand(object, POSTFIX)),
            ExprKind::Call(function, arguments) => {
                write!(out, "{}({})", operand(function, POSTFIX), joined(arguments, ", "))
            }
            ExprKind::Comprehension { value, name, over } => write!(out, "{value} for {name} in {over}"),
            ExprKind::Output(name) => write!(out, "&{name}"),
        }
    }
}

impl Display for Ident {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(&self.name)
    }
}

impl Display for UnaryOp {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_char(match self {
            Self::Plus => '+',
            Self::Negate => '-',
            Self::Not => '!',
            Self::Complement => '~',
        })
    }
}

impl Display for BinaryOp {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(self.symbol())
    }
}

impl Display for Argument {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.name.iter().try_for_each(|name| write!(out, "{name} = "))?;
        write!(out, "{}", self.value)
    }
}

/// Without quotes, as the value of a text key.
impl Display for Template {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.parts.iter().try_for_each(|part| match part {
            Part::Literal { text, .. } => out.write_str(&text.replace("${", "$${")),
            Part::Insert(expr) => write!(out, "${{{expr}}}"),
        })
    }
}

impl Display for Declaration {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "{}{}", operand(&self.element, POSTFIX), bracketed(&self.dimensions))?;
        self.data.iter().try_for_each(|data| write!(out, " = {data}"))?;
        if self.with.is_empty() { Ok(()) } else { write!(out, " with {}", joined(&self.with, ", ")) }
    }
}

impl Display for Binding {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Value(value) => value.fmt(out),
            Self::Array(declaration) => declaration.fmt(out),
        }
    }
}

impl Display for Expected {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "{}", self.data)?;
        if !self.within.is_empty() {
            write!(out, " within {}", joined(&self.within, " or "))?;
        }
        if let Some(outliers) = &self.outliers {
            write!(out, " outliers {outliers}")?;
        }
        out.write_str(if self.unordered { " unordered" } else { "" })
    }
}

impl Display for Tolerance {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "{} {}", self.amount, self.unit)
    }
}

impl Display for Unit {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(match self {
            Self::Ulp => "ulp",
            Self::Abs => "abs",
            Self::Rel => "rel",
            Self::L2 => "l2",
        })
    }
}

impl Display for StructDefinition {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(if self.packed { "packed struct {" } else { "struct {" })?;
        for field in &self.fields {
            write!(out, " {} {}{};", field.element, field.name, bracketed(&field.dimensions))?;
        }
        out.write_str(" }")
    }
}

impl Display for Invocation {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.binding.iter().try_for_each(|name| write!(out, "{name} = "))?;
        write!(out, "{}({})", operand(&self.function, POSTFIX), joined(&self.arguments, ", "))
    }
}
