//! A host with declared memory and a pretend device.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use clt_eval::{
    Capability, Comparison, Evaluator, Flush, Function, Host, Object, Result, Shape, Stop, Surroundings, Target, Value,
    random_key,
};
use clt_outcome::Mismatch;
use clt_syntax::ast::{Argument, Expr, Ident};
use clt_syntax::{Diagnostic, FileId, Span, Text, parse};
use clt_value::Array;

const DEVICE: Object = Object(usize::MAX);

pub fn text(source: &str) -> Text {
    Text::plain(source, FileId(0), 0)
}

pub fn expr(source: &str) -> Expr {
    parse::expression(&text(source)).unwrap()
}

/// Everything that a refusal says.
#[track_caller]
pub fn refusal<T: std::fmt::Debug>(result: Result<T>) -> String {
    match result {
        Err(Stop::Mistakes(mistakes)) => format!("{mistakes:?}"),
        other => panic!("a mistake was due, not {other:?}"),
    }
}

#[derive(Default)]
pub struct World {
    pub names: HashMap<String, Value>,
    /// What steps have bound.
    pub bound: HashMap<String, Value>,
    functions: HashMap<String, Function>,
    pub files: HashMap<String, Vec<u8>>,
    pub warnings: RefCell<Vec<String>>,
    /// The arrays whose poison may be unwritten, and the bytes of them that were used.
    pub unwritten: Vec<Array>,
    pub used: RefCell<String>,
    pub queries: Cell<i128>,
    pub flush: Flush,
    pub sampling: bool,
    pub threads: Option<usize>,
    memory: Vec<(Shape, Option<Array>)>,
}

impl World {
    /// Each entry is `name: declaration`, `name(parameters): body` or `Name: struct {...}`.
    pub fn with(entries: &[&str]) -> Self {
        let mut world = Self::default();
        world.names.insert("device".into(), Value::Object(DEVICE));
        world.names.insert("opencl".into(), Value::version(1, 2));
        world.names.insert("later".into(), Value::Unknown);
        entries.iter().for_each(|entry| world.declare(entry).unwrap());
        world
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        let evaluator = Evaluator::new(self).sampling(self.sampling);
        self.threads.map_or(evaluator, |threads| evaluator.threads(threads))
    }

    pub fn declare(&mut self, entry: &str) -> Result<()> {
        let (name, source) = entry.split_once(": ").unwrap();
        if let Some((name, parameters)) = name.trim_end_matches(')').split_once('(') {
            let ident = |name: &str| Ident { name: name.trim().into(), span: Span::default() };
            let body = parse::data(&Text::plain(source, FileId(1 + self.functions.len() as u32), 0))?;
            let parameters = parameters.split_terminator(',').map(ident).collect();
            self.functions.insert(name.into(), Function { parameters, body });
            return Ok(());
        }
        let value = if source.contains("struct") {
            let ident = Ident { name: name.into(), span: Span::default() };
            Value::Type(self.evaluator().struct_type(&ident, &parse::struct_definition(&text(source))?)?.unwrap())
        } else {
            let declaration = parse::declaration(&text(source))?;
            let shape = self.evaluator().shape(&declaration)?;
            self.names.insert(name.into(), Value::Object(Object(self.memory.len())));
            self.memory.push((shape.clone(), None));
            let target = Target { name, shape: &shape, window: None, key: random_key(1, &[name]), picture: false };
            let data = declaration.data.unwrap_or_else(|| expr("poison"));
            self.memory.last_mut().unwrap().1 = self.evaluator().generate(&data, &target)?;
            return Ok(());
        };
        self.names.insert(name.into(), value);
        Ok(())
    }

    /// The array of a `let` that may read itself, as `r`.
    pub fn recurrence(&self, source: &str) -> Result<Option<Array>> {
        let declaration = parse::declaration(&text(source))?;
        let shape = self.evaluator().shape(&declaration)?;
        let target = Target { name: "r", shape: &shape, window: None, key: random_key(1, &["r"]), picture: false };
        self.evaluator().generate_recurrent(&declaration.data.unwrap(), &target)
    }

    /// The reals that a declaration gives.
    pub fn reals(&self, source: &str) -> Vec<f64> {
        let array = self.recurrence(source).unwrap_or_else(|stop| panic!("{source}: {stop:?}")).unwrap();
        let format = array.element.scalar().unwrap().format().unwrap();
        let mut reals = vec![0.0; array.bytes.len() / format.scalar().size()];
        format.decode_slice(&array.bytes, &mut reals);
        reals
    }

    pub fn array(&mut self, name: &str) -> &mut Option<Array> {
        let Value::Object(object) = self.names[name] else { panic!("`{name}` is not memory") };
        &mut self.memory[object.0].1
    }

    pub fn value(&self, source: &str) -> Result<Value> {
        self.evaluator().value(&expr(source))
    }

