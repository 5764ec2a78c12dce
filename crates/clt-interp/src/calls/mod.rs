//! `call` steps: from what the spec wrote to exactly one call, and from its results to names.

mod defaults;
mod effects;
mod passing;
mod room;
mod views;

use std::sync::Arc;

use clt_api::{CType, Effect, Function, Role};
use clt_driver::Arg;
use clt_driver::unjudged;
use clt_eval::{Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{ExprKind, Invocation};

use self::effects::Effects;
use crate::accepted::Accepted;
use crate::call::Call;
use crate::expressions::given;
use crate::frame::{CallbackSteps, Frame};
use crate::objects::{CallbackLog, Kind, Resource};
use crate::scope::Origin;

pub fn call_step(
    frame: &Frame,
    invocation: &Invocation,
    accepted: &Accepted,
    inside: Option<CallbackSteps>,
) -> Result<()> {
    if frame.recover(make_call(frame, invocation, accepted, inside)).map_err(unjudged)?.is_none() {
        // After a mistake its names still exist, so that they cause no more.
        let outputs = invocation.arguments.iter().filter_map(|argument| match &argument.value.kind {
            ExprKind::Output(name) => Some(name),
            _ => None,
        });
        outputs.chain(&invocation.binding).for_each(|name| frame.bind(name, Value::Unknown, Origin::ANSWER));
    }
    Ok(())
}

/// In the signature of the device's version of its extension; without a device, in the newest that suits the arguments.
fn function<'a>(frame: &'a Frame, invocation: &Invocation) -> Result<&'a Function> {
    let (api, name) = (&frame.case().api, invocation.function.as_name().unwrap_or_default());
    let function = api.function_on(name, &frame.extension_versions()).ok_or_else(|| {
        Diagnostic::error(invocation.function.span, format!("unknown function `{}`", invocation.function))
            .suggest(name, api.functions().map(|function| &function.name))
            .note("a vendor's functions are declared under `[api]` in the suite's clt.toml")
    })?;
    let Some(extension) = function.extension.as_ref().filter(|_| api.signatures(name).nth(1).is_some()) else {
        return Ok(function);
    };
    let suits = |signature: &&Function| passing::assign(signature, &invocation.arguments).is_ok();
    match frame.caller().map(|caller| &caller.device.facts) {
        None => Ok(api.signatures(name).find(suits).unwrap_or(function)),
        Some(facts) if facts.has(extension) && facts.version_of(extension).is_none() => {
            Err(Stop::Skip(format!("{name} differs between the versions of {extension}, and the device tells none")))
        }
        Some(_) if !suits(&function) => {
            Err(Stop::Skip(format!("{name} has other parameters in the device's {extension}")))
        }
        Some(_) => Ok(function),
    }
}

fn make_call(frame: &Frame, invocation: &Invocation, accepted: &Accepted, inside: Option<CallbackSteps>) -> Result<()> {
    let function = function(frame, invocation)?;
    frame.caller().map(|caller| caller.port.require(function, invocation.span)).transpose()?;
    let mut call = Call {
        function,
        objects: frame.objects(),
        accepted,
        span: invocation.span,
        binding: invocation.binding.as_ref(),
        written: passing::assign(function, &invocation.arguments)?,
        arguments: vec![Arg::UNKNOWN; function.parameters.len()],
        padded: Vec::new(),
        callback: None,
    };
    refuse_pointless_keys(&call)?;
    passing::pass_written(frame, &mut call)?;
    defaults::supply(frame, &mut call)?;
    room::provide(frame, &mut call)?;
    start_callback_log(frame, &mut call);
    require_of_device(frame, &call)?;
    if inside.is_some() && call.callback.is_none() {
        let mistake = Diagnostic::error(call.span, "this call passes no callback for the steps under `callback`");
        return Err(mistake.help("give its callback parameter as `&name`").into());
    }
    let (reply, answer) = frame.run().backend.call(frame, &mut call, inside)?;
    let result = Effects::new(frame, &call, reply).take(answer)?;
    frame.run().backend.called(frame, &call, &result);
    call.binding.inspect(|name| frame.bind(name, result, Origin::ANSWER));
    Ok(())
}

fn refuse_pointless_keys(call: &Call) -> Result<()> {
    let Function { name, returns, .. } = call.function;
    if let Some(span) = call.accepted.span.filter(|_| !call.has_status() && !call.accepted.allows(0)) {
        let mistake = Diagnostic::error(span, format!("this call of {name} gives no status"));
        return Err(mistake.help("use `error: any`, bind the result, and `check` that it is NULL").into());
    }
    let gives =
        |role: &Role| matches!(role, Role::Answer { .. } | Role::Listing { .. } | Role::Output { mandatory: true, .. });
    let returns_nothing = *returns == CType::Void || matches!(returns, CType::Number(..)) && call.has_status();
    match call.binding.filter(|_| returns_nothing && call.function.with_role(gives).is_none()) {
        Some(binding) => {
            let help = "`error` judges the status, and `&name` binds an output, as in `event = &done`";
            Err(Diagnostic::error(binding.span, format!("{name} gives nothing to bind")).help(help).into())
        }
        None => Ok(()),
    }
}

fn start_callback_log(frame: &Frame, call: &mut Call) {
    for (index, parameter) in call.function.parameters.iter().enumerate() {
        let (CType::Callback(kind), Some(name)) = (&parameter.ty, call.output_name(index)) else { continue };
        let user_data = call.function.with_role(|role| *role == Role::UserData).map(|data| call.arguments[data].word);
        let log = Arc::new(CallbackLog::new(name.clone(), kind.clone(), user_data));
        let object = frame.objects().add(Resource::new(Kind::Callback(log), 0));
        frame.bind(name, Value::Object(object), Origin::ANSWER);
        call.callback = Some((index, object));
    }
}

fn require_of_device(frame: &Frame, call: &Call) -> Result<()> {
    let Some(caller) = frame.caller() else { return Ok(()) };
    if call.function.effect == Effect::Launches {
        caller.device.facts.require_little_endian()?;
    }
    let query = call.function.parameters.iter().find_map(|parameter| match parameter.role {
        Role::Answer { name, .. } => caller.api.query(&call.function.name, call.arguments[name].word as u32),
        _ => None,
    });
    query
        .zip(call.arguments.first().and_then(|first| first.object))
        .map_or(Ok(()), |(query, object)| given::require_answerable(frame, object, &query.constant))
}
