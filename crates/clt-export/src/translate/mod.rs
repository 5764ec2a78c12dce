//! Expressions that depend on the driver, as C. Every part that does not is left to the evaluator.

mod beforehand;
mod expectation;
mod functions;
mod operators;
mod queries;
mod texts;

use crate::c::text::string;
use crate::c::types;
use clt_eval::{Evaluator, Host, Result, Stop, Value};
use clt_syntax::Span;
use clt_syntax::ast::{BinaryOp, Expr, ExprKind, Ident};
use clt_value::{Field, Format, Scalar, Type};

pub use beforehand::Beforehand;
pub use queries::{answer_form, answer_symbol};

use crate::exporter::{Exporter, unexportable};
use crate::knowledge::Knowledge;
use crate::knowledge::is_known;
use crate::symbol::{Form, Item, Symbol};
use clt_interp::expressions::declarations::complete;
use clt_interp::expressions::definitions;
use clt_interp::frame::Frame;

#[derive(Clone)]
pub enum Term {
    Known(Value),
    Code(Symbol),
    /// A list whose length is known.
    Several(Vec<Term>),
}

#[derive(Clone)]
pub struct Translator<'a> {
    frame: Frame,
    exporter: &'a Exporter,
    /// Tells the variables of nested statement expressions apart.
    depth: usize,
}

impl<'a> Translator<'a> {
    pub fn new(frame: &Frame, exporter: &'a Exporter) -> Self {
        Self { frame: frame.clone(), exporter, depth: 0 }
    }

