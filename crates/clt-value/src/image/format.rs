//! How a stored pixel becomes a colour.

use crate::{Error, Format, Scalar, Undefined};

/// Each order's stored channels. `L` and `I` fill several lanes, `D` is depth, and `x` is ignored.
const ORDERS: [(&str, &str); 19] = [
    ("CL_R", "R"),
    ("CL_A", "A"),
    ("CL_RG", "RG"),
    ("CL_RA", "RA"),
    ("CL_RGB", "RGB"),
    ("CL_RGBA", "RGBA"),
    ("CL_BGRA", "BGRA"),
    ("CL_ARGB", "ARGB"),
    ("CL_ABGR", "ABGR"),
    ("CL_INTENSITY", "I"),
    ("CL_LUMINANCE", "L"),
    ("CL_Rx", "Rx"),
    ("CL_RGx", "RGx"),
    ("CL_RGBx", "RGBx"),
    ("CL_DEPTH", "D"),
    ("CL_sRGB", "RGB"),
    ("CL_sRGBx", "RGBx"),
    ("CL_sRGBA", "RGBA"),
    ("CL_sBGRA", "BGRA"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Storage {
    /// A scalar for each channel, whose value is in this many top bits.
    Each(Scalar, u32),
    /// One scalar for the pixel, with the channels' widths. The last channel ends at bit 0.
    Packed(Scalar, &'static [u32]),
}

/// Each channel type, and whether it is normalized.
const TYPES: [(&str, Storage, bool); 23] = [
    ("CL_SNORM_INT8", Storage::Each(Scalar::Char, 8), true),
    ("CL_SNORM_INT16", Storage::Each(Scalar::Short, 16), true),
    ("CL_UNORM_INT8", Storage::Each(Scalar::UChar, 8), true),
    ("CL_UNORM_INT16", Storage::Each(Scalar::UShort, 16), true),
    ("CL_UNORM_INT10X6_EXT", Storage::Each(Scalar::UShort, 10), true),
    ("CL_UNORM_INT12X4_EXT", Storage::Each(Scalar::UShort, 12), true),
    ("CL_UNORM_INT14X2_EXT", Storage::Each(Scalar::UShort, 14), true),
    ("CL_UNORM_SHORT_565", Storage::Packed(Scalar::UShort, &[5, 6, 5]), true),
    ("CL_UNORM_SHORT_555", Storage::Packed(Scalar::UShort, &[5, 5, 5]), true),
    ("CL_UNORM_INT_101010", Storage::Packed(Scalar::UInt, &[10, 10, 10]), true),
    ("CL_UNORM_INT_101010_2", Storage::Packed(Scalar::UInt, &[10, 10, 10, 2]), true),
    ("CL_UNORM_INT_2_101010_EXT", Storage::Packed(Scalar::UInt, &[2, 10, 10, 10]), true),
    ("CL_SIGNED_INT8", Storage::Each(Scalar::Char, 8), false),
    ("CL_SIGNED_INT16", Storage::Each(Scalar::Short, 16), false),
    ("CL_SIGNED_INT32", Storage::Each(Scalar::Int, 32), false),
    ("CL_UNSIGNED_INT8", Storage::Each(Scalar::UChar, 8), false),
    ("CL_UNSIGNED_INT16", Storage::Each(Scalar::UShort, 16), false),
    ("CL_UNSIGNED_INT32", Storage::Each(Scalar::UInt, 32), false),
    ("CL_UNSIGNED_INT10X6_EXT", Storage::Each(Scalar::UShort, 10), false),
    ("CL_UNSIGNED_INT12X4_EXT", Storage::Each(Scalar::UShort, 12), false),
    ("CL_UNSIGNED_INT14X2_EXT", Storage::Each(Scalar::UShort, 14), false),
    ("CL_HALF_FLOAT", Storage::Each(Scalar::Half, 16), false),
    ("CL_FLOAT", Storage::Each(Scalar::Float, 32), false),
];

const ALPHA: usize = 3;
/// The specification names exact conversions only for channels at least this wide.
const BITS_WITH_EXACT_ENDS: u32 = 8;

/// One lane of a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    /// Not rounded to the type that is read.
    pub value: f64,
    /// Whether the specification allows no error in it.
    pub is_exact: bool,
}

impl Channel {
    fn exact(value: f64) -> Self {
        Self { value, is_exact: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelFormat {
    channels: &'static str,
    /// For each lane, the stored channel that it shows.
    sources: [Option<usize>; 4],
    storage: Storage,
    is_normalized: bool,
    is_srgb: bool,
}

impl PixelFormat {
    /// From the names of the API's constants.
    pub fn named(order: &str, channel_type: &str) -> Result<Self, Error> {
        let unknown = || Error(format!("clt does not know how a pixel of {order}, {channel_type} is stored"));
        let &(_, channels) = ORDERS.iter().find(|(name, _)| *name == order).ok_or_else(unknown)?;
        let &(_, storage, is_normalized) = TYPES.iter().find(|(name, ..)| *name == channel_type).ok_or_else(unknown)?;
        let is_srgb = order.starts_with("CL_s");
        let is_possible = match storage {
            _ if is_srgb => channel_type == "CL_UNORM_INT8",
            Storage::Packed(_, widths) => widths.len() == channels.trim_end_matches('x').len(),
            Storage::Each(..) => true,
        };
        let sources = ["RLID", "GLI", "BLI", "AI"].map(|shown| channels.find(|stored| shown.contains(stored)));
        is_possible.then_some(Self { channels, sources, storage, is_normalized, is_srgb }).ok_or_else(unknown)
    }

    /// The bytes of a pixel.
    pub fn size(&self) -> usize {
        match self.storage {
            Storage::Each(scalar, _) => scalar.size() * self.channels.len(),
            Storage::Packed(scalar, _) => scalar.size(),
        }
    }

    /// Of a colour: depth has one.
    pub fn lanes(&self) -> usize {
        if self.channels == "D" { 1 } else { 4 }
    }

    pub(super) fn stored(&self) -> Scalar {
        let (Storage::Each(scalar, _) | Storage::Packed(scalar, _)) = self.storage;
        scalar
    }

    /// Whether a read that gives this type is defined.
    pub(super) fn is_read_as(&self, result: Scalar) -> bool {
        match self.stored() {
            _ if self.lanes() == 1 => result == Scalar::Float,
            Scalar::Float => result == Scalar::Float,
            stored if stored.is_real() || self.is_normalized => result.is_real(),
            stored => !result.is_real() && result.is_signed_integer() == stored.is_signed_integer(),
        }
    }

    pub(super) fn border(&self, lane: usize) -> Result<Channel, Undefined> {
        if self.is_srgb && self.channels == "RGB" {
            return Err(Undefined("`CL_sRGB` has no border colour"));
        }
        let is_opaque = self.sources[ALPHA].is_none() && !self.channels.ends_with('x');
        Ok(Channel::exact(f64::from(lane == ALPHA && is_opaque)))
    }

    /// One lane of the pixel that `bytes` start with.
    pub fn decode(&self, bytes: &[u8], lane: usize) -> Channel {
        let Some(source) = self.sources[lane] else { return Channel::exact(f64::from(lane == ALPHA)) };
        let (bits, width) = match self.storage {
            Storage::Each(scalar, width) => {
                (scalar.read_bits(&bytes[source * scalar.size()..]) >> (scalar.bits() - width), width)
            }
            Storage::Packed(scalar, widths) => {
                let below: u32 = widths[source + 1..].iter().sum();
                ((scalar.read_bits(bytes) >> below) & ((1 << widths[source]) - 1), widths[source])
            }
        };
        let (whole, largest) = match self.stored() {
            Scalar::Half => return Channel::exact(Format::Half.decode(bits)),
            Scalar::Float => return Channel::exact(Format::Float.decode(bits)),
            stored if stored.is_signed_integer() => {
                (((bits << (64 - width)) as i64 >> (64 - width)) as f64, (1u64 << (width - 1)) - 1)
            }
            _ => (bits as f64, (1 << width) - 1),
        };
        if !self.is_normalized {
            return Channel::exact(whole);
        }
        let value = (whole / largest as f64).max(-1.0);
        match self.is_srgb && lane != ALPHA {
            true => Channel { value: srgb_to_linear(value), is_exact: false },
            false => Channel { value, is_exact: value.fract() == 0.0 && width >= BITS_WITH_EXACT_ENDS },
        }
    }
}

fn srgb_to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
