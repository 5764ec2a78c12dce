//! What the exporter may know of a value beforehand, and what it leaves to the program.

use clt_eval::{Host, Object, Result, Value};
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};

use super::translate::{Term, Translator};
use super::{Exporter, Form, Symbol, unexportable};
use crate::scope::Scope;
use crate::state::{Kind, Thing};

#[derive(Clone, Copy, Default)]
pub struct Foresight {
    /// What only the program can know is `Unknown`, for translation. Otherwise it is refused.
    tolerant: bool,
    device: DeviceAnswers,
    /// Stand-ins may be stored and passed on, but say nothing about which addresses are equal or aligned.
    pub hides_addresses: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum DeviceAnswers {
    /// Asked now; the program checks that it gets the same.
    #[default]
    Assumed,
    /// Asked now; the caller sees to the check.
    Previewed,
    Left,
}

impl Foresight {
    /// Nothing that any driver says is known.
    pub const BLIND: Self = Self { tolerant: true, device: DeviceAnswers::Left, hides_addresses: true };
    /// The device's answers are.
    pub const SIGHTED: Self = Self { device: DeviceAnswers::Assumed, ..Self::BLIND };
    pub const PREVIEW: Self = Self { device: DeviceAnswers::Previewed, ..Self::BLIND };
    /// For data, which may hold addresses.
    pub const DATA: Self = Self { hides_addresses: false, ..Self::SIGHTED };

    pub fn sees_device(self) -> bool {
        self.device != DeviceAnswers::Left
    }
}

/// Whether an operator works on an address, which then must not be a stand-in.
pub fn computes_with_address(expr: &Expr) -> bool {
    fn is_address(expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call(name, arguments)
            if name.as_name() == Some("address") || matches!(&arguments[..], [only] if is_address(&only.value)))
    }
    let mut found = false;
    expr.walk(&mut |inner| found |= matches!(&inner.kind, ExprKind::Binary(_, a, b) if is_address(a) || is_address(b)));
    found
}

fn compares(expr: &Expr) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| {
        found |= match &inner.kind {
            ExprKind::Binary(operator, ..) => matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual),
            ExprKind::Call(name, _) => name.as_name() == Some("contains"),
            _ => false,
        }
    });
    found
}

pub fn is_known(value: &Value) -> bool {
    match value {
        Value::List(entries) => entries.iter().all(is_known),
        other => !matches!(other, Value::Unknown),
    }
}

