//! Callbacks, as C functions that log their calls.

use clt_api::{CType, Callback, Role};
use clt_eval::{Result, Value};
use clt_export::text::INDENT;
use clt_export::{Block, types};

use crate::call::Call;
use crate::export::{Exporter, Form, Named, Symbol, unexportable};

impl Call<'_> {
    pub(super) fn export_callback(&self, exporter: &Exporter, call: &mut Named) -> Result<()> {
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let (CType::Callback(kind), Some(name)) = (&parameter.ty, call.outputs[index]) else { continue };
            let mut draft = exporter.draft();
            if draft.body.is_inside(Block::Conditional) {
                return Err(unexportable(self.span_of(index), "a callback in steps that the driver's answers control"));
            }
            let (log, function) =
                (draft.body.file_name(&format!("{name}_calls")), draft.body.file_name(&format!("on_{name}")));
            let (parameters, notes, object) = match kind {
                Callback::Object(kind) => {
                    (format!("{} object", types::spelled(&CType::Handle(kind.clone()))), String::new(), "object")
                }
                Callback::Event => {
                    ("cl_event event, cl_int code".into(), format!("{log}.event_status = code;\n{INDENT}"), "event")
                }
                Callback::ContextError => {
                    ("const char *text, const void *details, size_t size".into(), String::new(), "NULL")
                }
                Callback::SvmFree => (
                    "cl_command_queue owner, cl_uint count, void **pointers".into(),
                    format!(
                        "{log}.pointers = copy_of(pointers, count * sizeof *pointers);\n{INDENT}{log}.pointer_count = count;\n{INDENT}"
                    ),
                    "owner",
                ),
                Callback::NativeKernel => return Err(unexportable(self.span_of(index), "a native kernel")),
            };
            draft.body.declare_in_file(format!(
                "static struct callback_log {log};\n\nstatic void CL_CALLBACK {function}({parameters}, void *user_data) {{\n\
                 {INDENT}{notes}note_call(&{log}, {object}, user_data);\n}}"
            ));
            call.codes[index] = Some(function);
            if let Some(data) = self.with_role(|role| *role == Role::UserData) {
                let code = match self.written[data] {
                    Some(_) => {
                        draft.argument_code(&self.scope.run.case.api, self.function, data, &self.arguments[data])
                    }
                    None => format!("&{log}"),
                };
                draft.body.line(format!("{log}.user_data = {code};"));
                call.codes[data] = Some(format!("{log}.user_data"));
            }
            let word = draft.places.stand_in(Symbol::new(log, Form::Pointer), 0);
            if let Some(Value::Object(object)) = self.scope.bound(name) {
                self.scope.run.change(object, |thing| thing.raw = word);
            }
        }
        Ok(())
    }
}
