//! The constants after a declaration's `with`.

use clt_eval::Result;
use clt_opencl::Word;
use clt_spec::{Memory, MemoryKind};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Expr, ExprKind};

use crate::scope::Scope;

/// By their C type.
#[derive(Default)]
pub struct Constants {
    pub flags: Word,
    pub order: Option<Word>,
    pub channel: Option<Word>,
    pub image_type: Option<Word>,
    /// One of them depends on the device.
    pub unknown: bool,
}

impl Scope<'_> {
    /// The values of the kinds of constants overlap, so a name tells its kind; failing that, the value does.
    pub(super) fn constants(&self, memory: &Memory) -> Result<Constants> {
        const IMAGE_KINDS: [&str; 3] = ["cl_channel_order", "cl_channel_type", "cl_mem_object_type"];
        let api = &self.run.case.api;
        let mut constants = Constants::default();
        for expr in &memory.declaration.with {
            let refuse = |title: &str, help: &str| Err(Diagnostic::error(expr.span, title).help(help).into());
            if memory.kind == MemoryKind::Host {
                return refuse("host memory takes no constants", "remove `with`");
            }
            let value = self.value(expr)?;
            if matches!(value, clt_eval::Value::Unknown) {
                constants.unknown = true;
                continue;
            }
            let Some(value) = value.as_integer() else {
                return refuse("expected a constant", "write, say, `with CL_MEM_READ_ONLY`");
            };
            let is_named = |kind: &&str| api.spell(kind, value).is_some_and(|name| name.starts_with("CL_"));
            let by_value = || IMAGE_KINDS.into_iter().filter(|_| memory.kind == MemoryKind::Image).find(is_named);
            let slot = match first_name(expr).and_then(|name| api.constant_type(name)).or_else(by_value) {
                None | Some("cl_mem_flags" | "cl_svm_mem_flags") => {
                    constants.flags |= value as Word;
                    continue;
                }
                Some(kind) if memory.kind != MemoryKind::Image || !IMAGE_KINDS.contains(&kind) => {
                    return refuse(
                        &format!("a {kind} has no meaning here"),
                        "buffers and SVM take `CL_MEM_*` flags; images also a format",
                    );
                }
                Some("cl_channel_order") => &mut constants.order,
                Some("cl_channel_type") => &mut constants.channel,
                Some(_) => &mut constants.image_type,
            };
            if slot.replace(value as Word).is_some() {
                return refuse(
                    "a second constant of the same kind",
                    "give one channel order, one channel type and one image type",
                );
            }
        }
        Ok(constants)
    }
}

fn first_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Binary(_, left, _) => first_name(left),
        _ => expr.as_name(),
    }
}
