//! The arguments that a spec wrote: which parameter each is for, and what the driver gets.

use clt_api::{CType, Function, Parameter, Role};
use clt_driver::Arg;
use clt_eval::{Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Argument;

use crate::call::Call;
use crate::expressions::marshal::{kernel_argument, marshal, object_argument};
use crate::frame::Frame;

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

/// Outputs and callbacks stay unknown until the rest is settled.
pub(super) fn pass_written(frame: &Frame, call: &mut Call) -> Result<()> {
    for (index, parameter) in call.function.parameters.iter().enumerate() {
        let Some(argument) = call.written[index] else { continue };
        let passed = match call.output_name(index) {
            Some(_) => allow_output(call, parameter, argument).map(|()| Arg::UNKNOWN),
            None => pass(frame, call, parameter, argument),
        };
        call.arguments[index] = frame.recover(passed)?.unwrap_or(Arg::UNKNOWN);
    }
    Ok(())
}

fn allow_output(call: &Call, parameter: &Parameter, argument: &Argument) -> Result<()> {
    let is_written = matches!(parameter.ty, CType::Pointer { constant: false, .. })
        && matches!(parameter.role, Role::Output { .. } | Role::ErrorCode | Role::Answer { .. } | Role::Listing { .. });
    if is_written || matches!(parameter.ty, CType::Callback(_)) || call.function.reads_into(parameter) {
        return Ok(());
    }
    let mistake =
        Diagnostic::error(argument.value.span, format!("`{}` is not an output or a callback", parameter.name));
    Err(mistake.help("leave out the `&`: lists, text and typed values are passed by address where one is due").into())
}

fn pass(frame: &Frame, call: &Call, parameter: &Parameter, argument: &Argument) -> Result<Arg> {
    let span = argument.value.span;
    let value = frame.run().backend.value(frame, &argument.value, &parameter.name)?;
    let passed = match (&parameter.role, &value) {
        (Role::KernelArgument, _) => kernel_argument(frame, &value, span)?,
        (Role::UserData, _) if value.as_integer().is_some() => Arg::from(value.as_integer().unwrap_or(0) as u64),
        (Role::Memory { .. }, Value::Object(object)) if call.objects.get(*object).handle_type().is_some() => {
            if !call.accepted.may_fail() {
                let title =
                    format!("`{}` is a pointer, but this is {}", parameter.name, call.objects.get(*object).noun());
                return Err(Diagnostic::error(span, title).help("declare the memory under `host` or `svm`").into());
            }
            call.objects.note_misuse();
            object_argument(frame, *object)?
        }
        _ => marshal(frame, &value, &parameter.ty, span)?,
    };
    inspect_handles(call, &passed, &parameter.ty, parameter, argument)?;
    Ok(match (&parameter.role, &parameter.ty, passed.entries()) {
        (Role::Properties, CType::Pointer { to, .. }, Some(entries)) => {
            let zeros = clt_api::closing_zeros(&passed.entry_words());
            Arg::list([entries, &vec![Arg::NULL; zeros]].concat(), to.size())
        }
        _ => passed,
    })
}

/// A dead or wrong-kind handle reaches the driver, but the process is not trusted afterwards.
fn inspect_handles(call: &Call, passed: &Arg, ty: &CType, parameter: &Parameter, argument: &Argument) -> Result<()> {
    if let Some((to, entries)) = ty.pointee().zip(passed.entries()) {
        return entries.iter().try_for_each(|entry| inspect_handles(call, entry, to, parameter, argument));
    }
    let resource = call.objects.of(passed);
    let is_wrong = matches!(ty, CType::Handle(kind)
        if !passed.is_null() && passed.is_known() && resource.as_ref().and_then(|resource| resource.handle_type()) != Some(kind));
    if is_wrong && argument.name.is_none() {
        let found = resource.map_or("a number".to_owned(), |resource| resource.noun());
        let names: Vec<&str> = call.function.parameters.iter().map(|parameter| &*parameter.name).collect();
        let mistake =
            Diagnostic::error(argument.value.span, format!("`{}` is a {ty}, but this is {found}", parameter.name))
                .note(format!("arguments go by position in C order: {}", names.join(", ")))
                .help(format!(
                    "name the parameter that you mean; to pass the wrong kind on purpose, write `{} = ...`",
                    parameter.name
                ));
        return Err(mistake.into());
    }
    if is_wrong || resource.is_some_and(|resource| call.objects.ledger.end_of(resource.holding).is_some()) {
        call.objects.note_misuse();
    }
    Ok(())
}
