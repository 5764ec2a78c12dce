//! The way in: values, conditions, texts and shapes.

use std::sync::Arc;

use clt_syntax::ast::{Declaration, Expr, Ident, StructDefinition, Template};
use clt_syntax::{Diagnostic, Span};
use clt_value::{StructType, Type};

use crate::compile::{Compiler, Purpose, Term, Trace, too_large};
use crate::run::{Halt, Job, Ran, Use};
use crate::{Host, Result, Shape, Value, limits};

/// Where an operand is written, and its value.
type Operand = (Span, String);

/// Throughout, `None` means that the answer needs a device.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) sampling: bool,
    pub(crate) measuring: bool,
    pub(crate) threads: Option<usize>,
}

impl<'a> Evaluator<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, sampling: false, measuring: false, threads: None }
    }

    /// Looks only at the ends of big data, and gives `None` rather than spend time.
    pub fn sampling(self, on: bool) -> Self {
        Self { sampling: on, ..self }
    }

    /// Also finds the largest error among the elements that pass, which takes time.
    pub fn measuring(self, on: bool) -> Self {
        Self { measuring: on, ..self }
    }

    /// Splits all data between this many threads. By default, big data gets one for each core.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count), ..self }
    }

    pub(crate) fn compile<T>(&self, work: impl FnOnce(&mut Compiler) -> Ran<T>) -> Result<Option<T>> {
        self.compile_for(Use::Data, work)
    }

    pub(crate) fn compile_for<T>(
        &self,
        used_for: Use,
        work: impl FnOnce(&mut Compiler) -> Ran<T>,
    ) -> Result<Option<T>> {
        let job = Job::new(used_for, if self.sampling { limits::SAMPLING_WORK } else { u64::MAX });
        let mut compiler = Compiler::new(self.host, &job);
        let ran = work(&mut compiler);
        compiler.finish(ran)
    }

    /// The name of memory stays an object, also in a list or an `if`.
    pub fn value(&self, expr: &Expr) -> Result<Value> {
        Ok(self.compile(|compiler| compiler.value(expr))?.unwrap_or(Value::Unknown))
    }

    pub fn condition(&self, expr: &Expr) -> Result<Option<bool>> {
        self.compile_for(Use::Condition, |compiler| compiler.condition(expr))
    }

    /// A condition, with the values that its operands had.
    pub fn explain(&self, expr: &Expr) -> Result<(Option<bool>, Vec<Operand>)> {
        let explained = self.compile_for(Use::Condition, |compiler| {
            compiler.trace = Trace::of(expr);
            Ok((Some(compiler.condition(expr)?), compiler.explanation()))
        })?;
        Ok(explained.unwrap_or_default())
    }

    pub fn text(&self, template: &Template) -> Result<Option<String>> {
        self.compile(|compiler| compiler.template(template))
    }

    /// What `${expr}` gives.
    pub fn insert(&self, expr: &Expr) -> Result<Option<String>> {
        let mut text = String::new();
        Ok(self.compile(|compiler| compiler.insert(expr, &mut text))?.map(|()| text))
    }

    /// The entries of a range, a list or an array.
    pub fn items(&self, expr: &Expr) -> Result<Option<Vec<Value>>> {
        self.compile(|compiler| {
            let term = compiler.term(expr);
            let items = Term::List(compiler.items(&term, expr.span)?);
            compiler.export(&items, expr.span)?.elements().ok_or(Halt::Unknown)
        })
    }

    pub fn shape(&self, declaration: &Declaration) -> Result<Shape> {
        let shape = self.compile(|compiler| {
            if let Some(extra) = declaration.dimensions.get(limits::DIMENSIONS) {
                let title = format!("an array has at most {} dimensions", limits::DIMENSIONS);
                return Err(Diagnostic::error(extra.span, title).help("multiply two of them into one").into());
            }
            let shape = shape(compiler, &declaration.element, &declaration.dimensions);
            let size = shape.element.as_ref().map_or(1, Type::size);
            let bytes = shape.dimensions.iter().flatten().try_fold(size, |bytes, &length| bytes.checked_mul(length));
            let written =
                declaration.element.span.to(declaration.dimensions.last().unwrap_or(&declaration.element).span);
            bytes.filter(|&bytes| bytes <= limits::ARRAY_BYTES).ok_or_else(|| too_large(written))?;
            Ok(shape)
        })?;
        Ok(shape.unwrap_or_else(|| Shape { element: None, dimensions: vec![None; declaration.dimensions.len()] }))
    }

    pub fn struct_type(&self, name: &Ident, definition: &StructDefinition) -> Result<Option<Type>> {
        self.compile(|compiler| {
            let fields = compiler.all_of(&definition.fields, |compiler, field| {
                let Shape { element, dimensions } = shape(compiler, &field.element, &field.dimensions);
                let (element, dimensions) = element.zip(dimensions.into_iter().collect()).ok_or(Halt::Unknown)?;
                Ok((field.name.name.to_string(), element, dimensions))
            })?;
            let layout = StructType::new(&*name.name, definition.packed, fields);
            let ty =
                Type::Struct(Arc::new(layout.map_err(|error| Diagnostic::error(definition.span, error.to_string()))?));
            if ty.scalar_count() > limits::STRUCT_SCALARS {
                let title = format!("`{ty}` has more than the limit of {} scalars", limits::STRUCT_SCALARS);
                return Err(Diagnostic::error(definition.span, title)
                    .help("keep a large array in a buffer of its own")
                    .into());
            }
            Ok(ty)
        })
    }

    /// One element. For `pointer`, an object stands for its handle.
    pub fn encode(&self, value: &Value, ty: &Type, span: Span) -> Result<Option<Vec<u8>>> {
        self.compile(|compiler| {
            let term = compiler.import(value.clone(), span);
            let nodes = compiler.scalars(&term, ty, &[], Purpose::Store, span)?;
            compiler.bytes(ty, &nodes)
        })
    }
}

fn shape(compiler: &mut Compiler, element: &Expr, dimensions: &[Expr]) -> Shape {
    let term = compiler.term(element);
    let element = compiler.ty(&term, element.span);
    let element = compiler.recover(element);
    let length = |dimension: &Expr| {
        let term = compiler.term(dimension);
        let length = compiler.length(&term, 1, dimension.span);
        compiler.recover(length)
    };
    Shape { element, dimensions: dimensions.iter().map(length).collect() }
}
