//! The elements of memory that a call creates, maps or reads into.

use clt_api::{Part, Pitches};
use clt_eval::{Result, Shape};
use clt_opencl::Word;
use clt_syntax::Diagnostic;
use clt_value::{Array, Scalar, Type};

use super::Call;
use crate::driver::{Arg, Content, failure, word_of};
use crate::state::{Data, Kind, Thing, View};

const BYTE: Type = Type::Scalar(Scalar::UChar);

fn unknown_view(flags: Word) -> View {
    View { data: Data::Unknown, ..View::new(Shape { element: None, dimensions: vec![None] }, flags) }
}

/// `size` bytes of `parent` from `offset`, with its elements where they fit and its data where it has any.
fn part_of(parent: Option<&View>, offset: Option<usize>, size: Option<usize>, flags: Word) -> View {
    let (Some(offset), Some(size), Some(element)) =
        (offset, size, parent.map_or(Some(BYTE), |parent| parent.shape.element.clone()))
    else {
        return unknown_view(flags);
    };
    let element =
        if offset.is_multiple_of(element.size()) && size.is_multiple_of(element.size()) { element } else { BYTE };
    let length = size / element.size();
    let data = match parent.map(|parent| &parent.data) {
        Some(Data::Known(array)) => array.bytes.get(offset..offset.saturating_add(size)).map_or(Data::None, |bytes| {
            Data::Known(Array { element: element.clone(), dimensions: vec![length], bytes: bytes.to_vec().into() })
        }),
        Some(Data::Unknown) => Data::Unknown,
        Some(Data::None) | None => Data::None,
    };
    View { data, ..View::new(Shape { element: Some(element), dimensions: vec![Some(length)] }, flags) }
}

impl Call<'_> {
    fn flags(&self) -> Word {
        self.part(Part::Flags).map_or(0, |flags| flags.word)
    }

    fn inherited_flags(&self, parent: Option<&View>) -> Word {
        clt_api::inherited_memory_flags(self.flags(), parent.map_or(0, |parent| parent.flags))
    }

    fn view_in(&self, part: Part) -> Option<View> {
        self.view_of(self.part(part)?)
    }

    pub(super) fn created_view(&self) -> Option<View> {
        if let Some(region) = self.part(Part::SubBufferRegion) {
            let (parent, bytes) = (self.view_in(Part::Buffer), region.contents());
            let mut numbers = bytes.chunks(size_of::<usize>()).map(|number| word_of(number) as usize);
            let origin = numbers.next().filter(|_| parent.is_some());
            return Some(part_of(parent.as_ref(), origin, numbers.next(), self.inherited_flags(parent.as_ref())));
        }
        if self.part(Part::ImageFormat).is_none() {
            return self.buffer_view();
        }
        let image = self.function.created_image(self)?;
        let things = if image.parent == 0 { Vec::new() } else { self.scope.run.things() };
        let parent = things.iter().rfind(|thing| thing.raw == image.parent).and_then(|thing| thing.view.as_ref());
        let element = Some(clt_api::image_pixel_type(image.order, image.channel_type)?);
        let shape = Shape { element, dimensions: image.dimensions.into_iter().map(Some).collect() };
        Some(View { image: Some(image.kind), ..View::new(shape, self.inherited_flags(parent)) })
    }

    /// The elements of the host data that it starts from, else bytes.
    pub(super) fn buffer_view(&self) -> Option<View> {
        let size = self.part(Part::Size)?.number();
        let host = self.part(Part::InitialData).filter(|host| !host.is_null());
        let Some(host) = host else { return Some(part_of(None, Some(0), size, self.flags())) };
        Some(match (self.view_of(host), host.pointee.as_ref().map(|pointee| &pointee.content)) {
            (Some(view), _) if view.size() == size && view.strides.is_none() => {
                View { flags: self.flags(), image: None, ..view }
            }
            (Some(view), _) => {
                let offset = view.size().zip(host.size()).map(|(whole, rest)| whole - rest);
                part_of(Some(&view), offset, size, self.flags())
            }
            (None, Some(Content::Bytes(Some(element)))) => {
                let shape = Shape { element: Some(element.clone()), dimensions: Vec::new() };
                part_of(Some(&View::new(shape, 0)), Some(0), size, self.flags())
            }
            (None, _) => part_of(None, Some(0).filter(|_| !host.unknown), size, self.flags()),
        })
    }

    pub(super) fn mapped_view(&self) -> Result<Option<View>> {
        let checking = self.scope.is_checking();
        if self.part(Part::Image).is_none() {
            let (parent, number) = (self.view_in(Part::Buffer), |part| self.part(part)?.number());
            let offset = number(Part::Offset).filter(|_| parent.is_some() || !checking);
            return Ok(Some(part_of(parent.as_ref(), offset, number(Part::Size), self.flags())));
        }
        let (Some(image), Some(region)) = (self.view_in(Part::Image), self.function.sizes::<3>(Part::Region, self))
        else {
            return Ok(None);
        };
        let rank = image.shape.dimensions.len();
        let dimensions: Vec<usize> = region.into_iter().take(rank).rev().collect();
        let shape = Shape { dimensions: dimensions.iter().copied().map(Some).collect(), ..image.shape };
        let mut view = View { image: image.image, ..View::new(shape, self.flags()) };
        let (Some(pixel), Some(kind), false) = (&view.shape.element, view.image, checking) else {
            return Ok(Some(view));
        };
        let pitch = |part| self.function.sizes(part, self).map_or(0, |[pitch]| pitch);
        let (row, slice) = (pitch(Part::RowPitch), pitch(Part::SlicePitch));
        let strides = Pitches { row, slice }.strides(kind, pixel.size());
        let overlaps =
            (1..rank.min(strides.len())).any(|axis| strides[axis - 1] < strides[axis].saturating_mul(dimensions[axis]));
        if overlaps || strides[0].saturating_mul(dimensions[0]) > crate::limits::CASE_MEMORY {
            let title = format!("the mapping's pitches, {row} and {slice}, do not suit its region");
            return Err(failure(Diagnostic::error(self.span, title)));
        }
        view.strides = Some(strides);
        Ok(Some(view))
    }

    /// The host array that a read binds to `&name`: flat, with the elements of what was read.
    pub(super) fn read_array(&self, room: &Arg) -> Thing {
        let source = self.view_in(Part::Buffer).or_else(|| self.view_in(Part::Image));
        let source = source.map(|source| View::new(source.shape, 0));
        let size = room.size().filter(|_| !self.scope.is_checking());
        Thing { view: Some(part_of(source.as_ref(), Some(0), size, 0)), ..Thing::new(Kind::Host, room.word) }
    }
}
