//! Texts with the driver's answers in them, and regular expressions.

use crate::c::posix_pattern;
use crate::c::text::string;
use clt_eval::{Result, Value};
use clt_syntax::ast::{Expr, ExprKind, Part, Template};

use super::{Term, Translator};
use crate::exporter::unexportable;
use crate::symbol::{Form, Symbol};

/// Stands in a text for each insert that only the program will know.
const HOLE: char = '\0';

impl Translator<'_> {
    pub fn template(&mut self, template: &Template) -> Result<Symbol> {
        let (text, inserts) = self.with_holes(template)?;
        Ok(filled(&text, &inserts))
    }

    pub(super) fn pattern(&mut self, pattern: &Expr) -> Result<Symbol> {
        let (text, inserts) = match (self.term(pattern)?, &pattern.kind) {
            (Term::Known(Value::Text(text)), _) if !text.contains(HOLE) => (text.to_string(), Vec::new()),
            (_, ExprKind::Text(template)) => self.with_holes(template)?,
            _ => return Err(self.refusal(pattern.span)),
        };
        let posix = posix_pattern(&text);
        Ok(filled(&posix.ok_or_else(|| unexportable(pattern.span, "a regular expression that POSIX lacks"))?, &inserts))
    }

    fn with_holes(&mut self, template: &Template) -> Result<(String, Vec<Symbol>)> {
        let (mut text, mut inserts) = (String::new(), Vec::new());
        for part in template.parts.iter() {
            let known = match part {
                Part::Literal { text, .. } => Some(text.to_string()),
                Part::Insert(expr) => self.evaluate(|it| it.insert(expr))?,
            };
            match (known, part) {
                (Some(known), _) if !known.contains(HOLE) => text += &known,
                (None, Part::Insert(expr)) => {
                    let symbol = self.symbol(expr)?;
                    if !matches!(symbol.form, Form::Text | Form::Integer(_)) {
                        return Err(self.refusal(expr.span));
                    }
                    text.push(HOLE);
                    inserts.push(symbol);
                }
                _ => return Err(unexportable(template.span, "a text that holds a NUL")),
            }
        }
        Ok((text, inserts))
    }
}

fn filled(text: &str, inserts: &[Symbol]) -> Symbol {
    if inserts.is_empty() {
        return Symbol::new(string(text), Form::Text);
    }
    let (mut format, mut values) = (text.replace('%', "%%"), String::new());
    for insert in inserts {
        let (conversion, cast) = match insert.form {
            Form::Text => ("%s", ""),
            Form::Integer(Some(scalar)) if !scalar.is_signed_integer() => ("%llu", "(unsigned long long)"),
            _ => ("%lld", "(long long)"),
        };
        format = format.replacen(HOLE, conversion, 1);
        values += &format!(", {cast}{}", insert.code);
    }
    Symbol::new(format!("formatted({}{values})", string(format)), Form::Text)
}
