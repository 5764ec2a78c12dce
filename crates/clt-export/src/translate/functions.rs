//! Functions and reductions.

use crate::c::types;
use clt_eval::{Capability, Host, Result, Value};
use clt_syntax::Span;
use clt_syntax::ast::{Argument, BinaryOp, Expr, ExprKind, Ident};
use clt_value::Type;

use super::operators::{common_form, exact, joined};
use super::queries::capability_in_c;
use super::{Beforehand, Term, Translator};
use crate::knowledge::Knowledge;
use crate::symbol::{Form, Item, Symbol};
use clt_interp::expressions::contents;
use clt_interp::scope::Origin;

/// A known sequence of at most this length is written out, entry by entry.
const UNROLLED: usize = 16;

/// The turns of a loop in C.
pub struct Turns {
    /// The statement before the loop, and what stands in the parentheses after `for`.
    pub before: String,
    pub header: String,
    pub has_any: String,
    pub item: Symbol,
}

/// What a reduction computes from each item.
type Reading<'r, 'a> = &'r dyn Fn(&mut Translator<'a>, Term) -> Result<Symbol>;

impl<'a> Translator<'a> {
    pub(super) fn function(&mut self, function: &Expr, arguments: &[Argument], span: Span) -> Result<Term> {
        if let Some(own) = function.as_name().and_then(|name| self.frame.function(name)) {
            let mut body = Self { frame: self.frame.of_case(), ..*self };
            for (position, Argument { name, value }) in arguments.iter().enumerate() {
                let parameter = name.as_ref().or(own.parameters.get(position)).ok_or_else(|| self.refusal(span))?;
                body = body.binding(parameter, self.term(value)?);
            }
            return body.term(&own.body);
        }
        let values: Vec<&Expr> = arguments.iter().map(|argument| &argument.value).collect();
        Ok(Term::Code(match (function.as_name().unwrap_or_default(), &values[..]) {
            ("if", [condition, yes, no]) => return self.choice(condition, [yes, no], span),
            ("result", [memory]) => return self.result(memory),
            ("address", [_]) => {
                let expr = Expr { kind: ExprKind::Call(function.clone().into(), arguments.into()), span };
                let value =
                    Beforehand::new(&self.frame, self.exporter, Knowledge::WITH_ADDRESSES).evaluator().value(&expr)?;
                return if matches!(value, Value::Address { .. }) {
                    Ok(Term::Known(value))
                } else {
                    Err(self.refusal(span))
                };
            }
            ("has", [what]) => match self.term(what)? {
                Term::Known(Value::Text(name)) => {
                    capability_in_c(&self.exporter.real.device.facts, &Capability::Named(&name))
                }
                Term::Known(Value::Type(ty)) => {
                    capability_in_c(&self.exporter.real.device.facts, &Capability::Type(&ty))
                }
                _ => return Err(self.refusal(span)),
            },
            ("len", [list]) => match self.term(list)? {
                Term::Several(entries) => return Ok(Term::Known(Value::integer(entries.len() as i128))),
                Term::Code(Symbol { code, form: Form::Text, .. }) => Symbol::size(format!("strlen({code})")),
                Term::Code(ref list @ Symbol { form: Form::List(ref entry), .. }) => list.length(entry),
                _ => return Err(self.refusal(span)),
            },
            ("lines", [text]) => Symbol::new(format!("lines_of({})", self.text(text)?), Form::List(Item::Text)),
            ("matches", [text, pattern]) => {
                Symbol::truth(format!("text_matches({}, {})", self.text(text)?, self.pattern(pattern)?.code))
            }
            ("contains", [whole, part]) => match (self.term(whole)?, self.term(part)?) {
                (text @ (Term::Known(Value::Text(_)) | Term::Code(Symbol { form: Form::Text, .. })), _) => {
                    let (text, part) = (self.code(text, span)?.code, self.text(part)?);
                    Symbol::grouped(format!("strstr({text}, {part}) != NULL"), Form::Truth)
                }
                (_, part) => self.reduce("any", whole, &|this, item| this.equal(item, part.clone(), true, span))?,
            },
            (name @ ("all" | "any" | "count" | "sum" | "min" | "max"), [sequence]) => match &sequence.kind {
                ExprKind::Comprehension { value, name: variable, over } => {
                    self.reduce(name, over, &|this, item| this.binding(variable, item).symbol(value))?
                }
                _ => self.reduce(name, sequence, &|this, item| this.code(item, span))?,
            },
            (name @ ("min" | "max"), [left, right]) => {
                let (left, right) = (self.whole_number(left)?, self.whole_number(right)?);
                Symbol::new(format!("exact_{name}({}, {})", left.bare(), right.bare()), Form::Integer(None))
            }
            ("popcount", [number]) => match self.whole_number(number)? {
                Symbol { code, form: form @ Form::Integer(Some(scalar)), .. } => {
                    Symbol::new(format!("__builtin_popcountll(({}){code})", types::scalar(scalar.unsigned())), form)
                }
                _ => return Err(self.refusal(span)),
            },
            ("abs", [number]) => {
                let number = self.whole_number(number)?;
                self.with_variable(number, |_, number| {
                    Ok(Symbol::new(format!("exact_max({}, -{})", number.bare(), exact(number)), Form::Integer(None)))
                })?
            }
            (_, [operand]) => self.cast(function, operand, span)?,
            _ => return Err(self.refusal(span)),
        }))
    }

