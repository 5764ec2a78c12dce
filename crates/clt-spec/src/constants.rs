//! Evaluation without a device, for what decides which cases there are and what they say.

use std::collections::HashSet;

use clt_eval::{Capability, Evaluator, Function, Host, NoHost, Object, Result, Shape, Stop, Target, Value};
use clt_syntax::ast::{Argument, Binding, Declaration, Expr, ExprKind, Ident, Template};
use clt_syntax::document::Pair;
use clt_syntax::{Diagnostic, Span, parse};

use crate::build::{binding, data};
use crate::functions::head;
use crate::keys::MEMORY_KEYS;
use crate::limits;
use crate::mentions::defined_name;
use crate::scope::Scope;

/// The keys whose names have a value before there is a device.
pub const CONSTANT_KEYS: [&str; 3] = ["let", "texts", "types"];

const GIVEN: [&str; 11] = [
    "platform", "device", "context", "queue", "source", "program", "stdout", "opencl", "opencl_c", "process", "scratch",
];

pub fn into_mistakes(stop: Stop) -> Vec<Diagnostic> {
    match stop {
        Stop::Mistakes(mistakes) | Stop::Failures(mistakes) => mistakes,
        Stop::Refused(_, mistake) => vec![mistake],
        Stop::Skip(reason) => vec![Diagnostic::error(Span::default(), reason)],
    }
}

fn needs_device(what: &str, span: Span) -> Stop {
    Diagnostic::error(span, format!("{what} needs a device, but this is evaluated before there is one"))
        .help("to skip cases by device, use `requires`; in an expression, write the value without `${}`")
        .into()
}

fn known<T>(value: Option<T>, span: Span) -> Result<T> {
    value.ok_or_else(|| needs_device("a part of this", span))
}

impl Scope<'_> {
    pub fn condition(&self, condition: &Expr) -> Result<bool> {
        known(Evaluator::new(self).condition(condition)?, condition.span)
    }

    pub fn integer(&self, expr: &Expr) -> Result<i128> {
        let value = Evaluator::new(self).value(expr)?;
        let mistake = || Diagnostic::error(expr.span, format!("expected an integer, found {}", value.describe(self)));
        Ok(value.as_integer().ok_or_else(mistake)?)
    }

    pub fn render(&self, template: &Template) -> Result<String> {
        known(Evaluator::new(self).text(template)?, template.span)
    }

    fn definition(&self, key: &str, name: &str) -> Option<&Pair> {
        self.case.pairs(key).iter().find(|pair| pair.key.as_str() == name)
    }

    /// The value of a name of the case, evaluated when it is first needed.
    fn constant(&self, key: &str, definition: &Pair, span: Span) -> Result<Value> {
        let name = definition.key.as_str();
        match self.constants.borrow().get(name) {
            Some(Some(value)) => return value.clone(),
            Some(None) => {
                let mistake = Diagnostic::error(span, format!("`{name}` depends on itself"));
                return Err(mistake.help("a `let` may use only those before it").into());
            }
            None => {}
        }
        if self.constants.borrow().values().filter(|value| value.is_none()).count() >= limits::LET_CHAIN {
            let title = format!("the matrix depends on a chain of more than {} names", limits::LET_CHAIN);
            return Err(Diagnostic::error(span, title).help("write some of their values out").into());
        }
        self.constants.borrow_mut().insert(name.to_owned(), None);
        let _hiding = self.hide(&[]);
        let value = self.evaluate(key, definition);
        self.constants.borrow_mut().insert(name.to_owned(), Some(value.clone()));
        value
    }

    fn evaluate(&self, key: &str, Pair { key: name, value }: &Pair) -> Result<Value> {
        match key {
            "texts" => Ok(Value::Text(self.constant_text(value.text()?)?.into())),
            "types" => {
                let layout = self.parse(value.text()?, parse::struct_definition)?;
                known(Evaluator::new(self).struct_type(&parse::name(name)?, &layout)?, value.span).map(Value::Type)
            }
            _ => match binding(self, value)? {
                Binding::Value(expr) => Evaluator::new(self).value(&expr),
                Binding::Array(declaration) => self.array(name.as_str(), &declaration),
            },
        }
    }

    /// Whether it calls a generator of random data, itself or through functions.
    fn is_random(&self, data: &Expr) -> bool {
        let (mut pending, mut seen, mut is_random) = (vec![data.clone()], HashSet::new(), false);
        while let Some(expr) = pending.pop() {
            expr.walk(&mut |part| {
                let ExprKind::Call(called, _) = &part.kind else { return };
                let Some(name) = called.as_name().filter(|name| seen.insert(name.to_string())) else { return };
                match self.function(name) {
                    Some(function) => pending.push(function.body),
                    None => is_random |= matches!(name, "random" | "edges") || name == "normal" && !self.knows(name),
                }
            });
        }
        is_random
    }

    fn read_function(&self, Pair { key, value }: &Pair) -> Result<Function> {
        let _outside = self.hide(&[]);
        let (_, parameters) = head(self, key)?;
        let _inside = self.hide(&parameters);
        Ok(Function { body: data(self, value)?, parameters: parameters.into() })
    }

    fn array(&self, name: &str, declaration: &Declaration) -> Result<Value> {
        let data = known(declaration.data.as_ref(), declaration.span)?;
        if self.is_random(data) {
            let mistake = Diagnostic::error(data.span, "a matrix cannot depend on random data");
            return Err(mistake.help("list the values, so that the cases are the same for every seed").into());
        }
        let evaluator = Evaluator::new(self);
        let target = Target { name, shape: &evaluator.shape(declaration)?, window: None, key: 0, picture: false };
        known(evaluator.generate_recurrent(data, &target)?, data.span).map(Value::Array)
    }
}

