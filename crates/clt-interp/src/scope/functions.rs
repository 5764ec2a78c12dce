//! The functions of expressions that make objects or C structs.

use std::sync::Arc;

use clt_api::{CType, Given};
use clt_eval::{Result, Stop, Value};
use clt_syntax::ast::{Argument, Declaration, Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Scalar, StructType, Type};

use super::Scope;
use crate::driver::Arg;
use crate::state::{Kind, Thing, View, lock};

pub const FUNCTIONS: [&str; 4] = ["local", "sampler", "spirv", "view"];

impl Scope<'_> {
    pub(super) fn function(&self, name: &str, arguments: &[Argument], span: Span) -> Result<Option<Value>> {
        let usage = |example: &str| -> Stop {
            Diagnostic::error(span, format!("wrong arguments for `{name}`"))
                .help(format!("write, say, `{example}`"))
                .into()
        };
        let values: Vec<&Expr> = arguments.iter().map(|argument| &argument.value).collect();
        Ok(Some(match (name, &values[..]) {
            ("local", [ty]) => match self.value(ty)? {
                Value::Unknown => Value::Unknown,
                ty => {
                    let size = ty.array_type_size().ok_or_else(|| usage("local(float[64])"))?;
                    Value::Object(self.run.add(Thing::new(Kind::Local(size), 0)))
                }
            },
            ("local", _) => return Err(usage("local(float[64])")),
            ("sampler", &[normalized, addressing, filter]) => self.sampler([normalized, addressing, filter], span)?,
            ("sampler", _) => return Err(usage("sampler(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)")),
            ("spirv", [_] | [_, _]) => self.spirv_of(&values, span)?,
            ("spirv", _) => return Err(usage("spirv(source, \"-cl-std=CL2.0\")")),
            ("view", [memory, ty]) => self.view(memory, ty)?,
            ("view", _) => return Err(usage("view(pointer, float[64])")),
            _ => match self.run.case.api.c_struct(name) {
                Some(layout) => self.c_struct(layout, arguments)?,
                None => return Ok(None),
            },
        }))
    }

    fn sampler(&self, settings: [&Expr; 3], span: Span) -> Result<Value> {
        let parameters = &self.run.case.api.function("clCreateSampler").expect("a core function").parameters[1..];
        let mut arguments = vec![Arg::NULL];
        for (setting, parameter) in settings.into_iter().zip(parameters) {
            arguments.push(self.marshal(&self.value(setting)?, &parameter.ty, setting.span)?);
        }
        let mut raw = 0;
        if let Some(caller) = self.run.caller() {
            self.require_images(caller)?;
            arguments[0] = self.given_handle(Given::Context, span)?.into();
            raw = caller.demand("clCreateSampler", arguments, span)?;
        }
        Ok(Value::Object(self.run.add(self.run.own("cl_sampler", raw))))
    }

    fn spirv_of(&self, arguments: &[&Expr], span: Span) -> Result<Value> {
        let mut texts = Vec::new();
        for argument in arguments {
            match self.value(argument)? {
                Value::Text(text) => texts.push(text),
                Value::Unknown => return Ok(Value::Unknown),
                _ => return Err(Diagnostic::error(argument.span, "`spirv` takes a source and options, as text").into()),
            }
        }
        let Some(caller) = self.run.caller() else { return Ok(Value::Unknown) };
        let options = texts.get(1).map_or("", |options| options);
        let module = self.translate(&caller.driver.facts, texts[0].as_bytes(), options, span)?;
        let module = module.map_err(|log| {
            let mistake = Diagnostic::error(span, "this source does not compile to SPIR-V").note(&log);
            self.unless_the_driver_compiles(caller, texts[0].as_bytes(), options, &log, mistake)
        })?;
        Ok(Value::Array(Array {
            element: Type::Scalar(Scalar::UChar),
            dimensions: vec![module.len()],
            bytes: module.into(),
        }))
    }

    /// The same memory with other elements, for what a call made.
    fn view(&self, memory: &Expr, ty: &Expr) -> Result<Value> {
        let mut declaration =
            Declaration { element: ty.clone(), dimensions: Vec::new(), data: None, with: Vec::new(), span: ty.span };
        while let ExprKind::Index(element, length) = declaration.element.kind.clone() {
            declaration.dimensions.insert(0, Expr::clone(&length));
            declaration.element = Expr::clone(&element);
        }
        if declaration.dimensions.is_empty() {
            return Err(Diagnostic::error(ty.span, "expected an array type").help("write, say, `float[64]`").into());
        }
        let mut view = View::new(self.evaluator().shape(&declaration)?, 0);
        let mut thing = match self.value(memory)? {
            Value::Unknown => return Ok(Value::Unknown),
            Value::Object(object) => Some(Thing::clone(&*self.usable(object, memory.span)?)),
            _ => None,
        }
        .filter(|thing| thing.view.as_ref().map_or(thing.is_pointer(), |view| view.image.is_none()))
        .ok_or_else(|| Diagnostic::error(memory.span, "`view` takes a buffer or a pointer"))?;
        if let Some(old) = &thing.view {
            if let (Some(has), Some(needs)) = (old.size(), view.size())
                && needs > has
            {
                return Err(
                    Diagnostic::error(ty.span, format!("this takes {needs} bytes, but the memory has {has}")).into()
                );
            }
            view.flags = old.flags;
        }
        thing.view = Some(view);
        Ok(Value::Object(self.run.add(thing)))
    }

    /// A list or a typed value is passed by address, as it is for a parameter.
    fn address_for_field(&self, data: &Value, span: Span) -> Result<Value> {
        let passed = self.marshal(data, &CType::Pointer { to: Box::new(CType::Void), constant: true }, span)?;
        if passed.unknown || self.is_checking() {
            return Ok(Value::Unknown);
        }
        self.exporter().inspect(|exporter| exporter.pointed_to(&passed));
        let address = Value::decode(&Type::Scalar(Scalar::Pointer), &passed.word.to_le_bytes());
        lock(&self.run.kept).push(passed);
        Ok(address)
    }

    /// Fields that are left out are zero.
    fn c_struct(&self, layout: &Arc<StructType>, arguments: &[Argument]) -> Result<Value> {
        let mut bytes = Some(vec![0; layout.size]);
        for (position, Argument { name, value }) in arguments.iter().enumerate() {
            let names = || layout.fields.iter().map(|field| &field.name);
            let field = match name {
                Some(name) => layout.fields.iter().find(|field| *field.name == *name.name).ok_or_else(|| {
                    let title = format!("`{}` has no field `{}`", layout.name, name.name);
                    Diagnostic::error(name.span, title).suggest(&name.name, names())
                }),
                None => layout.fields.get(position).ok_or_else(|| {
                    Diagnostic::error(value.span, format!("`{}` has only {} fields", layout.name, names().len()))
                }),
            }?;
            let mut given = self.value(value)?;
            let is_data = matches!(given, Value::List(_) | Value::Array(_) | Value::Text(_) | Value::Struct(..))
                || given.typed_bytes().is_some_and(|(ty, _)| ty != Type::Scalar(Scalar::Pointer));
            if is_data && field.element == Type::Scalar(Scalar::Pointer) && field.dimensions.is_empty() {
                given = self.address_for_field(&given, value.span)?;
            }
            let entries = given.elements().filter(|_| !field.dimensions.is_empty()).unwrap_or_else(|| vec![given]);
            let room = field.dimensions.iter().product();
            if entries.len() > room {
                return Err(Diagnostic::error(value.span, format!("`{}` has only {room} entries", field.name)).into());
            }
            for (index, entry) in entries.iter().enumerate() {
                match (self.evaluator().encode(entry, &field.element, value.span)?, &mut bytes) {
                    (Some(part), Some(bytes)) => {
                        bytes[field.offset + index * part.len()..][..part.len()].copy_from_slice(&part);
                    }
                    _ => bytes = None,
                }
            }
        }
        Ok(bytes.map_or(Value::Unknown, |bytes| Value::decode(&Type::Struct(layout.clone()), &bytes)))
    }
}