    fn text(&mut self, expr: &Expr) -> Result<String> {
        let symbol = self.symbol(expr)?;
        if symbol.form == Form::Text { Ok(symbol.code) } else { Err(self.refusal(expr.span)) }
    }

    fn cast(&mut self, ty: &Expr, operand: &Expr, span: Span) -> Result<Symbol> {
        let Ok(Value::Type(Type::Scalar(scalar))) = self.evaluate(|it| it.value(ty)) else {
            return Err(self.refusal(span));
        };
        let (operand, form) = (self.symbol(operand)?, Form::of_element(&Type::Scalar(scalar)));
        let code = match (&operand.form, &form) {
            (Form::Pointer, Form::Integer(_)) => exact(&operand),
            (Form::Real(_), Form::Real(_)) => operand.code,
            (from, Form::Integer(_) | Form::Real(_)) if from.is_whole() => operand.code,
            _ => return Err(self.refusal(span)),
        };
        Ok(Symbol::grouped(format!("({}){code}", types::scalar(scalar)), form))
    }

    fn choice(&mut self, condition: &Expr, [yes, no]: [&Expr; 2], span: Span) -> Result<Term> {
        if let Term::Known(Value::Bool(holds)) = self.term(condition)? {
            return self.term(if holds { yes } else { no });
        }
        let (condition, branches) = (self.condition(condition)?, [self.symbol(yes)?, self.symbol(no)?]);
        let form = common_form(&branches).ok_or_else(|| self.refusal(span))?;
        let [yes, no] = branches.map(|branch| match &form {
            Form::Integer(None) => exact(&branch),
            Form::Pointer => format!("(void *){}", branch.code),
            _ => branch.code,
        });
        Ok(Term::Code(Symbol::grouped(format!("{} ? {yes} : {no}", condition.code), form)))
    }

    /// Reads the memory before the statement that this expression is in.
    fn result(&mut self, memory: &Expr) -> Result<Term> {
        if let ExprKind::Index(outer, index) = &memory.kind
            && !matches!(self.term(memory), Ok(Term::Known(Value::Object(_))))
        {
            let name = Expr { kind: ExprKind::Name("result".into()), span: memory.span };
            let whole = ExprKind::Call(name.into(), [Argument { name: None, value: Expr::clone(outer) }].into());
            return self.index(&Expr { kind: whole, span: outer.span }, index, memory.span);
        }
        let Term::Known(Value::Object(object)) = self.term(memory)? else { return Err(self.refusal(memory.span)) };
        let array = contents::read(&self.frame, object, None, memory.span)?.ok_or_else(|| self.refusal(memory.span))?;
        let code =
            format!("((struct byte_span){{{}, {}}})", self.exporter.draft().places.lent_name(), array.bytes.len());
        Ok(Term::Code(Symbol::new(code, Form::List(Item::Element(array.element, array.dimensions[1..].to_vec())))))
    }

    /// A translator in which the name stands for the term.
    pub(super) fn binding(&self, name: &Ident, term: Term) -> Self {
        Self { frame: self.frame.turn(name, self.value_of(term), Origin::NONE), ..*self }
    }

    fn value_of(&self, term: Term) -> Value {
        match term {
            Term::Known(value) => value,
            Term::Several(terms) => Value::List(terms.into_iter().map(|term| self.value_of(term)).collect()),
            Term::Code(Symbol { form: Form::Literal(number), .. }) => Value::integer(number),
            Term::Code(symbol) => self.exporter.value_for(&self.frame, symbol),
        }
    }

