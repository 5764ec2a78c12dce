//! Operators, with the exact integers that the language has and C lacks.

use crate::c::types;
use clt_eval::{Result, Value};
use clt_syntax::Span;
use clt_syntax::ast::{BinaryOp, Expr, UnaryOp};
use clt_value::{Format, Scalar, Type};

use super::{Term, Translator, field_of, scalar_of};
use crate::symbol::{Form, Item, Symbol};

/// The runtime's macro that rounds to double.
const ROUNDING: &str = "AS_DOUBLE";

fn may_be_negative(form: &Form) -> bool {
    match form {
        Form::Integer(scalar) => scalar.is_none_or(Scalar::is_signed_integer),
        Form::Literal(number) => *number < 0,
        _ => false,
    }
}

/// Whether C would turn a negative number beside it into a large one.
fn is_unsigned(form: &Form) -> bool {
    match form {
        Form::Literal(number) => *number > i128::from(i32::MAX),
        Form::Truth => false,
        other => !may_be_negative(other),
    }
}

fn exceeds_double(form: &Form) -> bool {
    match form {
        Form::Integer(scalar) => scalar.is_none_or(|scalar| scalar.size() > 4),
        Form::Literal(number) => number.unsigned_abs() > 1 << f64::MANTISSA_DIGITS,
        _ => false,
    }
}

/// The number as an `exact`; for an address, its bits.
pub fn exact(symbol: &Symbol) -> String {
    match symbol.form {
        Form::Integer(None) => symbol.code.clone(),
        Form::Handle(_) | Form::Pointer => format!("(exact)(size_t){}", symbol.code),
        _ => format!("(exact){}", symbol.code),
    }
}

/// The form that can hold any of these.
pub fn common_form(symbols: &[Symbol]) -> Option<Form> {
    let all = |is: fn(&Form) -> bool| symbols.iter().all(|symbol| is(&symbol.form));
    match &symbols.first()?.form {
        first if !matches!(first, Form::Literal(_)) && symbols.iter().all(|it| it.form == *first) => {
            Some(first.clone())
        }
        _ if all(|form| matches!(form, Form::Truth | Form::Flag)) => Some(Form::Truth),
        _ if all(Form::is_whole) => Some(Form::Integer(None)),
        _ if all(|form| form.is_whole() || matches!(form, Form::Real(_))) => Some(Form::Real(None)),
        _ => all(Form::is_address).then_some(Form::Pointer),
    }
}

pub fn joined(truths: &[Symbol], operator: BinaryOp) -> Symbol {
    match truths {
        [] => Symbol::truth(u8::from(operator == BinaryOp::And).to_string()),
        [only] => only.clone(),
        _ => {
            let codes: Vec<&str> = truths.iter().map(|truth| truth.code.as_str()).collect();
            Symbol::grouped(codes.join(&format!(" {} ", operator.symbol())), Form::Truth)
        }
    }
}

fn compared(left: &Symbol, operator: BinaryOp, right: &Symbol) -> Option<Symbol> {
    let (a, b, sign) = (&left.form, &right.form, operator.symbol());
    let is_number = |form: &Form| form.is_whole() || matches!(form, Form::Real(_));
    let is_integer = |form: &Form| form.is_whole() || form.is_address();
    let is_equality = matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual);
    // Compilers warn of what they can decide themselves.
    let is_plain = left.code != right.code && *a != Form::Truth && *b != Form::Truth;
    let signs_clash = may_be_negative(a) && is_unsigned(b) || may_be_negative(b) && is_unsigned(a);
    let code = match (a, b) {
        (Form::Text, Form::Text) if is_equality => format!("strcmp({}, {}) {sign} 0", left.code, right.code),
        // C would round the integer first.
        (Form::Real(_), whole) if exceeds_double(whole) => {
            format!("real_minus({}, {}) {sign} 0", left.code, right.code)
        }
        (whole, Form::Real(_)) if exceeds_double(whole) => {
            format!("0 {sign} real_minus({}, {})", right.code, left.code)
        }
        (Form::Real(Some(Scalar::Float)), whole) | (whole, Form::Real(Some(Scalar::Float))) if whole.is_whole() => {
            format!("(double){} {sign} (double){}", left.code, right.code)
        }
        (Form::Real(_), _) | (_, Form::Real(_)) if is_number(a) && is_number(b) => {
            format!("{} {sign} {}", left.code, right.code)
        }
        _ if is_plain && a.is_whole() && b.is_whole() && !signs_clash => format!("{} {sign} {}", left.code, right.code),
        _ if is_plain && is_equality && a.is_address() && (a == b || *b == Form::Pointer) => {
            format!("{} {sign} {}", left.code, right.code)
        }
        _ if is_integer(a) && is_integer(b) && !is_plain => {
            format!("as_exact({}) {sign} {}", exact(left), exact(right))
        }
        _ if is_integer(a) && is_integer(b) => format!("{} {sign} {}", exact(left), exact(right)),
        _ => return None,
    };
    Some(Symbol::grouped(code, Form::Truth))
}