    fn without_answers(&self) -> Beforehand<'_> {
        Beforehand::new(&self.frame, self.exporter, Knowledge::NO_ANSWERS)
    }

    fn evaluate<T>(&self, work: impl FnOnce(Evaluator) -> T) -> T {
        work(self.without_answers().evaluator())
    }

    /// The value of a name, symbols and all.
    fn named(&self, name: &str, span: Span) -> Result<Value> {
        match definitions::named(&self.frame, name, span)? {
            Some(Value::Unknown) => {
                Err(unexportable(span, format!("`{name}`, which may or may not have a value here")))
            }
            Some(value) => Ok(value),
            None => Ok(self.without_answers().lookup(name, span)?.unwrap_or(Value::Unknown)),
        }
    }

    fn refusal(&self, span: Span) -> Stop {
        unexportable(
            span,
            format!("`{}`, which depends on the driver and has no form in C", self.exporter.abridged(span)),
        )
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Symbol> {
        let symbol = self.symbol(expr)?;
        if matches!(symbol.form, Form::Truth | Form::Flag) { Ok(symbol) } else { Err(self.refusal(expr.span)) }
    }

    /// The condition that the expression has this value.
    pub fn gives(&mut self, expr: &Expr, value: &Value) -> Result<Symbol> {
        match value {
            Value::Bool(true) => self.condition(expr),
            Value::Bool(false) => Ok(Symbol::truth(format!("!{}", self.condition(expr)?.code))),
            _ => {
                let term = self.term(expr)?;
                self.equal(term, Term::Known(value.clone()), false, expr.span)
            }
        }
    }

    pub fn symbol(&mut self, expr: &Expr) -> Result<Symbol> {
        let term = self.term(expr)?;
        self.code(term, expr.span)
    }

    pub fn term(&mut self, expr: &Expr) -> Result<Term> {
        let span = expr.span;
        let value = match self.evaluate(|it| it.value(expr)) {
            _ if matches!(expr.kind, ExprKind::Comprehension { .. }) => Value::Unknown,
            // The program may never come to this part.
            Err(Stop::Failures(_)) => return Err(self.refusal(span)),
            value => value?,
        };
        if is_known(&value) {
            let named = value.as_integer().filter(|_| self.names_constants(expr)).map(|number| match &expr.kind {
                ExprKind::Name(name) => Symbol::new(&**name, Form::Literal(number)),
                _ => Symbol::grouped(expr, Form::Literal(number)),
            });
            return Ok(named.map_or(Term::Known(value), Term::Code));
        }
        Ok(Term::Code(match &expr.kind {
            ExprKind::Name(name) => match (self.named(name, span)?, &**name) {
                (Value::Unknown, "opencl" | "opencl_c") => Symbol::version(name),
                (Value::Unknown, "stdout") if self.exporter.draft().captures_output => {
                    Symbol::new("output_since(0)", Form::Text)
                }
                (Value::Unknown, _) => return Err(self.refusal(span)),
                (value, _) => return Ok(self.imported(value)),
            },
            ExprKind::Comprehension { value, name, over } => {
                let items = self.known_items(over)?.ok_or_else(|| self.refusal(span))?;
                return items
                    .into_iter()
                    .map(|item| self.binding(name, item).term(value))
                    .collect::<Result<_>>()
                    .map(Term::Several);
            }
            ExprKind::List(only) if matches!(only[..], [Expr { kind: ExprKind::Comprehension { .. }, .. }]) => {
                return self.term(&only[0]);
            }
            ExprKind::List(entries) => {
                return entries.iter().map(|it| self.term(it)).collect::<Result<_>>().map(Term::Several);
            }
            ExprKind::Text(template) => self.template(template)?,
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand)?,
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, span)?,
            ExprKind::Member(owner, name) => self.member(owner, name, span)?,
            ExprKind::Index(list, index) => return self.index(list, index, span),
            ExprKind::Call(function, arguments) => return self.function(function, arguments, span),
            _ => return Err(self.refusal(span)),
        }))
    }

    /// Such as `CL_A | CL_B`, which reads better than its value.
    fn names_constants(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => {
                self.frame.case().api.constant(name).is_some() && !definitions::is_named(&self.frame, name)
            }
            ExprKind::Binary(BinaryOp::BitOr, left, right) => self.names_constants(left) && self.names_constants(right),
            _ => false,
        }
    }

    fn imported(&self, value: Value) -> Term {
        match (self.exporter.symbol_of(&self.frame, &value), value) {
            (Some(symbol), _) => Term::Code(symbol),
            (None, Value::List(entries)) => Term::Several(entries.iter().map(|it| self.imported(it.clone())).collect()),
            (None, value) => Term::Known(value),
        }
    }

    fn code(&mut self, term: Term, span: Span) -> Result<Symbol> {
        let value = match term {
            Term::Code(symbol) => return Ok(symbol),
            Term::Several(_) => return Err(self.refusal(span)),
            Term::Known(value) => value,
        };
        let address = |object, offset: u64| {
            let word = complete(&self.frame, object)?.raw;
            let symbol = self.exporter.draft().places.symbol(word + offset);
            symbol.or((word == 0).then(|| Symbol::new("NULL", Form::Pointer))).ok_or_else(|| self.refusal(span))
        };
        if let Some(number) = value.as_integer() {
            return Ok(Symbol::number(types::integer(number), Form::Literal(number)));
        }
        Ok(match &value {
            Value::Bool(truth) => Symbol::truth(u8::from(*truth).to_string()),
            Value::Null => Symbol::new("NULL", Form::Pointer),
            Value::Text(text) if !text.contains('\0') => Symbol::new(string(&**text), Form::Text),
            Value::Object(object) => address(*object, 0)?,
            Value::Address { base, offset } => address(*base, *offset)?,
            Value::Array(array) => {
                let entry = Item::Element(array.element.clone(), array.dimensions[1..].to_vec());
                Symbol::new(self.span_of(&array.element, &array.bytes), Form::List(entry))
            }
            _ => match value.typed_bytes() {
                Some((ty @ (Type::Struct(_) | Type::Vector(..)), bytes)) => {
                    Symbol::new(self.span_of(&ty, &bytes), Form::Record(ty))
                }
                _ => self.real(&value, Format::Double, span)?,
            },
        })
    }

    fn real(&self, value: &Value, format: Format, span: Span) -> Result<Symbol> {
        let bytes = self.evaluate(|it| it.encode(value, &Type::Scalar(format.scalar()), span)).ok().flatten();
        let real = format.decode(format.scalar().read_bits(&bytes.ok_or_else(|| self.refusal(span))?));
        Ok(Symbol::number(types::real(format, real), Form::Real(None)))
    }

    fn span_of(&self, element: &Type, bytes: &[u8]) -> String {
        let mut draft = self.exporter.draft();
        let addresses = draft.places.addresses_in(element, bytes);
        let data = draft.body.data("values", element, bytes, &addresses);
        format!("((struct byte_span){{(void *){data}, {}}})", bytes.len())
    }

    /// Memory stands for the data that the spec gave it, and a known list for its entries.
    fn as_data(&self, term: Term, span: Span) -> Result<Term> {
        Ok(match term {
            Term::Known(Value::Object(object)) if self.frame.shape(object).is_some() => {
                match self.without_answers().data(object, span)? {
                    Value::Unknown => return Err(self.refusal(span)),
                    array => Term::Known(array),
                }
            }
            Term::Known(list @ Value::List(_)) => self.imported(list),
            other => other,
        })
    }

    /// Both sides, if they are whole numbers.
    pub fn whole_numbers(&mut self, left: &Expr, right: &Expr) -> Option<(Symbol, Symbol)> {
        let is_number = |term: &Term| match term {
            Term::Code(symbol) => symbol.form.is_whole(),
            other => matches!(other, Term::Known(value) if value.as_integer().is_some()),
        };
        let mut side =
            |expr: &Expr| self.term(expr).ok().filter(is_number).and_then(|it| self.code(it, expr.span).ok());
        side(left).zip(side(right))
    }

    fn whole_number(&mut self, expr: &Expr) -> Result<Symbol> {
        Some(self.symbol(expr)?).filter(|symbol| symbol.form.is_whole()).ok_or_else(|| self.refusal(expr.span))
    }

    fn index(&mut self, list: &Expr, index: &Expr, span: Span) -> Result<Term> {
        let list = self.term(list)?;
        let list = match self.as_data(list, span)? {
            Term::Several(entries) => return self.pick(entries, index),
            list => self.code(list, span)?,
        };
        Ok(Term::Code(match (&list.form, &index.kind) {
            (Form::List(entry), ExprKind::Range(start, end)) => {
                let mut offset =
                    |bound| Ok::<_, Stop>(format!("(exact){} * {}", self.whole_number(bound)?.code, entry.size()));
                Symbol::new(format!("part_of({}, {}, {})", list.code, offset(start)?, offset(end)?), list.form.clone())
            }
            (Form::List(entry), _) => list.entry(entry, self.whole_number(index)?.bare()),
            _ => return Err(self.refusal(span)),
        }))
    }

    fn pick(&mut self, entries: Vec<Term>, index: &Expr) -> Result<Term> {
        let position = self.whole_number(index)?;
        if let Form::Literal(position) = position.form {
            let entry = usize::try_from(position).ok().and_then(|position| entries.into_iter().nth(position));
            return entry.ok_or_else(|| self.refusal(index.span));
        }
        let entries = entries.into_iter().map(|entry| self.code(entry, index.span)).collect::<Result<Vec<_>>>()?;
        let form = operators::common_form(&entries).ok_or_else(|| self.refusal(index.span))?;
        let codes: Vec<&str> = entries.iter().map(Symbol::bare).collect();
        let (ty, count) = (form.c_type(), codes.len());
        let list = format!("((struct byte_span){{(void *)({ty}[]){{{}}}, {count} * sizeof({ty})}})", codes.join(", "));
        Ok(Term::Code(Symbol::new(format!("ENTRY({ty}, {list}, {})", position.bare()), form)))
    }

    fn member(&mut self, owner: &Expr, name: &Ident, span: Span) -> Result<Symbol> {
        if owner.as_name() == Some("process")
            && &*name.name == "memory"
            && !definitions::is_named(&self.frame, "process")
        {
            return Ok(Symbol::new("resident_memory()", Form::Integer(Some(Scalar::Long))));
        }
        let owner = match self.term(owner)? {
            Term::Known(Value::Object(object)) => return self.member_of_object(object, name),
            other => self.code(other, span)?,
        };
        let found = match &owner.form {
            Form::Handle(kind) => return self.query(&owner.code, kind, "device", name),
            Form::Record(Type::Struct(layout)) => {
                layout.fields.iter().find(|field| *field.name == *name.name).map(|field| field_of(&owner, field))
            }
            Form::Record(Type::Vector(scalar, lanes)) => {
                let numbered = name.name.strip_prefix(['s', 'S']).filter(|digit| digit.len() == 1);
                let lane = numbered.and_then(|digit| usize::from_str_radix(digit, 16).ok());
                let lane = lane.or_else(|| ["x", "y", "z", "w"].iter().position(|letter| *letter == &*name.name));
                lane.filter(|lane| *lane < usize::from(*lanes))
                    .map(|lane| scalar_of(&owner, *scalar, lane * scalar.size()))
            }
            _ => None,
        };
        found.ok_or_else(|| self.refusal(span))
    }

    /// `work` gets a symbol that it may use many times.
    fn with_variable(
        &mut self,
        symbol: Symbol,
        work: impl FnOnce(&mut Self, &Symbol) -> Result<Symbol>,
    ) -> Result<Symbol> {
        if symbol.is_variable() {
            return work(self, &symbol);
        }
        let mut inner = Self { depth: self.depth + 1, ..self.clone() };
        let name = format!("held{}_", self.depth);
        let result = work(&mut inner, &Symbol::new(&name, symbol.form.clone()))?;
        let declaration = types::declaration(&symbol.form.c_type(), &name);
        Ok(Symbol::new(format!("({{ {declaration} = {}; {}; }})", symbol.bare(), result.bare()), result.form))
    }
}

