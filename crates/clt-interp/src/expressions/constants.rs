//! The constants after a declaration's `with`.

use std::sync::Arc;

use clt_api::{Api, Image};
use clt_driver::Word;
use clt_eval::{Result, Value};
use clt_spec::{Memory, MemoryKind};
use clt_syntax::ast::{Expr, ExprKind};
use clt_syntax::{Diagnostic, Span};

use crate::frame::Frame;
use crate::objects::{Resource, View};

/// By their C type.
#[derive(Default)]
pub struct Constants {
    flags: Word,
    order: Option<Word>,
    channel: Option<Word>,
    image_type: Option<Word>,
    /// Where the memory is made, if not in the given context.
    pub context: Option<Arc<Resource>>,
    /// One of them depends on the device.
    unknown: bool,
}

impl Constants {
    pub const UNKNOWN: Self =
        Self { flags: 0, order: None, channel: None, image_type: None, context: None, unknown: true };

    /// The values of the kinds of constants overlap, so a name tells its kind; failing that, the value does.
    pub fn of(frame: &Frame, memory: &Memory) -> Result<Constants> {
        const IMAGE_KINDS: [&str; 3] = ["cl_channel_order", "cl_channel_type", "cl_mem_object_type"];
        let api = &frame.case().api;
        let mut constants = Constants::default();
        for expr in &memory.declaration.with {
            let refuse = |title: &str, help: &str| Err(Diagnostic::error(expr.span, title).help(help).into());
            if memory.kind == MemoryKind::Host {
                return refuse("host memory takes no constants", "remove `with`");
            }
            let value = frame.value(expr)?;
            if matches!(value, Value::Unknown) {
                constants.unknown = true;
                continue;
            }
            if let Value::Object(object) = value
                && frame.objects().get(object).handle_type() == Some("cl_context")
            {
                if constants.context.replace(frame.objects().get(object)).is_some() {
                    return refuse("a second context", "memory belongs to one context");
                }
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

    pub fn flags(&self) -> Word {
        let read_write = || Api::core().constant("CL_MEM_READ_WRITE").expect("a core constant") as Word;
        if self.flags == 0 { read_write() } else { self.flags }
    }

    /// `None` if only a device could tell the format or the dimensions.
    pub fn image(&self, view: &View, span: Span) -> Result<Option<Image>> {
        if self.unknown {
            return Ok(None);
        }
        let (Some(order), Some(channel_type)) = (self.order, self.channel) else {
            let mistake = Diagnostic::error(span, "an image needs a channel order and a channel type");
            return Err(mistake.help("add, say, `with CL_RGBA, CL_UNORM_INT8`").into());
        };
        let (order, channel_type, rank) = (order as u32, channel_type as u32, view.shape.dimensions.len());
        let kind = self.image_type.or(Image::plain_kind(rank)).unwrap_or(0);
        if clt_api::image_dimension_fields(kind).is_none_or(|fields| fields.len() != rank) {
            let mistake = Diagnostic::error(span, format!("an image of this type cannot have {rank} dimensions"));
            return Err(mistake.help("an array's layer is its outermost dimension: `[layers][rows][columns]`").into());
        }
        let Some((element, dimensions)) = view.layout() else { return Ok(None) };
        if let Some(size) = clt_api::image_pixel_size(order, channel_type).filter(|size| *size != element.size()) {
            let title = format!("a pixel of this format has {size} bytes, but `{element}` has {}", element.size());
            let fitting = clt_api::image_pixel_type(order, channel_type)
                .map_or("a struct of that size".to_owned(), |ty| format!("`{ty}`"));
            return Err(Diagnostic::error(span, title)
                .help(format!("an image's data is its stored pixels: use {fitting}"))
                .into());
        }
        Ok(Some(Image { kind, order, channel_type, dimensions, ..Image::default() }))
    }
}

fn first_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Binary(_, left, _) => first_name(left),
        _ => expr.as_name(),
    }
}