    #[track_caller]
    pub fn shows(&self, cases: &[(&str, &str)]) {
        for (source, shown) in cases {
            let value = self.value(source).unwrap_or_else(|stop| panic!("{source}: {stop:?}"));
            assert_eq!(value.describe(self), *shown, "{source}");
        }
    }

    /// Judges `place: expectation` by what the memory holds.
    pub fn compare(&self, entry: &str) -> Result<Comparison> {
        self.compare_with(self.evaluator().measuring(true), entry)
    }

    pub fn compare_with(&self, evaluator: Evaluator, entry: &str) -> Result<Comparison> {
        let (name, source) = entry.split_once(": ").unwrap();
        let place = self.evaluator().place(&expr(name))?.unwrap();
        let (shape, array) = &self.memory[place.object.0];
        let target = Target { name: "y", shape, window: Some(&place.window), key: 0, picture: false };
        evaluator.compare(&parse::expected(&text(source))?, &target, array.as_ref(), self.flush)
    }

    #[track_caller]
    pub fn mismatch(&self, entry: &str) -> Option<Mismatch> {
        self.compare(entry).unwrap_or_else(|stop| panic!("{entry}: {stop:?}")).mismatch
    }

    #[track_caller]
    pub fn judges(&self, passing: &[&str], failing: &[&str]) {
        passing.iter().for_each(|entry| assert_eq!(self.mismatch(entry).map(|found| found.window), None, "{entry}"));
        failing.iter().for_each(|entry| assert!(self.mismatch(entry).is_some(), "{entry} passed"));
    }
}

impl Host for World {
    fn lookup(&self, name: &str, _: Span) -> Result<Option<Value>> {
        Ok(self.bound.get(name).or(self.names.get(name)).cloned())
    }

    fn lookup_in_case(&self, name: &str, _: Span) -> Result<Option<Value>> {
        Ok(self.names.get(name).cloned())
    }

    fn function(&self, name: &str) -> Option<Function> {
        self.functions.get(name).cloned()
    }

    fn names(&self) -> Vec<String> {
        self.names.keys().cloned().collect()
    }

    /// `echo` gives its argument.
    fn call(&self, name: &str, arguments: &[Argument], _: Span) -> Result<Option<Value>> {
        self.offers(name).then(|| self.evaluator().value(&arguments[0].value)).transpose()
    }

    fn offers(&self, name: &str) -> bool {
        name == "echo"
    }

    fn call_among(&self, name: &str, arguments: &[Argument], seen: Surroundings, span: Span) -> Result<Option<Value>> {
        let mut bound = if seen.is_in_body { HashMap::new() } else { self.bound.clone() };
        bound.extend(seen.names.into_iter().map(|(name, value)| (name.to_string(), value)));
        let (names, functions) = (self.names.clone(), self.functions.clone());
        Self { names, bound, functions, ..Self::default() }.call(name, arguments, span)
    }

    fn has_on(&self, capability: Capability, object: Object, _: Span) -> Result<Value> {
        Ok(Value::Bool(object == DEVICE && matches!(capability, Capability::Named("there"))))
    }

    fn has(&self, capability: Capability, _: Span) -> Result<Value> {
        Ok(Value::Bool(matches!(capability, Capability::Named("here") | Capability::Type(_))))
    }

    /// `ticks` changes each time that it is asked for.
    fn member(&self, _: Object, name: &Ident) -> Result<Value> {
        self.queries.set(self.queries.get() + 1);
        match &*name.name {
            "ticks" => Ok(Value::integer(self.queries.get())),
            "available" => Ok(Value::flag(1)),
            _ => Err(Stop::Failures(vec![Diagnostic::error(name.span, "the query was refused")])),
        }
    }

    fn shape(&self, object: Object) -> Option<Shape> {
        self.memory.get(object.0).map(|(shape, _)| shape.clone())
    }

    fn data(&self, object: Object, _: Span) -> Result<Value> {
        Ok(self.memory[object.0].1.clone().map_or(Value::Unknown, Value::Array))
    }

    fn result(&self, object: Object, span: Span) -> Result<Value> {
        self.queries.set(self.queries.get() + 1);
        self.data(object, span)
    }

    fn may_be_unwritten(&self, array: &Array) -> bool {
        self.unwritten.iter().any(|known| Arc::ptr_eq(&known.bytes, &array.bytes))
    }

    fn used_poison(&self, _: &Array, bytes: Vec<Range<usize>>, _: Span) {
        *self.used.borrow_mut() += &format!("{bytes:?}");
    }

    fn address(&self, object: Object, _: Span) -> Result<Option<u64>> {
        Ok(self.identity(object))
    }

    fn identity(&self, object: Object) -> Option<u64> {
        Some((object.0 as u64).wrapping_add(2) << 12)
    }

    fn describe(&self, object: Object) -> String {
        format!("object {}", object.0 as isize)
    }

    fn read_file(&self, path: &str, _: Span) -> Result<Vec<u8>> {
        Ok(self.files[path].clone())
    }

    fn warn(&self, warning: Diagnostic) {
        self.warnings.borrow_mut().push(warning.title().to_owned());
    }
}
