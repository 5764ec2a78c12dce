//! The elements of memory that a call creates, maps or reads into.

use clt_api::Part;
use clt_driver::{Arg, Content, Word, failure, word_of};
use clt_eval::{Result, Shape};
use clt_syntax::Diagnostic;
use clt_value::{Array, Scalar, Type};

use crate::call::Call;
use crate::objects::{Data, Kind, Resource, Stride, View};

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

fn flags(call: &Call) -> Word {
    call.part(Part::Flags).map_or(0, |flags| flags.word)
}

fn inherited_flags(call: &Call, parent: Option<&View>) -> Word {
    clt_api::inherited_memory_flags(flags(call), parent.map_or(0, |parent| parent.flags))
}

pub fn created_view(call: &Call) -> Option<View> {
    if let Some(region) = call.part(Part::SubBufferRegion) {
        let (parent, bytes) = (call.view_in(Part::Buffer), region.contents());
        let mut numbers = bytes.chunks(size_of::<usize>()).map(|number| word_of(number) as usize);
        let origin = numbers.next().filter(|_| parent.is_some());
        return Some(part_of(parent.as_ref(), origin, numbers.next(), inherited_flags(call, parent.as_ref())));
    }
    if call.part(Part::ImageFormat).is_none() {
        return buffer_view(call);
    }
    let image = call.function.created_image(call)?;
    let resources = if image.parent == 0 { Vec::new() } else { call.objects.all() };
    let parent =
        resources.iter().rfind(|resource| resource.raw == image.parent).and_then(|resource| resource.view.as_ref());
    let element = Some(clt_api::image_pixel_type(image.order, image.channel_type)?);
    let shape = Shape { element, dimensions: image.dimensions.into_iter().map(Some).collect() };
    let format = Some([image.order, image.channel_type]);
    Some(View { image: Some(image.kind), format, ..View::new(shape, inherited_flags(call, parent)) })
}

/// The elements of the host data that it starts from, else bytes.
pub fn buffer_view(call: &Call) -> Option<View> {
    let size = call.part(Part::Size)?.number();
    let host = call.part(Part::InitialData).filter(|host| !host.is_null());
    let Some(host) = host else { return Some(part_of(None, Some(0), size, flags(call))) };
    Some(match (call.view_of(host), host.content()) {
        (Some(view), _) if view.size() == size && view.strides.is_none() => {
            View { flags: flags(call), image: None, ..view }
        }
        (Some(view), _) => {
            let offset = view.size().zip(host.size()).map(|(whole, rest)| whole - rest);
            part_of(Some(&view), offset, size, flags(call))
        }
        (None, Some(Content::Bytes(Some(element)))) => {
            let shape = Shape { element: Some(element.clone()), dimensions: Vec::new() };
            part_of(Some(&View::new(shape, 0)), Some(0), size, flags(call))
        }
        (None, _) => part_of(None, Some(0).filter(|_| host.is_known()), size, flags(call)),
    })
}

pub fn mapped_view(call: &Call, has_device: bool) -> Result<Option<View>> {
    if call.part(Part::Image).is_none() {
        let (parent, number) = (call.view_in(Part::Buffer), |part| call.part(part)?.number());
        let offset = number(Part::Offset).filter(|_| parent.is_some() || has_device);
        return Ok(Some(part_of(parent.as_ref(), offset, number(Part::Size), flags(call))));
    }
    let (Some(image), Some(region)) = (call.view_in(Part::Image), call.function.sizes::<3>(Part::Region, call)) else {
        return Ok(None);
    };
    let rank = image.shape.dimensions.len();
    let dimensions: Vec<usize> = region.into_iter().take(rank).rev().collect();
    let shape = Shape { dimensions: dimensions.iter().copied().map(Some).collect(), ..image.shape };
    let mut view = View { image: image.image, ..View::new(shape, flags(call)) };
    let (Some(pixel), true) = (&view.shape.element, has_device) else { return Ok(Some(view)) };
    let stride = |pitch: &Arg| {
        if pitch.is_known() { Stride::Bytes(word_of(&pitch.contents()) as usize) } else { Stride::Deferred(pitch.word) }
    };
    let strides: Vec<_> = call.pitches().into_iter().map(stride).chain([Stride::Bytes(pixel.size())]).collect();
    let bytes: Vec<_> =
        strides.iter().filter_map(|it| if let Stride::Bytes(bytes) = it { Some(*bytes) } else { None }).collect();
    let overlaps = || (1..rank).any(|axis| bytes[axis - 1] < bytes[axis].saturating_mul(dimensions[axis]));
    if bytes.len() == rank && (overlaps() || bytes[0].saturating_mul(dimensions[0]) > crate::limits::CASE_MEMORY) {
        let pitch = |part| call.function.sizes(part, call).map_or(0, |[pitch]| pitch);
        let title = format!(
            "the mapping's pitches, {} and {}, do not suit its region",
            pitch(Part::RowPitch),
            pitch(Part::SlicePitch)
        );
        return Err(failure(Diagnostic::error(call.span, title)));
    }
    view.strides = Some(strides);
    Ok(Some(view))
}

/// The host array that a read binds to `&name`: flat, with the elements of what was read.
pub fn read_array(call: &Call, room: &Arg, has_device: bool) -> Resource {
    let source = call.view_in(Part::Buffer).or_else(|| call.view_in(Part::Image));
    let source = source.map(|source| View::new(source.shape, 0));
    let size = room.size().filter(|_| has_device);
    Resource {
        view: Some(part_of(source.as_ref(), Some(0), size, 0)),
        memory: room.region().cloned(),
        ..Resource::new(Kind::Host, room.word)
    }
}
