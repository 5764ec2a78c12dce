//! Which pixels of one axis a coordinate reaches.

use crate::{Error, Undefined};

pub(super) const OUTSIDE: Undefined = Undefined("the read reaches outside the image, and has no addressing mode");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Addressing {
    None,
    ClampToEdge,
    Clamp,
    Repeat,
    MirroredRepeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    is_normalized: bool,
    addressing: Addressing,
    pub(super) is_linear: bool,
}

/// A pixel of one axis, or `None` for the border, and its weight.
pub(super) type Tap = (Option<usize>, f64);

impl Sampler {
    /// How a read without a sampler finds its pixel.
    pub(super) const ABSENT: Self = Self { is_normalized: false, addressing: Addressing::None, is_linear: false };

    /// From the names of the API's constants.
    pub fn named(is_normalized: bool, addressing: &str, filter: &str) -> Result<Self, Error> {
        let addressing = match addressing {
            "CL_ADDRESS_NONE" => Addressing::None,
            "CL_ADDRESS_CLAMP_TO_EDGE" => Addressing::ClampToEdge,
            "CL_ADDRESS_CLAMP" => Addressing::Clamp,
            "CL_ADDRESS_REPEAT" => Addressing::Repeat,
            "CL_ADDRESS_MIRRORED_REPEAT" => Addressing::MirroredRepeat,
            _ => return Err(Error(format!("{addressing} is no addressing mode of OpenCL C"))),
        };
        match filter {
            "CL_FILTER_NEAREST" => Ok(Self { is_normalized, addressing, is_linear: false }),
            "CL_FILTER_LINEAR" => Ok(Self { is_normalized, addressing, is_linear: true }),
            _ => Err(Error(format!("{filter} is no filter of OpenCL C"))),
        }
    }

    pub(super) fn check(&self, has_real_coordinates: bool) -> Result<(), Undefined> {
        if !self.is_normalized && matches!(self.addressing, Addressing::Repeat | Addressing::MirroredRepeat) {
            return Err(Undefined("a repeating sampler needs normalized coordinates"));
        }
        if !has_real_coordinates && (self.is_normalized || self.is_linear) {
            return Err(Undefined("integer coordinates need a sampler that is nearest and not normalized"));
        }
        Ok(())
    }

    /// Whether rounding may decide between two pixels. A blend only changes by as little as its coordinate does.
    pub(super) fn has_edges(&self) -> bool {
        self.is_normalized && !self.is_linear
    }

    /// The coordinate in pixels as floats compute it, and the lowest and highest that other roundings may give.
    fn unnormalize(&self, coordinate: f64, length: usize) -> (f64, [f64; 2]) {
        if !self.is_normalized {
            return (coordinate, [coordinate; 2]);
        }
        let folded = match self.addressing {
            Addressing::Repeat => coordinate - coordinate.floor(),
            Addressing::MirroredRepeat => (coordinate - 2.0 * (0.5 * coordinate).round_ties_even()).abs(),
            _ => coordinate,
        };
        let (rounded, length) = (f64::from(folded as f32), length as f64);
        let (exact, roundings) = (folded * length, if rounded == folded { 1.0 } else { 2.0 });
        let slack = exact.abs() * f64::from(f32::EPSILON) * roundings;
        let in_float = f64::from(((rounded * length) as f32).clamp(f32::MIN, f32::MAX));
        (in_float, [exact - slack, exact + slack])
    }

    fn address(&self, index: f64, length: usize) -> Result<Option<usize>, Undefined> {
        let last = length as f64 - 1.0;
        match self.addressing {
            _ if (0.0..=last).contains(&index) => Ok(Some(index as usize)),
            Addressing::None => Err(OUTSIDE),
            Addressing::Clamp => Ok(None),
            Addressing::Repeat => Ok(Some(index.rem_euclid(length as f64) as usize)),
            Addressing::ClampToEdge | Addressing::MirroredRepeat => Ok(Some(index.clamp(0.0, last) as usize)),
        }
    }

    /// The nearest pixel, then the one across an edge that the coordinate is within a rounding of, or the same again.
    pub(super) fn nearest(&self, coordinate: f64, length: usize) -> Result<[Option<usize>; 2], Undefined> {
        let (position, ends) = self.unnormalize(coordinate, length);
        let first = self.address(position.floor(), length)?;
        let across = ends.into_iter().find(|end| end.floor() != position.floor());
        Ok([first, across.and_then(|end| self.address(end.floor(), length).ok()).unwrap_or(first)])
    }

    /// The two pixels that a linear filter blends.
    pub(super) fn blended(&self, coordinate: f64, length: usize) -> Result<[Tap; 2], Undefined> {
        let start = self.unnormalize(coordinate, length).0 - 0.5;
        let (index, weight) = (start.floor(), start - start.floor());
        let first = self.address(index, length)?;
        let second = match self.address(index + 1.0, length) {
            // The centre of the last pixel is inside the image.
            Err(_) if weight == 0.0 => first,
            second => second?,
        };
        Ok([(first, 1.0 - weight), (second, weight)])
    }
}