fn is_text(field: &Field) -> bool {
    field.element == Type::Scalar(Scalar::Char) && !field.dimensions.is_empty()
}

fn field_of(record: &Symbol, field: &Field) -> Symbol {
    let end = field.offset + field.count() * field.element.size();
    let part = format!("part_of({}, {}, {end})", record.code, field.offset);
    let is_c_struct = matches!(&record.form, Form::Record(Type::Struct(layout)) if layout.name.starts_with("cl_"));
    match (&field.element, &field.dimensions[..]) {
        _ if is_c_struct && is_text(field) => Symbol::new(format!("text_in({part})"), Form::Text),
        (Type::Scalar(scalar), []) => scalar_of(record, *scalar, field.offset),
        (element, []) => Symbol::new(part, Form::Record(element.clone())),
        (element, [_, inner @ ..]) => Symbol::new(part, Form::List(Item::Element(element.clone(), inner.to_vec()))),
    }
}

fn scalar_of(record: &Symbol, scalar: Scalar, offset: usize) -> Symbol {
    match Form::of_element(&Type::Scalar(scalar)) {
        form @ Form::Record(_) => Symbol::new(format!("part_of({}, {offset}, {offset} + 2)", record.code), form),
        form => Symbol::new(format!("FIELD({}, {}, {offset})", form.c_type(), record.code), form),
    }
}
