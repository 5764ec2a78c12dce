//! A case's `types`, `let`, `texts` and memory. Each is evaluated when first named, so that `requires` can use one
//! and guard another.

use std::sync::Arc;

use clt_eval::{Object, Result, Target, Value};
use clt_spec::{Binding, Case};
use clt_syntax::ast::{Ident, StructDefinition, Template};
use clt_syntax::{Diagnostic, Span};

use super::{Origin, Scope};
use crate::limits;
use crate::state::{Thing, View, lock};

enum Definition<'a> {
    Type(&'a StructDefinition),
    Let(&'a Binding),
    Text(&'a Template),
    Memory(usize),
}

fn definitions(case: &Case) -> impl Iterator<Item = (&Ident, Definition<'_>)> {
    let types = case.types.iter().map(|(name, layout)| (name, Definition::Type(layout)));
    let lets = case.lets.iter().map(|(name, binding)| (name, Definition::Let(binding)));
    let texts = case.texts.iter().map(|(name, text)| (name, Definition::Text(text)));
    let memory = case.memory.iter().enumerate().map(|(number, memory)| (&memory.name, Definition::Memory(number)));
    types.chain(lets).chain(texts).chain(memory)
}

impl<'a> Scope<'a> {
    pub fn defined_names(&self) -> impl Iterator<Item = &'a str> {
        definitions(self.run.case).map(|(name, _)| &*name.name)
    }

    /// Evaluates every definition, and gives the declared memory, which is not yet made.
    pub fn define_all(&self) -> Result<Vec<Object>> {
        let mut memory = Vec::new();
        for (name, definition) in definitions(self.run.case) {
            if let (Some(Value::Object(object)), Definition::Memory(_)) =
                (self.defined(&name.name, name.span)?, definition)
            {
                memory.push(object);
            }
        }
        Ok(memory)
    }

    /// The scope in which something case-level is evaluated: no step's names, and an eye on circles.
    pub fn defining(&self, name: &str, span: Span) -> Result<Self> {
        if self.waiting.iter().any(|waiting| &**waiting == name) {
            let circle = Diagnostic::error(span, format!("`{name}` is defined in terms of itself"));
            return Err(circle
                .note(format!("{} -> {name}", self.waiting.join(" -> ")))
                .help("use another name")
                .into());
        }
        if self.waiting.len() == limits::DEFINITION_DEPTH {
            let title = format!("more than {} definitions wait for later ones", limits::DEFINITION_DEPTH);
            return Err(Diagnostic::error(span, title).help("define each name before it is used").into());
        }
        let waiting = self.waiting.iter().cloned().chain([name.into()]).collect();
        Ok(Self { waiting, threads: self.threads, ..Self::new(self.run) })
    }

    pub fn defined(&self, name: &str, span: Span) -> Result<Option<Value>> {
        if let Some((value, _)) = lock(&self.run.defined).get(name) {
            return Ok(Some(value.clone()));
        }
        let Some((ident, definition)) = definitions(self.run.case).find(|(ident, _)| &*ident.name == name) else {
            return Ok(None);
        };
        let scope = self.defining(name, span)?;
        let mut origin = Origin::NONE;
        let value = match definition {
            Definition::Type(layout) => {
                scope.evaluator().struct_type(ident, layout).map(|ty| ty.map_or(Value::Unknown, Value::Type))
            }
            Definition::Let(binding) => scope.traced_binding(ident, binding).map(|(value, from)| {
                origin = from;
                value
            }),
            Definition::Text(text) => {
                scope.evaluator().text(text).map(|text| text.map_or(Value::Unknown, |text| Value::Text(text.into())))
            }
            Definition::Memory(number) => scope.declare(number).map(Value::Object),
        };
        let value = self.recover(value)?.unwrap_or(Value::Unknown);
        lock(&self.run.defined).insert(ident.name.clone(), (value.clone(), origin));
        Ok(Some(value))
    }

    /// The value of a `let`, and what it comes from.
    pub fn traced_binding(&self, name: &Ident, binding: &Binding) -> Result<(Value, Origin)> {
        let expr = match binding {
            Binding::Value(expr) => expr,
            Binding::Array(declaration) => declaration.data.as_ref().unwrap_or(&declaration.element),
        };
        let (value, _, origin) = self.traced(expr, || self.binding(name, binding));
        Ok((value?, origin))
    }

    pub fn binding(&self, name: &Ident, binding: &Binding) -> Result<Value> {
        let declaration = match binding {
            Binding::Value(expr) => return self.frozen(self.value_named(expr, &name.name)?),
            Binding::Array(declaration) => declaration,
        };
        if let Some(constant) = declaration.with.first() {
            let help = "a constant array is no memory object; declare it under `buffers` or `images`";
            return Err(Diagnostic::error(constant.span, "`with` has no meaning under `let`").help(help).into());
        }
        let Some(data) = &declaration.data else {
            return Err(Diagnostic::error(declaration.span, "a constant array needs data").help("add `= ...`").into());
        };
        let shape = self.evaluator().shape(declaration)?;
        // What a turn of `for` binds is gone after it.
        if !self.is_in_turn {
            self.count_memory(&View::new(shape.clone(), 0), declaration.span)?;
        }
        let target =
            Target { name: &name.name, shape: &shape, window: None, key: self.random_key(&name.name), picture: false };
        Ok(self.evaluator().generate(data, &target)?.map_or(Value::Unknown, Value::Array))
    }

    /// Another name for memory is still that object, but keeps today's data when the first name is written to.
    fn frozen(&self, value: Value) -> Result<Value> {
        match value {
            Value::Object(object) if self.run.thing(object).view.is_some() => {
                let thing: Arc<Thing> = self.complete(object)?;
                Ok(Value::Object(self.run.add(Thing::clone(&thing))))
            }
            other => Ok(other),
        }
    }
}
