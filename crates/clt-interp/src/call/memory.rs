//! The elements of memory that a call creates, maps or reads into.

use clt_eval::{Result, Shape};
use clt_opencl::Word;
use clt_syntax::Diagnostic;
use clt_value::{Array, Scalar, Type};

use super::Call;
use super::defaults::triple;
use crate::driver::{Arg, Content, failure, word_of};
use crate::memory::ImageLayout;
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
        self.named(&["flags", "map_flags"]).map_or(0, |flags| flags.word)
    }

    /// Its own flags, with the parent's limits on host access unless it has its own.
    fn inherited_flags(&self, parent: Option<&View>) -> Word {
        let limits = ["CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_READ_ONLY", "CL_MEM_HOST_NO_ACCESS"];
        let limits = limits.iter().fold(0, |all, name| all | self.scope.run.constant(name));
        self.flags() | parent.filter(|_| self.flags() & limits == 0).map_or(0, |parent| parent.flags & limits)
    }

    pub(super) fn image_layout(&self) -> Option<ImageLayout> {
        let (run, format) = (self.scope.run, self.named(&["image_format"])?.contents());
        if let Some(description) = self.named(&["image_desc"]) {
            return ImageLayout::described(&run.case.api, &format, &description.contents());
        }
        let lengths =
            ["image_depth", "image_height", "image_width"].into_iter().filter(|name| self.index(name).is_some());
        let dimensions: Vec<usize> = lengths.map(|name| self.number(name)).collect::<Option<_>>()?;
        ImageLayout::with_format(
            &format,
            run.constant(&format!("CL_MEM_OBJECT_IMAGE{}D", dimensions.len())),
            dimensions,
        )
    }

    pub(super) fn created_view(&self) -> Option<View> {
        if let Some(region) = self.named(&["buffer_create_info"]) {
            let parent = self.view_of(self.named(&["buffer"])?);
            let bytes = region.contents();
            let mut numbers = bytes.chunks(size_of::<usize>()).map(|number| word_of(number) as usize);
            let origin = numbers.next().filter(|_| parent.is_some());
            return Some(part_of(parent.as_ref(), origin, numbers.next(), self.inherited_flags(parent.as_ref())));
        }
        if self.index("image_format").is_none() {
            return self.buffer_view();
        }
        let api = &self.scope.run.case.api;
        let backing = self
            .named(&["image_desc"])
            .and_then(|description| ImageLayout::field(api, &description.contents(), "buffer"));
        let backing = backing
            .filter(|raw| *raw != 0)
            .and_then(|raw| self.scope.run.things().into_iter().rfind(|thing| thing.raw == raw as Word));
        let flags = self.inherited_flags(backing.as_ref().and_then(|backing| backing.view.as_ref()));
        self.image_layout()?.view(api, flags)
    }

    /// The elements of the host data that it starts from, else bytes.
    pub(super) fn buffer_view(&self) -> Option<View> {
        let size = self.named(&["size"])?.number();
        let host = self.named(&["host_ptr"]).filter(|host| !host.is_null());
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
        let Some(image) = self.named(&["image"]) else {
            let parent = self.named(&["buffer"]).and_then(|buffer| self.view_of(buffer));
            let offset = self.number("offset").filter(|_| parent.is_some() || !checking);
            return Ok(Some(part_of(parent.as_ref(), offset, self.number("size"), self.flags())));
        };
        let (Some(image), Some(region)) = (self.view_of(image), self.named(&["region"]).and_then(triple)) else {
            return Ok(None);
        };
        let rank = image.shape.dimensions.len();
        let dimensions: Vec<usize> = region.into_iter().take(rank).rev().collect();
        let shape = Shape { dimensions: dimensions.iter().copied().map(Some).collect(), ..image.shape };
        let mut view = View { image: image.image, ..View::new(shape, self.flags()) };
        let Some(pixel) = view.shape.element.as_ref().map(Type::size).filter(|_| !checking) else {
            return Ok(Some(view));
        };
        let pitch = |name| self.named(&[name]).map_or(0, |pitch| word_of(&pitch.contents()) as usize);
        let is_layered = image.image == Some(self.scope.run.constant("CL_MEM_OBJECT_IMAGE1D_ARRAY"));
        let (row, slice) = (pitch("image_row_pitch"), pitch("image_slice_pitch"));
        let strides = [slice, if is_layered { slice } else { row }, pixel][3 - rank..].to_vec();
        let overlaps = (1..rank).any(|axis| strides[axis - 1] < strides[axis].saturating_mul(dimensions[axis]));
        if overlaps || strides[0].saturating_mul(dimensions[0]) > crate::limits::CASE_MEMORY {
            let title = format!("the mapping's pitches, {row} and {slice}, do not suit its region");
            return Err(failure(Diagnostic::error(self.span, title)));
        }
        view.strides = Some(strides);
        Ok(Some(view))
    }

    /// The host array that `ptr = &name` binds: flat, with the elements of what was read.
    pub(super) fn read_array(&self, room: &Arg) -> Thing {
        let source = self.named(&["buffer", "image"]).and_then(|source| self.view_of(source));
        let source = source.map(|source| View::new(source.shape, 0));
        let size = room.size().filter(|_| !self.scope.is_checking());
        Thing { view: Some(part_of(source.as_ref(), Some(0), size, 0)), ..Thing::new(Kind::Host, room.word) }
    }
}
