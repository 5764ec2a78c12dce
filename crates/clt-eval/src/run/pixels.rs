//! Reads of images on columns.

use clt_syntax::{Diagnostic, Span};
use clt_value::Undefined;
use clt_value::image::Channel;

use super::{Frame, Halt, Ran};
use crate::column::{Column, Integers};
use crate::node::{Kind, Node};
use crate::pixel::PixelLane;

impl Frame<'_> {
    pub(super) fn read_pixels(&self, node: &Node, pixel: &PixelLane, operands: Vec<Column>) -> Ran<Column> {
        let (read, axes) = (&pixel.call.read, operands.into_iter().map(Column::reals).collect::<Vec<_>>());
        let mut channels = Vec::with_capacity(self.len);
        for row in 0..self.len {
            let coordinates: [f64; 3] = std::array::from_fn(|axis| axes.get(axis).map_or(0.0, |axis| axis[row]));
            let undefined = |reason| {
                let help =
                    "keep to coordinates and pixels that have a result, or leave the rest out with `if(..., _, ...)`";
                self.fault(node, row, undefined_read(node.span, reason).help(help))
            };
            // Without the pixels, the coordinates are still checked.
            let channel = |choice| -> Ran<Option<Channel>> {
                let footprint = read.locate(&coordinates, choice).map_err(undefined)?;
                let channel = pixel.call.pixels.as_ref().map(|pixels| read.channel(pixels, &footprint, pixel.lane));
                channel.transpose().map_err(undefined)
            };
            let first = channel(pixel.choice.unwrap_or(0))?;
            let bits = |channel: Option<Channel>| channel.map(|channel| channel.value.to_bits());
            for other in (1..read.choices()).filter(|_| pixel.choice.is_none()) {
                if bits(channel(other)?) != bits(first) {
                    return Err(self.fault(node, row, several_results(node.span)));
                }
            }
            channels.extend(first);
        }
        pixel.call.pixels.as_ref().ok_or(Halt::Unknown)?;
        let channels = channels.into_iter();
        Ok(match node.kind {
            Kind::Bool => Column::Bools(channels.map(|channel| channel.is_exact).collect()),
            Kind::Integer => Column::Integers(Integers::Small(channels.map(|channel| channel.value as i64).collect())),
            Kind::Real => Column::Reals(channels.map(|channel| channel.value).collect()),
        })
    }
}

pub(crate) fn undefined_read(span: Span, Undefined(reason): Undefined) -> Diagnostic {
    Diagnostic::error(span, "OpenCL C leaves this read of an image undefined").label(reason)
}

fn several_results(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this read has several correct results, and one value is due here")
        .label("it is at a pixel's edge, or meets a subnormal float")
        .note(
            "an expectation accepts each result of its first few reads, but not with `l2` or inside `sum` and the like",
        )
        .help("move the coordinate off the edge, or keep subnormal numbers out of the image")
}
