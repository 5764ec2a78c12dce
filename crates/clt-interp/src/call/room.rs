//! Keeps a call from running over a host pointer, which would look like the driver's crash.

use clt_api::{CType, Role};
use clt_eval::Result;
use clt_syntax::Diagnostic;
use clt_value::POISON;

use super::defaults::{pointee_size, triple};
use super::{Call, output_name};
use crate::driver::{Arg, Content, entry_size};
use crate::limits;
use crate::memory::ImageLayout;
use crate::state::Kind;

/// Lists that are as long as another, beside the one that the count's role names.
const COMPANIONS: [(&str, &[&str]); 5] = [
    ("work_dim", &["global_work_offset", "local_work_size"]),
    ("num_devices", &["binaries"]),
    ("num_input_headers", &["header_include_names"]),
    ("num_svm_pointers", &["sizes"]),
    ("num_mem_objects", &["args_mem_loc"]),
];

/// The bytes from the start of host memory to the end of a box in it. A pitch of zero is the tight one.
fn box_end(origin: [usize; 3], [width, rows, slices]: [usize; 3], row_pitch: usize, slice_pitch: usize) -> usize {
    if width == 0 || rows == 0 || slices == 0 {
        return 0;
    }
    let row_pitch = if row_pitch == 0 { width } else { row_pitch };
    let slice_pitch = if slice_pitch == 0 { row_pitch.saturating_mul(rows) } else { slice_pitch };
    let last = |start: usize, count: usize, pitch: usize| start.saturating_add(count - 1).saturating_mul(pitch);
    let parts = [last(origin[2], slices, slice_pitch), last(origin[1], rows, row_pitch), origin[0], width];
    parts.into_iter().fold(0, usize::saturating_add)
}