    /// The items, if their number is known and small enough.
    pub(super) fn known_items(&mut self, over: &Expr) -> Result<Option<Vec<Term>>> {
        if matches!(over.kind, ExprKind::Range(..)) {
            return Ok(match self.evaluate(|it| it.value(over))? {
                Value::Range(start, end) if end - start <= UNROLLED as i128 => {
                    Some((start..end).map(|number| Term::Known(Value::integer(number))).collect())
                }
                _ => None,
            });
        }
        // Translating `result` twice would read twice.
        if !matches!(&over.kind, ExprKind::List(_) | ExprKind::Name(_))
            && matches!(self.evaluate(|it| it.value(over))?, Value::Unknown)
        {
            return Ok(None);
        }
        let term = self.term(over)?;
        Ok(if let Term::Several(items) = self.as_data(term, over.span)? { Some(items) } else { None })
    }

    /// A loop over a range or a list, whose variables get these names.
    pub fn turns(&mut self, over: &Expr, [whole, index]: [&str; 2]) -> Result<Turns> {
        if let ExprKind::Range(start, end) = &over.kind {
            let (start, end) = (self.whole_number(start)?, self.whole_number(end)?);
            return Ok(Turns {
                before: format!("exact {whole} = {};", end.bare()),
                header: format!("exact {index} = {}; {index} < {whole}; {index}++", start.bare()),
                has_any: format!("{} < {whole}", start.code),
                item: Symbol::new(index, Form::Integer(None)),
            });
        }
        let list = self.term(over)?;
        let list = self.as_data(list, over.span).and_then(|list| self.code(list, over.span))?;
        let Form::List(entry) = &list.form else { return Err(self.refusal(over.span)) };
        let held = Symbol::new(whole, list.form.clone());
        Ok(Turns {
            before: format!("struct byte_span {whole} = {};", list.code),
            header: format!("size_t {index} = 0; {index} < {}; {index}++", held.length(entry).bare()),
            has_any: format!("{whole}.size > 0"),
            item: held.entry(entry, index),
        })
    }

    fn reduce(&mut self, reduction: &str, over: &Expr, reading: Reading<'_, 'a>) -> Result<Symbol> {
        let is_logical = matches!(reduction, "all" | "any");
        let form = if is_logical { Form::Truth } else { Form::Integer(None) };
        let read = |this: &mut Self, item| {
            let symbol = reading(this, item)?;
            match &symbol.form {
                Form::Truth => Ok(symbol),
                form if !form.is_whole() => Err(this.refusal(over.span)),
                _ if is_logical || reduction == "count" => {
                    Ok(Symbol::grouped(format!("{} != 0", symbol.code), Form::Truth))
                }
                _ => Ok(symbol),
            }
        };
        if let Some(items) = self.known_items(over)? {
            let values = items.into_iter().map(|item| read(self, item)).collect::<Result<Vec<_>>>()?;
            let codes = values.iter().map(exact);
            return match reduction {
                "all" | "min" | "max" if values.is_empty() => Err(self.refusal(over.span)),
                "all" => Ok(joined(&values, BinaryOp::And)),
                "any" => Ok(joined(&values, BinaryOp::Or)),
                "min" | "max" => Ok(Symbol::new(
                    codes.reduce(|a, b| format!("exact_{reduction}({a}, {b})")).unwrap_or_default(),
                    form,
                )),
                _ => Ok(Symbol::grouped(codes.reduce(|a, b| format!("{a} + {b}")).unwrap_or_else(|| "0".into()), form)),
            };
        }
        let [whole, index, total] = ["over", "at", reduction].map(|stem| format!("{stem}{}_", self.depth));
        let turns = self.turns(over, [&whole, &index])?;
        let value = read(&mut Self { depth: self.depth + 1, ..self.clone() }, Term::Code(turns.item))?;
        let (start, step) = match reduction {
            "all" => ("1", format!("{total} && {}", value.code)),
            "any" => ("0", format!("{total} || {}", value.code)),
            "min" => ("(exact)1 << 126", format!("exact_min({total}, {})", value.bare())),
            "max" => ("-((exact)1 << 126)", format!("exact_max({total}, {})", value.bare())),
            _ => ("0", format!("{total} + {}", value.code)),
        };
        let filled = if matches!(reduction, "all" | "min" | "max") {
            format!(" CHECK({});", turns.has_any)
        } else {
            String::new()
        };
        let (before, header, ty) = (turns.before, turns.header, form.c_type());
        Ok(Symbol::new(
            format!("({{ {before}{filled} {ty} {total} = {start}; for ({header}) {{ {total} = {step}; }} {total}; }})"),
            form,
        ))
    }
}