impl Translator<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOp, operand: &Expr) -> Result<Symbol> {
        let symbol = self.symbol(operand)?;
        Ok(match (operator, &symbol.form) {
            (UnaryOp::Plus, _) => symbol,
            (UnaryOp::Not, Form::Truth | Form::Flag) => Symbol::grouped(format!("!{}", symbol.code), Form::Truth),
            (UnaryOp::Negate, Form::Real(_)) => Symbol::grouped(format!("-{}", symbol.code), Form::Real(None)),
            (UnaryOp::Negate, form) if form.is_whole() => {
                Symbol::grouped(format!("-{}", exact(&symbol)), Form::Integer(None))
            }
            (UnaryOp::Complement, Form::Integer(Some(scalar))) => {
                Symbol::grouped(format!("({})~{}", types::scalar(*scalar), symbol.code), symbol.form)
            }
            _ => return Err(self.refusal(operand.span)),
        })
    }

    pub(super) fn binary(&mut self, operator: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Result<Symbol> {
        if matches!(operator, BinaryOp::And | BinaryOp::Or) {
            let first = self.condition(left)?;
            // As in the language, what follows a settled condition is not looked at.
            let is_settled = first.code == if operator == BinaryOp::And { "0" } else { "1" };
            return Ok(if is_settled { first } else { joined(&[first, self.condition(right)?], operator) });
        }
        let (left, right) = (self.term(left)?, self.term(right)?);
        match operator {
            BinaryOp::Equal => self.equal(left, right, false, span),
            BinaryOp::NotEqual => match (&left, &right) {
                (Term::Code(Symbol { form: Form::List(_) | Form::Record(_), .. }) | Term::Several(_), _)
                | (_, Term::Code(Symbol { form: Form::List(_) | Form::Record(_), .. }) | Term::Several(_)) => {
                    Ok(Symbol::grouped(format!("!{}", self.equal(left, right, false, span)?.code), Form::Truth))
                }
                _ => self.relation(left, operator, right, span),
            },
            _ if operator.compares() => self.relation(left, operator, right, span),
            _ => {
                let (left, right) = (self.code(left, span)?, self.code(right, span)?);
                arithmetic(&left, operator, &right).ok_or_else(|| self.refusal(span))
            }
        }
    }

    /// Beside a `float`, `==` rounds a real to that type.
    fn relation(&mut self, left: Term, operator: BinaryOp, right: Term, span: Span) -> Result<Symbol> {
        let is_equality = matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual);
        let mut side = |term: &Term, other: &Term| match (term, other) {
            (
                Term::Known(value @ Value::Number(_)),
                Term::Code(Symbol { form: Form::Real(Some(Scalar::Float)), .. }),
            ) if is_equality && value.is_real_literal() => self.real(value, Format::Float, span),
            _ => self.code(term.clone(), span),
        };
        compared(&side(&left, &right)?, operator, &side(&right, &left)?).ok_or_else(|| self.refusal(span))
    }

    /// As entries and fields, vectors are equal as a whole and NaN equals NaN.
    pub(super) fn equal(&mut self, left: Term, right: Term, is_entry: bool, span: Span) -> Result<Symbol> {
        let is_list = |term: &Term| {
            matches!(term, Term::Several(_) | Term::Known(Value::List(_) | Value::Array(_)))
                || matches!(term, Term::Code(Symbol { form: Form::List(_), .. }))
        };
        if is_list(&left) || is_list(&right) {
            let (left, right) = (self.as_data(left, span)?, self.as_data(right, span)?);
            return self.equal_lists(left, right, span);
        }
        let is_record = |term: &Term| matches!(term, Term::Code(Symbol { form: Form::Record(_), .. }));
        if is_record(&left) || is_record(&right) {
            let (left, right) = (self.code(left, span)?, self.code(right, span)?);
            return self.with_variable(left, |this, left| {
                this.with_variable(right, |this, right| this.equal_records(left, right, is_entry, span))
            });
        }
        let equal = self.relation(left.clone(), BinaryOp::Equal, right.clone(), span)?;
        let (left, right) = (self.code(left, span)?, self.code(right, span)?);
        Ok(match (&left.form, &right.form) {
            (Form::Real(_), Form::Real(_)) if is_entry => Symbol::grouped(
                format!("{} || (isnan({}) && isnan({}))", equal.code, left.code, right.code),
                Form::Truth,
            ),
            _ => equal,
        })
    }

    fn equal_records(&mut self, left: &Symbol, right: &Symbol, is_entry: bool, span: Span) -> Result<Symbol> {
        let parts = |record: &Symbol| match &record.form {
            Form::Record(Type::Struct(layout)) => Some(layout.fields.iter().map(|it| field_of(record, it)).collect()),
            Form::Record(vector @ Type::Vector(..)) if is_entry => {
                Some(vector.leaves().iter().map(|leaf| scalar_of(record, leaf.scalar, leaf.offset)).collect())
            }
            _ => None,
        };
        let both: Option<(Vec<Symbol>, Vec<Symbol>)> = parts(left).zip(parts(right));
        let (left, right) = both.filter(|(a, b)| a.len() == b.len()).ok_or_else(|| self.refusal(span))?;
        let pairs = left.into_iter().zip(right).map(|(a, b)| self.equal(Term::Code(a), Term::Code(b), true, span));
        Ok(joined(&pairs.collect::<Result<Vec<_>>>()?, BinaryOp::And))
    }

    fn equal_lists(&mut self, left: Term, right: Term, span: Span) -> Result<Symbol> {
        match (left, right) {
            (Term::Several(left), Term::Several(right)) if left.len() != right.len() => Ok(Symbol::truth("0")),
            (Term::Several(left), Term::Several(right)) => {
                let pairs = left.into_iter().zip(right).map(|(left, right)| self.equal(left, right, true, span));
                Ok(joined(&pairs.collect::<Result<Vec<_>>>()?, BinaryOp::And))
            }
            (Term::Several(entries), list) | (list, Term::Several(entries)) => {
                let list = self.code(list, span)?;
                // An array may also be given flat, or scalar by scalar.
                let entry = match &list.form {
                    Form::List(entry @ (Item::C(_) | Item::Text)) => entry.clone(),
                    Form::List(entry @ Item::Element(Type::Scalar(_), inner)) if inner.is_empty() => entry.clone(),
                    _ => return Err(self.refusal(span)),
                };
                self.with_variable(list, |this, list| {
                    let length = format!("{} == {}", list.length(&entry).bare(), entries.len());
                    let mut truths = vec![Symbol::grouped(length, Form::Truth)];
                    for (index, wanted) in entries.into_iter().enumerate() {
                        truths.push(this.equal(
                            Term::Code(list.entry(&entry, &index.to_string())),
                            wanted,
                            true,
                            span,
                        )?);
                    }
                    Ok(joined(&truths, BinaryOp::And))
                })
            }
            (left, right) => {
                let (left, right) = (self.code(left, span)?, self.code(right, span)?);
                self.with_variable(left, |this, left| {
                    this.with_variable(right, |this, right| this.equal_spans(left, right, span))
                })
            }
        }
    }

    fn equal_spans(&mut self, left: &Symbol, right: &Symbol, span: Span) -> Result<Symbol> {
        let (Form::List(a), Form::List(b)) = (&left.form, &right.form) else { return Err(self.refusal(span)) };
        let (a, b, index) = (a.flattened(), b.flattened(), format!("at{}_", self.depth));
        let (first, second) = (Term::Code(left.entry(&a, &index)), Term::Code(right.entry(&b, &index)));
        let same = Self { depth: self.depth + 1, ..self.clone() }.equal(first, second, true, span)?;
        let (length, result) = (left.length(&a).code, format!("same{}_", self.depth));
        let filled = if matches!(a, Item::Element(..)) {
            format!("CHECK({}.size + {}.size > 0); ", left.code, right.code)
        } else {
            String::new()
        };
        Ok(Symbol::truth(format!(
            "({{ {filled}int {result} = {length} == {}; for (size_t {index} = 0; {result} && {index} < {length}; {index}++) \
             {{ {result} = {}; }} {result}; }})",
            right.length(&b).code,
            same.bare()
        )))
    }
}

