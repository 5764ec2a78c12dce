//! Where the pixels of an image, and the rows of a rectangle, lie in host memory.

use std::ops::Range;

use crate::arguments::number_of;
use crate::{Api, image_pixel_size};

pub const IMAGE_2D: u64 = 0x10F1;
pub const IMAGE_3D: u64 = 0x10F2;
const IMAGE_2D_ARRAY: u64 = 0x10F3;
const IMAGE_1D: u64 = 0x10F4;
const IMAGE_1D_ARRAY: u64 = 0x10F5;
const IMAGE_1D_BUFFER: u64 = 0x10F6;

/// The fields of `cl_image_desc` that hold the dimensions of that type of image, outermost first.
pub fn image_dimension_fields(kind: u64) -> Option<&'static [&'static str]> {
    Some(match kind {
        IMAGE_1D | IMAGE_1D_BUFFER => &["image_width"],
        IMAGE_2D => &["image_height", "image_width"],
        IMAGE_3D => &["image_depth", "image_height", "image_width"],
        IMAGE_1D_ARRAY => &["image_array_size", "image_width"],
        IMAGE_2D_ARRAY => &["image_array_size", "image_height", "image_width"],
        _ => return None,
    })
}

/// The bytes from one row to the next, and from one slice to the next. Zero leaves no gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pitches {
    pub row: usize,
    pub slice: usize,
}

impl Pitches {
    /// The bytes from the start of the memory to the end of a box in it, whose rows count in bytes.
    pub fn box_end(self, origin: [usize; 3], [width, rows, slices]: [usize; 3]) -> usize {
        if width == 0 || rows == 0 || slices == 0 {
            return 0;
        }
        let row = if self.row == 0 { width } else { self.row };
        let slice = if self.slice == 0 { row.saturating_mul(rows) } else { self.slice };
        let last = |start: usize, count: usize, pitch: usize| start.saturating_add(count - 1).saturating_mul(pitch);
        let parts = [last(origin[2], slices, slice), last(origin[1], rows, row), origin[0], width];
        parts.into_iter().fold(0, usize::saturating_add)
    }

    /// The bytes between steps of each dimension of a mapped image, outermost first.
    pub fn strides(self, kind: u64, pixel_size: usize) -> Vec<usize> {
        match kind {
            IMAGE_3D | IMAGE_2D_ARRAY => vec![self.slice, self.row, pixel_size],
            IMAGE_2D => vec![self.row, pixel_size],
            IMAGE_1D_ARRAY => vec![self.slice, pixel_size],
            _ => vec![pixel_size],
        }
    }
}

/// A region of an image as bytes, rows and slices. The layers of a 1D array are slices, though its regions count them
/// in the second place.
pub fn box_of(kind: u64, pixel_size: usize, [width, rows, slices]: [usize; 3]) -> [usize; 3] {
    let width = width.saturating_mul(pixel_size);
    if kind == IMAGE_1D_ARRAY { [width, 1, rows] } else { [width, rows, slices] }
}

/// An image as the call that creates it describes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// Such as `CL_MEM_OBJECT_IMAGE2D`.
    pub kind: u64,
    pub order: u32,
    pub channel_type: u32,
    /// Outermost first.
    pub dimensions: Vec<usize>,
    /// Of the memory that it starts from; `None` if they are not known.
    pub pitches: Option<Pitches>,
    /// The buffer or image that it is made on, or zero.
    pub parent: u64,
}

impl Image {
    /// The type of an image with so many dimensions that is neither an array nor on a buffer.
    pub fn plain_kind(rank: usize) -> Option<u64> {
        [IMAGE_1D, IMAGE_2D, IMAGE_3D].get(rank.checked_sub(1)?).copied()
    }

    /// From the bytes of a `cl_image_desc`, with no format yet; `None` if they describe no image.
    pub(crate) fn described(description: &[u8]) -> Option<Self> {
        let field = |name: &str| description.get(field_bytes(name)).map(number_of);
        let size = |name: &&str| Some(field(name)? as usize);
        let kind = field("image_type")?;
        Some(Self {
            kind,
            dimensions: image_dimension_fields(kind)?.iter().map(size).collect::<Option<_>>()?,
            pitches: Some(Pitches { row: size(&"image_row_pitch")?, slice: size(&"image_slice_pitch")? }),
            parent: field("buffer")?,
            ..Self::default()
        })
    }

    /// The bytes of its `cl_image_format`.
    pub fn format(&self) -> Vec<u8> {
        [self.order.to_le_bytes(), self.channel_type.to_le_bytes()].concat()
    }

    /// The bytes of its `cl_image_desc`.
    pub fn description(&self) -> Vec<u8> {
        let Pitches { row, slice } = self.pitches.unwrap_or_default();
        let dimensions = image_dimension_fields(self.kind).unwrap_or_default().iter().zip(&self.dimensions);
        let sizes = dimensions.map(|(name, length)| (*name, *length));
        let sizes = sizes.chain([("image_row_pitch", row), ("image_slice_pitch", slice)]);
        let fields = sizes.map(|(name, size)| (name, size as u64));
        let mut description = vec![0; description_size()];
        for (name, value) in fields.chain([("image_type", self.kind), ("buffer", self.parent)]) {
            let bytes = &mut description[field_bytes(name)];
            bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
        }
        description
    }

    /// The bytes of host memory that it starts from, which hold its last row and slice whole, padding included.
    pub fn initial_size(&self) -> Option<usize> {
        let pitches = self.pitches?;
        let region = std::array::from_fn(|axis| self.dimensions.iter().rev().nth(axis).copied().unwrap_or(1));
        let [width, rows, slices] = box_of(self.kind, image_pixel_size(self.order, self.channel_type)?, region);
        Some(pitches.box_end([0; 3], [width.max(pitches.row), rows, slices]).max(pitches.slice.saturating_mul(slices)))
    }
}

pub fn description_size() -> usize {
    field_bytes("buffer").end
}

/// Where a field of `cl_image_desc` lies.
fn field_bytes(name: &str) -> Range<usize> {
    let api = Api::core();
    let field = api.c_struct("cl_image_desc").and_then(|layout| layout.fields.iter().find(|field| field.name == name));
    field.map(|field| field.offset..field.offset + field.element.size()).expect("a field of cl_image_desc")
}