impl Call<'_> {
    pub(super) fn provide_room(&mut self) -> Result<()> {
        let mut needs = self.needs_by_role();
        needs.extend(self.pitched_need());
        for (index, need) in needs {
            let parameter = &self.function.parameters[index];
            if self.reads_into(parameter) && self.written[index].is_none_or(|argument| output_name(argument).is_some())
            {
                let room = if self.scope.is_checking() { 0 } else { need.min(limits::SUPPLIED_ROOM) };
                self.arguments[index] = Arg::output(room);
                self.fit(index, if self.scope.is_checking() { 0 } else { need })?;
            } else {
                self.fit(index, need)?;
            }
        }
        self.fit_texts()?;
        // Where the call is too wrong to say how much it would read.
        if let Some(pointer) =
            self.index("ptr").filter(|pointer| self.arguments[*pointer].unknown && !self.scope.is_checking())
        {
            self.arguments[pointer] = Arg::output(4096);
        }
        Ok(())
    }

    fn needs_by_role(&self) -> Vec<(usize, usize)> {
        let parameters = &self.function.parameters;
        let entries = |list: usize, count: usize| (list, count.saturating_mul(pointee_size(&parameters[list].ty)));
        let mut needs = Vec::new();
        for (index, (parameter, argument)) in parameters.iter().zip(&self.arguments).enumerate() {
            match (&parameter.role, argument.number()) {
                (Role::CountOf(list), Some(count)) => {
                    let companions =
                        COMPANIONS.iter().filter(|(name, _)| *name == &*parameter.name).flat_map(|(_, lists)| *lists);
                    let lengths = self
                        .with_role(|role| matches!(role, Role::LengthsOf(_)))
                        .filter(|_| &*parameter.name != "work_dim");
                    let lists = companions.filter_map(|name| self.index(name)).chain(lengths).chain([*list]);
                    needs.extend(lists.map(|list| entries(list, count)));
                }
                (Role::SizeOf(payload), Some(size)) => needs.push((*payload, size)),
                (Role::Extent { data, .. }, Some(size)) => needs.extend(data.iter().map(|data| (*data, size))),
                (Role::Origin | Role::Region { .. }, _) => needs.push(entries(index, 3)),
                (Role::Output { each, .. }, _) => needs.push(entries(index, self.output_length(*each))),
                (Role::ErrorCode, _) => needs.push(entries(index, 1)),
                (Role::Answer { room, .. } | Role::Listing { room, .. }, _) => {
                    needs.extend(self.arguments[*room].number().map(|count| entries(index, count)));
                }
                _ if &*parameter.name == "fill_color" => needs.push((index, self.color_size())),
                _ if &*parameter.name == "buffer_create_info" => needs.push((index, size_of::<[usize; 2]>())),
                _ => {}
            }
            if let CType::Pointer { to, .. } = &parameter.ty
                && let (CType::Struct(layout), false) = (&**to, matches!(parameter.role, Role::Listing { .. }))
            {
                needs.push((index, layout.size));
            }
        }
        needs
    }

    /// A depth image, which has one channel, is filled with one float. Every other takes four channels.
    fn color_size(&self) -> usize {
        let view = self.named(&["image"]).and_then(|image| self.view_of(image));
        let pixel = view.and_then(|view| view.shape.element);
        if pixel.is_some_and(|pixel| pixel.lanes() > 1) { 16 } else { 4 }
    }

    /// For rectangles and images: the host pointer, and the bytes that the call will use.
    fn pitched_need(&self) -> Option<(usize, usize)> {
        let pitch = |names: &[&str]| self.named(names).map_or(Some(0), Arg::number);
        if let Some(host_origin) = self.named(&["host_origin"]) {
            let (origin, region) = (triple(host_origin)?, triple(self.named(&["region"])?)?);
            return Some((
                self.index("ptr")?,
                box_end(origin, region, pitch(&["host_row_pitch"])?, pitch(&["host_slice_pitch"])?),
            ));
        }
        let api = &self.scope.run.case.api;
        let (pointer, view, mut region, pitches) = match self.index("host_ptr") {
            Some(pointer) => {
                let view = self.image_layout()?.view(api, 0)?;
                let described = |name| {
                    self.named(&["image_desc"])
                        .map(|description| ImageLayout::field(api, &description.contents(), name))
                };
                let pitches = ["image_row_pitch", "image_slice_pitch"]
                    .map(|name| described(name).unwrap_or_else(|| pitch(&[name])));
                (pointer, view.clone(), view.extent()?, pitches)
            }
            None => {
                let pitches = [pitch(&["row_pitch", "input_row_pitch"]), pitch(&["slice_pitch", "input_slice_pitch"])];
                (self.index("ptr")?, self.view_of(self.named(&["image"])?)?, triple(self.named(&["region"])?)?, pitches)
            }
        };
        region[0] = region[0].saturating_mul(view.shape.element?.size());
        if view.image == Some(self.scope.run.constant("CL_MEM_OBJECT_IMAGE1D_ARRAY")) {
            // Its layers are slices, though a region counts them in the second place.
            region = [region[0], 1, region[1]];
        }
        let (row_pitch, slice_pitch) = (pitches[0]?, pitches[1]?);
        // A new image's memory holds its last row and slice whole, padding included.
        if self.index("host_ptr").is_some() {
            region[0] = region[0].max(row_pitch);
        }
        let whole_slices = if self.index("host_ptr").is_some() { slice_pitch.saturating_mul(region[2]) } else { 0 };
        Some((pointer, box_end([0; 3], region, row_pitch, slice_pitch).max(whole_slices)))
    }

    fn fit(&mut self, index: usize, need: usize) -> Result<()> {
        let width = pointee_size(&self.function.parameters[index].ty);
        if let Some(padded) = self.fitted(&self.arguments[index], index, need, width)? {
            let original = std::mem::replace(&mut self.arguments[index], padded);
            if original.object.is_some() {
                self.padded.push((original, index));
            }
        }
        Ok(())
    }

    /// Each text or binary must be as long as its entry in `lengths` says.
    fn fit_texts(&mut self) -> Result<()> {
        for (lengths, parameter) in self.function.parameters.iter().enumerate() {
            let Role::LengthsOf(list) = parameter.role else { continue };
            let (Some(lengths), Some(texts)) = (self.arguments[lengths].entries(), self.arguments[list].entries())
            else {
                continue;
            };
            let mut texts = texts.to_vec();
            for (text, length) in texts.iter_mut().zip(lengths) {
                *text = self.fitted(text, list, length.word as usize, 1)?.unwrap_or_else(|| text.clone());
            }
            self.arguments[list] = Arg::list(texts, entry_size(&parameter.ty));
        }
        Ok(())
    }

    /// A roomier copy, if the argument is short and the step expects an error.
    fn fitted(&self, argument: &Arg, index: usize, need: usize, width: usize) -> Result<Option<Arg>> {
        let short = argument
            .pointee
            .as_ref()
            .filter(|pointee| pointee.room < need && !matches!(pointee.content, Content::Nothing));
        let Some(pointee) = short else { return Ok(None) };
        if !self.accepted.may_fail() {
            let name = &self.function.parameters[index].name;
            let title = match &pointee.content {
                Content::List(entries) => {
                    format!("`{name}` has {} entries, but the call will use {}", entries.len(), need / width)
                }
                _ => format!("`{name}` has room for {} bytes, but the call will use {need}", pointee.room),
            };
            let help = "give it more, or ask for less; to test that the call is refused, add `error`";
            return Err(Diagnostic::error(self.span_of(index), title).help(help).into());
        }
        let is_drivers = self.thing(argument).is_some_and(|thing| !matches!(thing.kind, Kind::Host));
        if self.scope.is_checking() || is_drivers {
            return Ok(None);
        }
        Ok(Some(match &pointee.content {
            // More of the last entry, so that the padding brings no second error.
            Content::List(entries) => {
                let more = std::iter::repeat(entries.last().cloned().unwrap_or(Arg::NULL));
                Arg::list(
                    entries
                        .iter()
                        .cloned()
                        .chain(more)
                        .take(need.div_ceil(width).min(limits::PADDED_ENTRIES))
                        .collect(),
                    width,
                )
            }
            _ => {
                let mut bytes = argument.contents();
                bytes.resize(need.min(limits::SUPPLIED_ROOM).max(bytes.len()), POISON);
                Arg::bytes(&bytes, None)
            }
        }))
    }

    /// So that a later `expect` sees anything that a refused call wrote.
    pub(super) fn copy_back_padded(&self) {
        for (original, index) in &self.padded {
            clt_opencl::write(original.word, &self.arguments[*index].contents()[..original.size().unwrap_or(0)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::box_end;

    #[test]
    fn a_box_ends_with_its_last_row_not_its_last_pitch() {
        assert_eq!(box_end([0; 3], [8, 3, 2], 0, 0), 48);
        assert_eq!(box_end([4, 1, 1], [8, 3, 2], 20, 100), 2 * 100 + 3 * 20 + 4 + 8);
        assert_eq!(box_end([usize::MAX; 3], [8, 3, 2], 20, 100), usize::MAX);
    }
}