fn arithmetic(left: &Symbol, operator: BinaryOp, right: &Symbol) -> Option<Symbol> {
    let sign = operator.symbol();
    let is_bitwise = matches!(operator, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
    let is_natural = |form: &Form| form.is_whole() && !may_be_negative(form) && *form != Form::Truth;
    let is_integer = |form: &Form| form.is_whole() || *form == Form::Pointer;
    let is_basic = matches!(operator, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide);
    match (&left.form, &right.form) {
        (a, b) if is_bitwise && is_natural(a) && is_natural(b) => {
            Some(Symbol::grouped(format!("{} {sign} {}", left.code, right.code), Form::Integer(Some(Scalar::ULong))))
        }
        (a, b) if is_integer(a) && is_integer(b) => {
            let right = if *b == Form::Pointer { exact(right) } else { right.code.clone() };
            let may_overflow = exceeds_double(a) || exceeds_double(b);
            Some(match operator {
                BinaryOp::Multiply if may_overflow => {
                    Symbol::new(format!("exact_product({}, {right})", exact(left)), Form::Integer(None))
                }
                BinaryOp::ShiftLeft => {
                    Symbol::new(format!("exact_shift({}, {right})", exact(left)), Form::Integer(None))
                }
                _ => Symbol::grouped(format!("{} {sign} {right}", exact(left)), Form::Integer(None)),
            })
        }
        _ if is_basic
            && common_form(&[left.clone(), right.clone()]).is_some_and(|form| matches!(form, Form::Real(_))) =>
        {
            Some(Symbol::new(
                format!("{ROUNDING}((wide_real){} {sign} {})", unrounded(left), unrounded(right)),
                Form::Real(None),
            ))
        }
        _ => None,
    }
}

/// A condition is about true values, so a formula is rounded only once, at its end.
fn unrounded(symbol: &Symbol) -> &str {
    symbol.code.strip_prefix(ROUNDING).unwrap_or(&symbol.code)
}
