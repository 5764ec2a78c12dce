//! Small pictures of images and two-dimensional data.

use clt_outcome::Picture;
use clt_value::Scalar;

use super::compare::Sweep;
use super::grid::Grid;
use super::report::accepted;
use crate::Target;
use crate::node::Atom;
use crate::run::Mode;

const SIDE: usize = 64;

/// The window's lines, one under another, reduced to a picture's size.
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    columns: usize,
    lines: usize,
}

impl Canvas {
    pub fn of(grid: &Grid, target: &Target) -> Option<Self> {
        let columns = grid.window.last()?.len();
        let lines = grid.rows().checked_div(columns)?;
        let is_drawn = (target.picture || lines > 1 && grid.window.len() == 2)
            && target.shape.element.as_ref()?.scalar().is_some();
        is_drawn.then(|| Self { width: columns.min(SIDE), height: lines.min(SIDE), columns, lines })
    }

    pub fn pixel(&self, row: usize) -> usize {
        row / self.columns * self.height / self.lines * self.width + row % self.columns * self.width / self.columns
    }

    /// The first row under a pixel.
    fn row(&self, pixel: usize) -> usize {
        let line = (pixel / self.width * self.lines).div_ceil(self.height);
        line * self.columns + (pixel % self.width * self.columns).div_ceil(self.width)
    }

    /// Both sides share one scale, taken from the expected values so that poison does not flatten them.
    pub fn paint(&self, sweep: &Sweep, grid: &Grid, errors: &[Option<f64>]) -> Picture {
        let channels = &sweep.options[0][..sweep.options[0].len().min(3)];
        let (mut expected, mut actual) = (Vec::new(), Vec::new());
        for row in (0..self.width * self.height).map(|pixel| self.row(pixel)) {
            let (frame, bytes) = (grid.one_row(row, Mode::plain(sweep.job)), sweep.element_bytes(grid, row));
            for check in channels {
                let scalar = check.leaf.scalar;
                let held = bytes.map_or(f64::NAN, |bytes| {
                    Atom::decode(scalar, scalar.read_bits(&bytes[check.leaf.offset..])).real()
                });
                expected.push(accepted(&check.expected, &frame).first().copied().flatten().map_or(held, Atom::real));
                actual.push(held);
            }
        }
        let finite = expected.iter().copied().filter(|value| value.is_finite());
        let (low, high) = match channels[0].leaf.scalar {
            Scalar::UChar if sweep.target.picture => (0.0, 255.0),
            _ => finite.fold((0f64, f64::MIN_POSITIVE), |(low, high), value| (low.min(value), high.max(value))),
        };
        let shade = |value: f64| ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * 255.0).round() as u8;
        let rgba = |pixel: &[f64]| match *pixel {
            [grey] => [shade(grey), shade(grey), shade(grey), u8::MAX],
            _ => [shade(pixel[0]), shade(pixel[1]), pixel.get(2).copied().map_or(0, shade), u8::MAX],
        };
        let largest =
            errors.iter().flatten().copied().filter(|error| error.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
        let strength = |error: f64| (1.0 + 254.0 * (error.ln_1p() / largest.ln_1p())) as u8;
        Picture {
            width: self.width,
            height: self.height,
            expected: expected.chunks(channels.len()).flat_map(rgba).collect(),
            actual: actual.chunks(channels.len()).flat_map(rgba).collect(),
            difference: errors.iter().map(|error| error.map_or(0, strength)).collect(),
        }
    }
}
