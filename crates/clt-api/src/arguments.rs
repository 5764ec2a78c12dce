//! What follows from the arguments of one call, with no device to ask.

use crate::geometry::{box_of, description_size};
use crate::values::constant;
use crate::{CType, Function, Image, Part, Pitches, Role};

const WORD: usize = size_of::<usize>();

/// The arguments of a call, by the index of their parameter. Each method gives `None` for what is not known.
pub trait Arguments {
    /// The value of a number.
    fn number(&self, parameter: usize) -> Option<usize>;
    /// The first `length` bytes that a pointer points to, or as many as there are. NULL has none.
    fn bytes(&self, parameter: usize, length: usize) -> Option<Vec<u8>>;
    /// The image that a handle stands for.
    fn image(&self, parameter: usize) -> Option<ImageArgument>;
}

/// What the size of a transfer or a fill depends on, of an image that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageArgument {
    /// Such as `CL_MEM_OBJECT_IMAGE2D`.
    pub kind: u64,
    pub pixel_size: usize,
    /// Whether its order is `CL_DEPTH`, for all that the caller knows.
    pub may_be_depth: bool,
}

/// A little-endian number of up to eight bytes.
pub fn number_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

impl Function {
    /// How many bytes the call may read or write through a pointer, if that is not NULL. `None` for other parameters,
    /// for texts and property lists, which mark their own ends, and where the arguments do not tell.
    pub fn covered_bytes(&self, index: usize, arguments: &impl Arguments) -> Option<usize> {
        let parameter = &self.parameters[index];
        let entry = parameter.ty.pointee()?;
        let sizes_it = |role: &Role| match role {
            Role::SizeOf(payload) => *payload == index,
            Role::Extent { data, .. } => data.contains(&index),
            _ => false,
        };
        if let Some(count) = parameter.counted_by.or_else(|| self.with_role(sizes_it)) {
            return Some(arguments.number(count)?.saturating_mul(entry.size()));
        }
        match (&parameter.role, parameter.part) {
            (Role::Origin | Role::Region { .. }, _) => Some(3 * entry.size()),
            (Role::Output { .. } | Role::ErrorCode, _) => Some(entry.size()),
            (_, Some(Part::SubBufferRegion)) => Some(2 * WORD),
            (_, Some(Part::InitialData)) => self.created_image(arguments)?.initial_size(),
            (_, Some(Part::HostPointer)) => self.transferred_bytes(arguments),
            (_, Some(Part::FillColor)) => {
                // A depth image is filled with one float, and every other with four channels.
                let image = self.part(Part::Image).and_then(|image| arguments.image(image));
                Some(if image.is_none_or(|image| image.may_be_depth) { 4 } else { 16 })
            }
            _ => matches!(entry, CType::Struct(_)).then(|| entry.size()),
        }
    }

    /// The numbers of an origin, a region or a sub-buffer's region, with any that are missing zero.
    pub fn sizes<const N: usize>(&self, part: Part, arguments: &impl Arguments) -> Option<[usize; N]> {
        let bytes = arguments.bytes(self.part(part)?, N * WORD)?;
        Some(std::array::from_fn(|place| bytes.chunks(WORD).nth(place).map_or(0, |entry| number_of(entry) as usize)))
    }

    /// The image that the call's format and dimensions describe.
    pub fn created_image(&self, arguments: &impl Arguments) -> Option<Image> {
        let format = arguments.bytes(self.part(Part::ImageFormat)?, 8)?;
        let (order, channel_type) = (number_of(format.get(..4)?) as u32, number_of(format.get(4..8)?) as u32);
        if let Some(description) = self.part(Part::ImageDescription) {
            let description = arguments.bytes(description, description_size())?;
            return Some(Image { order, channel_type, ..Image::described(&description)? });
        }
        let lengths = [Part::Depth, Part::Height, Part::Width].into_iter().filter_map(|part| self.part(part));
        let dimensions: Vec<usize> = lengths.map(|length| arguments.number(length)).collect::<Option<_>>()?;
        let kind = Image::plain_kind(dimensions.len())?;
        Some(Image { kind, order, channel_type, dimensions, pitches: self.pitches(arguments), parent: 0 })
    }

    /// The room for the answer to a query that cannot be asked for its size, since the room is part of the question.
    pub fn fixed_answer_room(&self, arguments: &impl Arguments) -> Option<usize> {
        self.part(Part::QueryInput)?;
        let asked = self.parameters.iter().find_map(|parameter| match parameter.role {
            Role::Answer { name, .. } => arguments.number(name),
            _ => None,
        });
        (asked? as u64 == constant("CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT")).then_some(3 * WORD)
    }

    fn pitches(&self, arguments: &impl Arguments) -> Option<Pitches> {
        let pitch = |part| self.part(part).map_or(Some(0), |pitch| arguments.number(pitch));
        Some(Pitches { row: pitch(Part::RowPitch)?, slice: pitch(Part::SlicePitch)? })
    }

    /// For a rectangle or a region of an image: up to its last byte in host memory.
    fn transferred_bytes(&self, arguments: &impl Arguments) -> Option<usize> {
        let (pitches, region) = (self.pitches(arguments)?, self.sizes(Part::Region, arguments)?);
        if self.part(Part::HostOrigin).is_some() {
            return Some(pitches.box_end(self.sizes(Part::HostOrigin, arguments)?, region));
        }
        let image = arguments.image(self.part(Part::Image)?)?;
        Some(pitches.box_end([0; 3], box_of(image.kind, image.pixel_size, region)))
    }
}
