//! `call` steps in an export.

mod callback;
mod inquiry;
mod symbols;

use clt_api::{CType, Effect, Role};
use clt_eval::{Result, Value};
use clt_opencl::Word;
use clt_syntax::ast::Ident;
use clt_value::Type;

use super::defaults::triple;
use super::{Call, output_name};
use crate::driver::{Arg, Content, Inquiry, Reply};
use crate::export::{Draft, Exporter, Judgement, Named, unexportable};
use crate::state::lock;

impl Call<'_> {
    /// Writes the call, and gives what a driver that does as the step expects would.
    pub(super) fn export(&mut self, exporter: &Exporter, binding: Option<&Ident>) -> Result<(Reply, Value)> {
        self.refuse_the_unexportable(binding)?;
        self.note_before();
        let (api, statuses) = (&self.scope.run.case.api, self.accepted.statuses());
        let status = statuses.filter(|statuses| !statuses.contains(&0)).map_or(0, |statuses| statuses[0]);
        let mut call = Named {
            result: binding.map(|name| &*name.name),
            outputs: self.written.iter().map(|written| written.and_then(output_name).map(|name| &*name.name)).collect(),
            ..Named::plain(self.function, &self.arguments)
        };
        self.export_callback(exporter, &mut call)?;
        lock(&self.scope.run.kept).extend(self.arguments.iter().cloned());
        let copies = self.export_padding(&mut exporter.draft(), &mut call);
        let (mut value, mut answer) = (0, Value::Null);
        match Inquiry::of(api, self.function, &self.arguments) {
            Some(inquiry) => answer = self.export_inquiry(exporter, &inquiry, call)?,
            None => value = exporter.draft().call(api, call, Judgement::Among(statuses)),
        }
        copies.into_iter().for_each(|copy| exporter.line(copy));
        if status == 0 {
            self.stand_in_pitches(&mut exporter.draft(), value);
            self.note_unsure(&mut exporter.draft(), value);
        }
        Ok((Reply { value, status: Some(status) }, answer))
    }

    fn refuse_the_unexportable(&self, binding: Option<&Ident>) -> Result<()> {
        let is_written = |index: usize| self.written[index].is_some_and(|argument| output_name(argument).is_none());
        let is_supplied =
            |index: usize| matches!(&self.arguments[index].pointee, Some(it) if matches!(it.content, Content::Output));
        let what = match self.with_role(|role| *role == Role::ErrorCode) {
            Some(code) if is_written(code) && !self.arguments[code].is_null() => {
                "an `errcode_ret` in the spec's memory"
            }
            _ if self.index("ptr").is_some_and(|ptr| is_written(ptr) && is_supplied(ptr)) => {
                "a `ptr` to the driver's answer"
            }
            _ if binding.is_some() && matches!(self.function.returns, CType::Number(..)) && !self.has_status() => {
                "the number that a function returns"
            }
            _ => return Ok(()),
        };
        Err(unexportable(self.span, what))
    }

    /// Roomier copies of host arrays. Gives the statements that copy them back.
    fn export_padding(&self, draft: &mut Draft, call: &mut Named) -> Vec<String> {
        let copy = |(original, index): &(Arg, usize)| {
            let (array, size) = (draft.code_of(original.word), original.size().unwrap_or(0));
            let room = self.arguments[*index].size().unwrap_or(size);
            let padded = draft.body.variable("void *", "padded", &format!("memcpy(poisoned({room}), {array}, {size})"));
            call.codes[*index] = Some(padded.clone());
            format!("memcpy({array}, {padded}, {size});")
        };
        self.padded.iter().map(copy).collect()
    }

    /// Pitches that no real ones could be mistaken for, so that each row's address is written with the driver's.
    fn stand_in_pitches(&self, draft: &mut Draft, mapping: Word) {
        let image = self
            .named(&["image"])
            .and_then(|image| self.view_of(image))
            .filter(|_| self.function.effect == Effect::Maps);
        let (Some(image), Some([width, rows, _])) = (image, self.named(&["region"]).and_then(triple)) else { return };
        let line = width * image.shape.element.as_ref().map_or(1, Type::size);
        let is_layered = image.image == Some(self.scope.run.constant("CL_MEM_OBJECT_IMAGE1D_ARRAY"));
        let row = 2 * line as Word;
        let [slice, row] =
            [("image_slice_pitch", row * (rows as Word + 1)), ("image_row_pitch", row)].map(|(name, pitch)| {
                let output = self.named(&[name]).filter(|output| output.block().is_some())?;
                clt_opencl::write(output.word, &pitch.to_le_bytes());
                Some((pitch, draft.code_of(output.word)))
            });
        let pitches: Vec<_> = match (image.shape.dimensions.len(), is_layered) {
            (3, _) => [slice, row].into_iter().flatten().collect(),
            (2, true) => slice.into_iter().collect(),
            (2, false) => row.into_iter().collect(),
            _ => Vec::new(),
        };
        let mut least = line.to_string();
        for (_, name) in pitches.iter().rev() {
            draft.body.line(format!("CHECK({name} >= {least} && {name} != UNWRITTEN(size_t));"));
            least = format!("{rows} * {name}");
        }
        draft.places.set_pitches(mapping, pitches);
    }

    /// Notes the objects whose references the walk cannot count from here on.
    fn note_unsure(&self, draft: &mut Draft, returned: Word) {
        if self.accepted.may_fail() {
            let outputs = self
                .arguments
                .iter()
                .filter(|it| matches!(&it.pointee, Some(it) if matches!(it.content, Content::Output)));
            let made = outputs
                .filter(|output| output.size() == Some(size_of::<Word>()))
                .map(|it| crate::driver::word_of(&it.contents()));
            draft.unsure.extend(made.chain([returned]));
        }
        let counts =
            matches!(self.function.effect, Effect::Retains | Effect::Releases | Effect::Unmaps | Effect::FreesSvm);
        let subject = self.named(&["mapped_ptr", "svm_pointer", "ptr"]).or(self.arguments.first()).filter(|_| counts);
        let Some((subject, thing)) = subject.and_then(|subject| Some((subject, self.thing(subject)?))) else { return };
        match thing.handle_type() {
            // It may be any object of its type, under another name.
            Some(kind) if thing.life.is_none() => drop(draft.unsure_types.insert(kind.to_owned())),
            _ if self.accepted.may_fail() => drop(draft.unsure.insert(subject.word)),
            _ => {}
        }
    }
}
