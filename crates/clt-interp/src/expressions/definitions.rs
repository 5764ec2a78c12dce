//! A case's `types`, `let`, `texts` and memory. Each is evaluated when first named, so that `requires` can use one
//! and guard another.

use clt_eval::{Host, Object, Result, Target, Value};
use clt_spec::{Binding, Case};
use clt_syntax::ast::{Declaration, Expr, Ident, StructDefinition, Template};
use clt_syntax::{Diagnostic, Span};

use super::declarations::{complete, declare};
use super::given::NAMES;
use crate::frame::Frame;
use crate::objects::{Resource, View};
use crate::outline::each_name;
use crate::scope::Origin;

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

pub(super) fn names(case: &Case) -> impl Iterator<Item = &str> {
    definitions(case).map(|(name, _)| &*name.name)
}

/// Whether a step or the case gives this name a value.
pub fn is_named(frame: &Frame, name: &str) -> bool {
    frame.scope().origin(name).is_some() || names(frame.case()).any(|defined| defined == name)
}

/// Of a name that is bound, or defined by now.
pub(crate) fn origin(frame: &Frame, name: &str) -> Option<Origin> {
    frame.scope().origin(name).or_else(|| Some(frame.run().defined.get(name)?.1))
}

/// The value that a step or the case gives this name.
pub fn named(frame: &Frame, name: &str, span: Span) -> Result<Option<Value>> {
    let known = frame.scope().get(name).or_else(|| frame.run().defined.get(name));
    if let Some((value, _)) = known {
        return Ok(Some(value));
    }
    let Some((ident, definition)) = definitions(frame.case()).find(|(ident, _)| &*ident.name == name) else {
        return Ok(None);
    };
    let (inner, plain) =
        (frame.defining(name, span)?, |value: Option<Value>| (value.unwrap_or(Value::Unknown), Origin::NONE));
    let defined = match definition {
        Definition::Type(layout) => {
            inner.evaluate(|it| it.struct_type(ident, layout)).map(|ty| plain(ty.map(Value::Type)))
        }
        Definition::Let(written) => bind(&inner, ident, written, true),
        Definition::Text(text) => {
            inner.evaluate(|it| it.text(text)).map(|text| plain(text.map(|it| Value::Text(it.into()))))
        }
        Definition::Memory(number) => declare(&inner, number).map(|object| plain(Some(Value::Object(object)))),
    };
    let (value, origin) = frame.recover(defined)?.unwrap_or(plain(None));
    frame.run().defined.insert(&ident.name, value.clone(), origin);
    Ok(Some(value))
}

/// Evaluates every definition, and gives the declared memory, which is not yet made.
pub(crate) fn define_all(frame: &Frame) -> Result<Vec<Object>> {
    let mut memory = Vec::new();
    for (name, definition) in definitions(frame.case()) {
        if let (Some(Value::Object(object)), Definition::Memory(_)) = (named(frame, &name.name, name.span)?, definition)
        {
            memory.push(object);
        }
    }
    Ok(memory)
}

/// What `work`, which evaluates `expr`, read itself, and all that its value comes from. A branch that is not taken
/// counts too, as it may be taken on another device.
pub(crate) fn traced<T>(frame: &Frame, expr: &Expr, work: impl FnOnce() -> T) -> (T, Origin, Origin) {
    let (result, direct) = frame.reading(work);
    let of_name = |name: &str, is_in_body: bool| {
        let known = if is_in_body { frame.run().defined.get(name).map(|it| it.1) } else { origin(frame, name) };
        known.unwrap_or(match name {
            "poison" | "_" => Origin::PATTERN,
            "result" => Origin::RESULT,
            _ if name == "has" || NAMES.contains(&name) => Origin::ANSWER,
            _ => Origin::NONE,
        })
    };
    let mut all = direct;
    each_name(frame.case(), expr, &mut |name, is_in_body| all = all | of_name(name, is_in_body));
    (result, direct, all)
}

/// The value of a `let`, and what it comes from.
pub(crate) fn binding(frame: &Frame, name: &Ident, binding: &Binding) -> Result<(Value, Origin)> {
    // A name that has a value already means that value in the new data.
    let is_new = || !frame.knows(&name.name) && !clt_eval::is_builtin(&name.name);
    bind(frame, name, binding, matches!(binding, Binding::Array(_)) && is_new())
}

fn bind(frame: &Frame, name: &Ident, binding: &Binding, may_recur: bool) -> Result<(Value, Origin)> {
    let (value, _, origin) = match binding {
        Binding::Value(expr) => {
            traced(frame, expr, || frozen(frame, frame.run().backend.value(frame, expr, &name.name)?))
        }
        Binding::Array(array) => traced(frame, array.data.as_ref().unwrap_or(&array.element), || {
            constant_array(frame, name, array, may_recur)
        }),
    };
    Ok((value?, origin))
}

fn constant_array(frame: &Frame, name: &Ident, declaration: &Declaration, may_recur: bool) -> Result<Value> {
    if let Some(constant) = declaration.with.first() {
        let help = "a constant array is no memory object; declare it under `buffers` or `images`";
        return Err(Diagnostic::error(constant.span, "`with` has no meaning under `let`").help(help).into());
    }
    let Some(data) = &declaration.data else {
        return Err(Diagnostic::error(declaration.span, "a constant array needs data").help("add `= ...`").into());
    };
    let shape = frame.evaluate(|it| it.shape(declaration))?;
    // What a turn binds is gone after it.
    if !frame.scope().is_in_turn() {
        frame.run().budget.spend(View::new(shape.clone(), 0).size().unwrap_or(0), declaration.span)?;
    }
    let target =
        Target { name: &name.name, shape: &shape, window: None, key: frame.random_key(&name.name), picture: false };
    let array =
        frame.evaluate(|it| if may_recur { it.generate_recurrent(data, &target) } else { it.generate(data, &target) });
    Ok(array?.map_or(Value::Unknown, Value::Array))
}

/// Another name for memory is still that object, but keeps today's data when the first name is written to.
fn frozen(frame: &Frame, value: Value) -> Result<Value> {
    match value {
        Value::Object(object) if frame.objects().get(object).view.is_some() => {
            Ok(frame.objects().value(Resource::clone(&*complete(frame, object)?)))
        }
        other => Ok(other),
    }
}
