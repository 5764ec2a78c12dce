//! The arguments that a spec wrote: which parameter each is for, and what the driver gets.

use std::sync::atomic::Ordering;

use clt_api::{Arguments, CType, Function, ImageArgument, Parameter, Part, Role};
use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Argument;

use super::{Call, output_name};
use crate::driver::{Arg, Content, entry_size};
use crate::state::lock;

pub fn assign<'a>(function: &Function, arguments: &'a [Argument]) -> Result<Vec<Option<&'a Argument>>> {
    let names = || function.parameters.iter().map(|parameter| &*parameter.name);
    let listed = || format!("its parameters are: {}", names().collect::<Vec<_>>().join(", "));
    let mut written = vec![None; function.parameters.len()];
    let mut mistakes = Vec::new();
    for (position, argument) in arguments.iter().enumerate() {
        let index =
            argument.name.as_ref().map_or(Some(position), |name| names().position(|known| *known == *name.name));
        match (index.and_then(|index| written.get_mut(index)), &argument.name) {
            (Some(slot @ None), _) => *slot = Some(argument),
            (Some(Some(first)), _) => {
                let twice = Diagnostic::error(argument.value.span, "this parameter is given twice");
                mistakes.push(twice.also(first.value.span, "first here, by position").note(listed()));
            }
            (None, Some(name)) => {
                let unknown =
                    Diagnostic::error(name.span, format!("{} has no parameter `{}`", function.name, name.name));
                mistakes.push(unknown.suggest(&name.name, names()).note(listed()));
            }
            (None, None) => {
                mistakes.push(
                    Diagnostic::error(argument.value.span, format!("too many arguments for {}", function.name))
                        .note(listed()),
                );
            }
        }
    }
    if mistakes.is_empty() { Ok(written) } else { Err(Stop::Mistakes(mistakes)) }
}

pub fn words(entries: &[Arg]) -> Vec<Word> {
    entries.iter().map(|entry| entry.word).collect()
}

impl Arguments for Call<'_> {
    fn number(&self, parameter: usize) -> Option<usize> {
        self.arguments[parameter].number()
    }

    fn bytes(&self, parameter: usize, length: usize) -> Option<Vec<u8>> {
        let argument = &self.arguments[parameter];
        let is_known = !argument.unknown && argument.entries().unwrap_or_default().iter().all(|entry| !entry.unknown);
        is_known.then(|| argument.contents().into_iter().take(length).collect())
    }

    fn image(&self, parameter: usize) -> Option<ImageArgument> {
        let view = self.view_of(&self.arguments[parameter])?;
        let pixel = view.shape.element?;
        Some(ImageArgument {
            kind: view.image.unwrap_or(0),
            pixel_size: pixel.size(),
            may_be_depth: pixel.lanes() == 1,
        })
    }
}

impl Call<'_> {
    pub(super) fn part(&self, part: Part) -> Option<&Arg> {
        Some(&self.arguments[self.function.part(part)?])
    }

    /// Of a list; none if the call has no such part.
    pub(super) fn entries(&self, part: Part) -> &[Arg] {
        self.part(part).and_then(Arg::entries).unwrap_or_default()
    }

    /// Outputs and callbacks stay unknown until the rest is settled.
    pub(super) fn pass_written(&mut self) -> Result<()> {
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let Some(argument) = self.written[index] else { continue };
            let passed = match output_name(argument) {
                Some(_) => self.allow_output(parameter, argument).map(|()| Arg::UNKNOWN),
                None => self.pass(parameter, argument),
            };
            self.arguments[index] = self.scope.recover(passed)?.unwrap_or(Arg::UNKNOWN);
        }
        Ok(())
    }

    fn allow_output(&self, parameter: &Parameter, argument: &Argument) -> Result<()> {
        let is_written = matches!(parameter.ty, CType::Pointer { constant: false, .. })
            && matches!(
                parameter.role,
                Role::Output { .. } | Role::ErrorCode | Role::Answer { .. } | Role::Listing { .. }
            );
        if is_written || matches!(parameter.ty, CType::Callback(_)) || self.reads_into(parameter) {
            return Ok(());
        }
        let mistake =
            Diagnostic::error(argument.value.span, format!("`{}` is not an output or a callback", parameter.name));
        Err(mistake
            .help("leave out the `&`: lists, text and typed values are passed by address where one is due")
            .into())
    }

    pub(super) fn reads_into(&self, parameter: &Parameter) -> bool {
        self.function.reads_into(parameter)
    }

    fn pass(&self, parameter: &Parameter, argument: &Argument) -> Result<Arg> {
        let (scope, span) = (self.scope, argument.value.span);
        let value = scope.value_named(&argument.value, &parameter.name)?;
        let passed = match (&parameter.role, &value) {
            (Role::KernelArgument, _) => scope.kernel_argument(&value, span)?,
            (Role::UserData, _) if value.as_integer().is_some() => Arg::from(value.as_integer().unwrap_or(0) as u64),
            (Role::Memory { .. }, Value::Object(object)) if scope.run.thing(*object).handle_type().is_some() => {
                if !self.accepted.may_fail() {
                    let title =
                        format!("`{}` is a pointer, but this is {}", parameter.name, scope.run.thing(*object).noun());
                    return Err(Diagnostic::error(span, title).help("declare the memory under `host` or `svm`").into());
                }
                scope.run.tainted.store(true, Ordering::Relaxed);
                scope.object_argument(*object)?
            }
            _ => scope.marshal(&value, &parameter.ty, span)?,
        };
        self.inspect_handles(&passed, &parameter.ty, parameter, argument)?;
        Ok(match (&parameter.role, &parameter.ty, passed.entries()) {
            (Role::Properties, CType::Pointer { to, .. }, Some(entries)) => {
                let zeros = clt_api::closing_zeros(&words(entries));
                Arg::list([entries, &vec![Arg::NULL; zeros]].concat(), entry_size(to))
            }
            _ => passed,
        })
    }

    /// A dead or wrong-kind handle reaches the driver, but the process is not trusted afterwards.
    fn inspect_handles(&self, passed: &Arg, ty: &CType, parameter: &Parameter, argument: &Argument) -> Result<()> {
        let run = self.scope.run;
        if let (CType::Pointer { to, .. }, Some(Content::List(entries))) =
            (ty, passed.pointee.as_ref().map(|p| &p.content))
        {
            return entries.iter().try_for_each(|entry| self.inspect_handles(entry, to, parameter, argument));
        }
        let thing = self.thing(passed);
        let is_wrong = matches!(ty, CType::Handle(kind)
            if !passed.is_null() && !passed.unknown && thing.as_ref().and_then(|thing| thing.handle_type()) != Some(kind));
        if is_wrong && argument.name.is_none() {
            let found = thing.map_or("a number".to_owned(), |thing| thing.noun());
            let names: Vec<&str> = self.function.parameters.iter().map(|parameter| &*parameter.name).collect();
            let mistake =
                Diagnostic::error(argument.value.span, format!("`{}` is a {ty}, but this is {found}", parameter.name))
                    .note(format!("arguments go by position in C order: {}", names.join(", ")))
                    .help(format!(
                        "name the parameter that you mean; to pass the wrong kind on purpose, write `{} = ...`",
                        parameter.name
                    ));
            return Err(mistake.into());
        }
        if is_wrong || thing.is_some_and(|thing| lock(&run.ledger).end_of(thing.life).is_some()) {
            run.tainted.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}