/// It knows the case's constants and the API's, and no objects.
impl Host for Scope<'_> {
    fn lookup(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if self.is_parameter(name) {
            let mistake = Diagnostic::error(span, format!("`{name}` is a parameter, and cannot be pasted"));
            return Err(mistake.help("in an expression, write it without `${}`").into());
        }
        self.lookup_in_case(name, span)
    }

    /// Building the case reports the mistakes of its functions.
    fn function(&self, name: &str) -> Option<Function> {
        let pair = self.case.pairs("functions").iter().find(|pair| defined_name(pair.key.as_str()) == name)?;
        if let Some(known) = self.functions.borrow().get(name) {
            return known.clone();
        }
        // Reading one function may need the value of another, which is pasted into it.
        if self.functions.borrow().values().filter(|function| function.is_none()).count() >= limits::CALL_DEPTH {
            return None;
        }
        self.functions.borrow_mut().insert(name.to_owned(), None);
        let function = self.read_function(pair).ok();
        self.functions.borrow_mut().insert(name.to_owned(), function.clone());
        function
    }

    fn lookup_in_case(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if let Some((key, pair)) = CONSTANT_KEYS.into_iter().find_map(|key| Some((key, self.definition(key, name)?))) {
            return self.constant(key, pair, span).map(Some);
        }
        if GIVEN.contains(&name) || MEMORY_KEYS.iter().any(|key| self.definition(key, name).is_some()) {
            return Err(needs_device(&format!("`{name}`"), span));
        }
        if self.definition("matrix", name).is_some() {
            let mistake = Diagnostic::error(span, format!("an axis cannot depend on `{name}`, a name of the matrix"));
            return Err(mistake.help("give it all the values, and drop combinations with `where`").into());
        }
        Ok(self.api.constant(name).map(Value::integer))
    }

    fn names(&self) -> Vec<String> {
        let defined = CONSTANT_KEYS.into_iter().flat_map(|key| self.case.pairs(key)).map(|pair| pair.key.as_str());
        let functions = self.case.pairs("functions").iter().map(|pair| defined_name(pair.key.as_str()));
        defined
            .chain(functions)
            .chain(self.matrix_names())
            .chain(self.api.constant_names())
            .map(str::to_owned)
            .collect()
    }

    fn knows(&self, name: &str) -> bool {
        let is_defined = CONSTANT_KEYS.iter().any(|key| self.definition(key, name).is_some());
        is_defined || self.api.constant(name).is_some()
    }

    fn has(&self, _: Capability, span: Span) -> Result<Value> {
        Err(needs_device("`has`", span))
    }

    fn call(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        NoHost.call(name, arguments, span)
    }

    fn member(&self, object: Object, name: &Ident) -> Result<Value> {
        NoHost.member(object, name)
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        NoHost.shape(object)
    }

    fn data(&self, object: Object, span: Span) -> Result<Value> {
        NoHost.data(object, span)
    }

    fn result(&self, object: Object, span: Span) -> Result<Value> {
        NoHost.result(object, span)
    }

    fn address(&self, object: Object, span: Span) -> Result<Option<u64>> {
        NoHost.address(object, span)
    }

    fn identity(&self, object: Object) -> Option<u64> {
        NoHost.identity(object)
    }

    fn describe(&self, object: Object) -> String {
        NoHost.describe(object)
    }

    fn read_file(&self, path: &str, span: Span) -> Result<Vec<u8>> {
        NoHost.read_file(path, span)
    }

    fn warn(&self, warning: Diagnostic) {
        NoHost.warn(warning);
    }
}
