//! References for `read_imagef` and its relatives.

mod format;
mod sampler;

pub use format::{Channel, PixelFormat};
pub use sampler::Sampler;

use self::sampler::{OUTSIDE, Tap};
use crate::{Error, Format, Scalar, Undefined};

/// A subnormal float in an image is kept, or read as a zero of its sign, or as +0.
const FLUSHINGS: usize = 3;

/// What an image is, apart from its dimensions and its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageFormat {
    pub pixel: PixelFormat,
    /// Whether the outermost dimension counts layers.
    pub is_array: bool,
    pub takes_sampler: bool,
}

impl ImageFormat {
    /// From the names of the API's constants.
    pub fn named(image_type: &str, order: &str, channel_type: &str) -> Result<Self, Error> {
        Ok(Self {
            pixel: PixelFormat::named(order, channel_type)?,
            is_array: image_type.ends_with("_ARRAY"),
            takes_sampler: !image_type.ends_with("_BUFFER"),
        })
    }

    /// Whether a read may flush some of these pixels to zero, which any device may do to subnormal floats.
    pub fn may_flush(&self, pixels: &[u8]) -> bool {
        let is_subnormal = |bytes| Format::Float.is_subnormal(Format::Float.decode(Scalar::Float.read_bits(bytes)));
        self.pixel.stored() == Scalar::Float && pixels.chunks_exact(Scalar::Float.size()).any(is_subnormal)
    }
}

/// One way of reading one image, whatever the coordinates.
#[derive(Clone, Debug)]
pub struct ImageRead {
    format: ImageFormat,
    /// Innermost first, as coordinates are.
    lengths: Vec<usize>,
    sampler: Option<Sampler>,
    may_flush: bool,
}

/// The pixels that a read takes, on each of three axes.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    taps: [[Tap; 2]; 3],
    flushing: usize,
}

impl ImageRead {
    /// `dimensions` are one to three, outermost first, and none is zero.
    pub fn new(
        result: Scalar,
        format: ImageFormat,
        dimensions: &[usize],
        sampler: Option<Sampler>,
        has_real_coordinates: bool,
    ) -> Result<Self, Undefined> {
        if !format.pixel.is_read_as(result) {
            return Err(Undefined("this function does not read the image's channel type"));
        }
        match sampler {
            None if has_real_coordinates => {
                return Err(Undefined("a read without a sampler takes integer coordinates"));
            }
            None => {}
            Some(_) if !format.takes_sampler => return Err(Undefined("an image buffer is read without a sampler")),
            Some(sampler) if sampler.is_linear && !result.is_real() => {
                return Err(Undefined("integers cannot be read with a linear filter"));
            }
            Some(sampler) => sampler.check(has_real_coordinates)?,
        }
        Ok(Self { format, lengths: dimensions.iter().rev().copied().collect(), sampler, may_flush: false })
    }

    /// Adds the choices of an image that [may be flushed](ImageFormat::may_flush).
    pub fn flushing(self, may_flush: bool) -> Self {
        Self { may_flush, ..self }
    }

    fn sampler(&self) -> Sampler {
        self.sampler.unwrap_or(Sampler::ABSENT)
    }

    /// The axes that the sampler addresses, which a layer is not among.
    fn sampled_axes(&self) -> usize {
        self.lengths.len() - usize::from(self.format.is_array)
    }

    fn sides(&self) -> usize {
        if self.sampler().has_edges() { 1 << self.sampled_axes() } else { 1 }
    }

    /// The ways in which a correct device may read. Nearly always they agree, and the first is the likeliest.
    pub fn choices(&self) -> usize {
        self.sides() * if self.may_flush { FLUSHINGS } else { 1 }
    }

    /// There is a coordinate for each dimension, innermost first.
    pub fn locate(&self, coordinates: &[f64], choice: usize) -> Result<Footprint, Undefined> {
        let (sampler, sides) = (self.sampler(), choice % self.sides());
        let mut taps = [[(Some(0), 1.0); 2]; 3];
        for (axis, (&coordinate, &length)) in coordinates.iter().zip(&self.lengths).enumerate() {
            if !coordinate.is_finite() {
                return Err(Undefined("a coordinate is infinite or NaN"));
            }
            taps[axis] = match axis < self.sampled_axes() {
                true if sampler.is_linear => sampler.blended(coordinate, length)?,
                true => [(sampler.nearest(coordinate, length)?[(sides >> axis) & 1], 1.0); 2],
                false => [(Some(self.layer(coordinate, length)?), 1.0); 2],
            };
        }
        Ok(Footprint { taps, flushing: choice / self.sides() })
    }

    fn layer(&self, coordinate: f64, layers: usize) -> Result<usize, Undefined> {
        let layer = coordinate.round_ties_even().clamp(0.0, layers as f64 - 1.0);
        if self.sampler.is_some() || layer == coordinate { Ok(layer as usize) } else { Err(OUTSIDE) }
    }

    /// `pixels` are all of the image's, with no gaps between rows.
    pub fn channel(&self, pixels: &[u8], footprint: &Footprint, lane: usize) -> Result<Channel, Undefined> {
        if !self.sampler().is_linear {
            return self.corner(pixels, footprint, 0, lane);
        }
        let mut value = 0.0;
        for corner in 0..1 << self.sampled_axes() {
            let is_finite = |lane| self.corner(pixels, footprint, corner, lane).is_ok_and(|it| it.value.is_finite());
            if self.format.pixel.stored().is_real() && !(0..self.format.pixel.lanes()).all(is_finite) {
                return Err(Undefined("a linear filter meets a pixel that holds an infinity or NaN"));
            }
            let weight: f64 = (0..3).map(|axis| footprint.taps[axis][(corner >> axis) & 1].1).product();
            value += weight * self.corner(pixels, footprint, corner, lane)?.value;
        }
        Ok(Channel { value, is_exact: false })
    }

    /// `corner` has a bit for each axis, which is set for its second tap.
    fn corner(&self, pixels: &[u8], footprint: &Footprint, corner: usize, lane: usize) -> Result<Channel, Undefined> {
        let pixel = &self.format.pixel;
        let step = |outer: usize, (axis, length): (usize, &usize)| {
            Some(outer * length + footprint.taps[axis][(corner >> axis) & 1].0?)
        };
        let Some(index) = self.lengths.iter().enumerate().try_rfold(0, step) else { return pixel.border(lane) };
        let channel = pixel.decode(&pixels[index * pixel.size()..], lane);
        Ok(match footprint.flushing {
            1 if Format::Float.is_subnormal(channel.value) => {
                Channel { value: 0f64.copysign(channel.value), ..channel }
            }
            2 if Format::Float.is_subnormal(channel.value) => Channel { value: 0.0, ..channel },
            _ => channel,
        })
    }
}