impl Scope<'_> {
    pub fn foreseeing<T>(&self, foresight: Foresight, work: impl FnOnce() -> T) -> T {
        let outer = self.foresight.replace(foresight);
        let result = work();
        self.foresight.set(outer);
        result
    }

    /// The evaluator's answer for what only the program will know.
    pub fn left_to_program(&self, span: Span) -> Result<Value> {
        if self.foresight.get().tolerant {
            return Ok(Value::Unknown);
        }
        let title = format!("cannot export a size, text or data that depends on `{}`", self.quote(span));
        Err(Diagnostic::error(span, title).note("only the driver can tell it, when the program runs").into())
    }

    /// Takes an answer of the device as given. The program checks `condition`, unless a caller checks something wider.
    pub fn assume(&self, exporter: &Exporter, condition: &Symbol) {
        if self.foresight.get().device == DeviceAnswers::Assumed {
            exporter.draft().establish("ASSUME", condition.bare());
        }
    }

    pub fn symbol_of(&self, value: &Value) -> Option<Symbol> {
        let (Value::Object(object), Some(exporter)) = (value, self.exporter()) else { return None };
        let thing = self.run.thing(*object);
        exporter.draft().places.symbol(thing.raw).filter(|_| matches!(thing.kind, Kind::Symbol))
    }

    /// What the evaluator may see of a name's value.
    pub fn foreseen(&self, value: Value, span: Span) -> Result<Value> {
        fn has_symbol(scope: &Scope, value: &Value) -> bool {
            match value {
                Value::List(entries) => entries.iter().any(|entry| has_symbol(scope, entry)),
                other => matches!(other, Value::Unknown) || scope.symbol_of(other).is_some(),
            }
        }
        if self.exporter().is_some() && has_symbol(self, &value) { self.left_to_program(span) } else { Ok(value) }
    }

    /// The value, in which objects stand for whatever only the program will know.
    pub fn exported_value(&self, exporter: &Exporter, expr: &Expr, name: &str) -> Result<Value> {
        let hides_addresses = computes_with_address(expr) || compares(expr);
        let evaluate = |how| self.foreseeing(Foresight { hides_addresses, ..how }, || self.evaluator().value(expr));
        let value = evaluate(Foresight::BLIND)?;
        if is_known(&value) {
            return Ok(value);
        }
        let mut translator = Translator::new(self, exporter);
        let value = evaluate(Foresight::PREVIEW)?;
        if !is_known(&value) {
            let term = translator.term(expr)?;
            return Ok(self.kept_in_variables(exporter, term, name));
        }
        // Many devices may give the same number from different answers.
        let is_simple = value.as_integer().is_some() || matches!(value, Value::Bool(_));
        match is_simple.then(|| translator.gives(expr, &value)) {
            Some(Ok(condition)) => exporter.draft().establish("ASSUME", condition.bare()),
            _ => drop(evaluate(Foresight::SIGHTED)?),
        }
        Ok(value)
    }

    fn kept_in_variables(&self, exporter: &Exporter, term: Term, name: &str) -> Value {
        match term {
            Term::Known(value) => value,
            Term::Several(terms) => {
                Value::List(terms.into_iter().map(|term| self.kept_in_variables(exporter, term, name)).collect())
            }
            Term::Code(symbol) => self.variable_for(exporter, symbol, name),
        }
    }

    /// Evaluates the symbol here, once.
    pub fn variable_for(&self, exporter: &Exporter, symbol: Symbol, name: &str) -> Value {
        let is_variable = clt_export::text::identifiers(&symbol.code).next() == Some(&symbol.code);
        let code = match is_variable {
            true => symbol.code,
            false => exporter.draft().body.variable(&symbol.form.c_type(), name, symbol.bare()),
        };
        self.value_for(exporter, Symbol { code, ..symbol })
    }

    pub fn value_for(&self, exporter: &Exporter, symbol: Symbol) -> Value {
        let kind = match &symbol.form {
            Form::Handle(kind) => Kind::Handle(kind.clone()),
            Form::Pointer => Kind::Pointer,
            _ => Kind::Symbol,
        };
        Value::Object(self.run.add(Thing::new(kind, exporter.draft().stand_in(symbol))))
    }

    /// The C for a condition that the program is to evaluate, unless no driver has a say in it.
    pub fn exported_condition(&self, exporter: &Exporter, expr: &Expr) -> Result<Symbol> {
        let known = |how| self.foreseeing(how, || self.evaluator().condition(expr));
        let constant = |holds: bool| Symbol::new(u8::from(holds).to_string(), Form::Literal(holds.into()));
        if let Some(holds) = known(Foresight::BLIND)? {
            return Ok(constant(holds));
        }
        match Translator::new(self, exporter).condition(expr) {
            Err(untranslated @ clt_eval::Stop::Mistakes(_)) => {
                known(Foresight::SIGHTED)?.map(constant).ok_or(untranslated)
            }
            translated => translated,
        }
    }

    /// The handle or address of an object, where that may be a stand-in.
    pub fn foreseen_address(&self, address: u64) -> Option<u64> {
        let Some(exporter) = self.exporter() else { return (!self.is_checking()).then_some(address) };
        (!self.foresight.get().hides_addresses).then(|| {
            exporter.draft().took_address = true;
            address
        })
    }

    pub fn note_data_read(&self, object: Object) {
        self.exporter().inspect(|exporter| exporter.draft().data_read.push(object));
    }

    /// The value of a name, symbols and all.
    pub(super) fn unforeseen(&self, name: &str, span: Span) -> Result<Value> {
        match self.bound(name).map_or_else(|| self.defined(name, span), |value| Ok(Some(value)))? {
            Some(Value::Unknown) => {
                Err(unexportable(span, format!("`{name}`, which may or may not have a value here")))
            }
            Some(value) => Ok(value),
            None => Ok(self.lookup(name, span)?.unwrap_or(Value::Unknown)),
        }
    }
}

impl super::Draft {
    pub fn stand_in(&mut self, symbol: Symbol) -> clt_opencl::Word {
        self.places.stand_in(symbol, self.body.block_id())
    }
}
