//! Callbacks, as C functions that log their calls.

use clt_api::{Api, CType, Callback, Role};
use clt_eval::{Result, Value};
use clt_interp::call::Call;
use clt_interp::frame::CallbackSteps;
use clt_interp::outline::mentions;
use clt_interp::scope::Origin;
use clt_syntax::Diagnostic;

use super::Named;
use super::arguments::Arguments;
use crate::blocks::block;
use crate::c::text::INDENT;
use crate::c::{Block, types};
use crate::draft::Draft;
use crate::exporter::{Exporter, unexportable};
use crate::symbol::{Form, Symbol};

/// Writes the steps inside a callback as a function, and gives its name.
pub fn function_of(exporter: &Exporter, call: &Call, CallbackSteps { frame, walk }: CallbackSteps) -> Result<String> {
    let name = call.callback.and_then(|(index, _)| call.output_name(index)).expect("steps have a callback to run in");
    if !mentions(frame.case(), &name.name) {
        let mistake = Diagnostic::error(name.span, "cannot export steps in a callback that nothing waits for");
        return Err(mistake.help(format!("add `wait: {}.count > 0` to a later step", name.name)).into());
    }
    frame.bind(name, Value::Unknown, Origin::ANSWER);
    let (statements, end) = block(&frame, exporter, Block::Thread, || exporter.conclude(walk(&frame, 0).map(drop)));
    end?;
    let function = exporter.draft().body.thread_function(&format!("in_{}", name.name), &statements);
    function.ok_or_else(|| unexportable(name.span, "what the steps in this callback share with the others"))
}

/// `inside` is the function with its steps.
pub fn write(draft: &mut Draft, api: &Api, call: &Call, inside: Option<String>, named: &mut Named) -> Result<()> {
    let Some((index, log_object)) = call.callback else { return Ok(()) };
    let (CType::Callback(kind), Some(name)) = (&call.function.parameters[index].ty, named.outputs[index]) else {
        return Ok(());
    };
    if draft.body.is_inside(Block::Conditional) {
        return Err(unexportable(call.span_of(index), "a callback in steps that the driver's answers control"));
    }
    let (log, function) = (draft.body.file_name(&format!("{name}_calls")), draft.body.file_name(&format!("on_{name}")));
    let (parameters, notes, object) = match kind {
        Callback::Object(kind) => {
            (format!("{} object", types::spelled(&CType::Handle(kind.clone()))), String::new(), "object")
        }
        Callback::Event => {
            ("cl_event event, cl_int code".into(), format!("{log}.event_status = code;\n{INDENT}"), "event")
        }
        Callback::ContextError => ("const char *text, const void *details, size_t size".into(), String::new(), "NULL"),
        Callback::SvmFree => (
            "cl_command_queue owner, cl_uint count, void **pointers".into(),
            format!(
                "{log}.pointers = copy_of(pointers, count * sizeof *pointers);\n{INDENT}{log}.pointer_count = count;\n{INDENT}"
            ),
            "owner",
        ),
        Callback::NativeKernel => return Err(unexportable(call.span_of(index), "a native kernel")),
    };
    let steps = inside.map(|function| format!("{function}();\n{INDENT}")).unwrap_or_default();
    draft.body.declare_in_file(format!(
        "static struct callback_log {log};\n\nstatic void CL_CALLBACK {function}({parameters}, void *user_data) {{\n\
                 {INDENT}{steps}{notes}note_call(&{log}, {object}, user_data);\n}}"
    ));
    named.codes[index] = Some(function);
    if let Some(data) = call.function.with_role(|role| *role == Role::UserData) {
        let code = match call.written[data] {
            Some(_) => Arguments { draft, api, function: call.function }.code(data, &call.arguments[data]),
            None => format!("&{log}"),
        };
        draft.body.line(format!("{log}.user_data = {code};"));
        named.codes[data] = Some(format!("{log}.user_data"));
    }
    let word = draft.places.stand_in(Symbol::new(log, Form::Pointer), 0);
    call.objects.change(log_object, |resource| resource.raw = word);
    Ok(())
}
