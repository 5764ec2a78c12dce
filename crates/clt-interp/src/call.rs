//! The call of a `call` step, on its way to the backend.

use std::sync::Arc;

use clt_api::{Arguments, CType, Function, ImageArgument, Part, Role};
use clt_driver::Arg;
use clt_eval::Object;
use clt_syntax::Span;
use clt_syntax::ast::{Argument, ExprKind, Ident};

use crate::accepted::Accepted;
use crate::objects::{Objects, Resource, View};

pub struct Call<'a> {
    pub function: &'a Function,
    pub objects: &'a Objects,
    pub accepted: &'a Accepted,
    pub span: Span,
    /// The name before the `=`.
    pub binding: Option<&'a Ident>,
    /// For each parameter, what the spec wrote.
    pub written: Vec<Option<&'a Argument>>,
    pub arguments: Vec<Arg>,
    /// Host arrays whose parameter got a roomier copy, which is to be copied back.
    pub padded: Vec<(usize, Arg)>,
    /// The parameter that is given as `&name`, and its log.
    pub callback: Option<(usize, Object)>,
}

impl<'a> Call<'a> {
    pub fn part(&self, part: Part) -> Option<&Arg> {
        Some(&self.arguments[self.function.part(part)?])
    }

    /// Of a list; none if the call has no such part.
    pub fn entries(&self, part: Part) -> &[Arg] {
        self.part(part).and_then(Arg::entries).unwrap_or_default()
    }

    pub fn resource(&self, part: Part) -> Option<Arc<Resource>> {
        self.objects.of(self.part(part)?)
    }

    pub fn view_of(&self, argument: &Arg) -> Option<View> {
        self.objects.of(argument)?.view.clone()
    }

    pub fn view_in(&self, part: Part) -> Option<View> {
        self.view_of(self.part(part)?)
    }

    /// The name that `&` binds to this parameter.
    pub fn output_name(&self, index: usize) -> Option<&'a Ident> {
        match &self.written[index]?.value.kind {
            ExprKind::Output(name) => Some(name),
            _ => None,
        }
    }

    /// Whether the spec gave this parameter a value.
    pub fn is_given(&self, index: usize) -> bool {
        self.written[index].is_some() && self.output_name(index).is_none()
    }

    pub fn span_of(&self, index: usize) -> Span {
        self.written[index].map_or(self.span, |argument| argument.value.span)
    }

    pub fn error_code(&self) -> Option<usize> {
        self.function.with_role(|role| *role == Role::ErrorCode)
    }

    pub fn has_status(&self) -> bool {
        match self.error_code() {
            Some(code) => self.written[code].is_none_or(|argument| argument.value.as_name() != Some("NULL")),
            None => matches!(&self.function.returns, CType::Number(_, name) if &**name == "cl_int"),
        }
    }

    /// The outputs that give the pitches of the image that this call maps, the greatest first.
    pub fn pitches(&self) -> Vec<&Arg> {
        let kind = self.view_in(Part::Image).and_then(|image| image.image);
        let fields = kind.and_then(clt_api::image_dimension_fields).and_then(<[_]>::split_last);
        let pitch = |field: &&str| self.part(if *field == "image_height" { Part::RowPitch } else { Part::SlicePitch });
        fields.into_iter().flat_map(|(_, outer)| outer).filter_map(pitch).collect()
    }
}

impl Arguments for Call<'_> {
    fn number(&self, parameter: usize) -> Option<usize> {
        self.arguments[parameter].number()
    }

    fn bytes(&self, parameter: usize, length: usize) -> Option<Vec<u8>> {
        let argument = &self.arguments[parameter];
        argument.is_all_known().then(|| argument.contents().into_iter().take(length).collect())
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
