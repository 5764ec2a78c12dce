//! Calls of `read_imagef` and its relatives.

use std::collections::HashMap;
use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::ast::Expr;
use clt_syntax::{Diagnostic, Span};
use clt_value::Scalar;
use clt_value::image::{ImageFormat, ImageRead, Sampler};

use super::calls::Call;
use super::view::Source;
use super::{Compiler, Term};
use crate::node::{Kind, Node, Op, slot};
use crate::pixel::{ImageCall, PixelLane};
use crate::run::{Halt, Ran, past_the_data, undefined_read};
use crate::{Number, Object, Value};

/// The images that an expression reads, each with whether a read may flush some of its pixels.
pub(super) type Images = HashMap<Object, bool>;

struct Image {
    format: ImageFormat,
    dimensions: Vec<usize>,
    pixels: Option<Arc<Vec<u8>>>,
    may_flush: bool,
}

impl Compiler<'_> {
    /// `result` is the type of the lanes that a kernel gets.
    pub(super) fn read_image(&mut self, result: Scalar, call: &Call) -> Ran<Term> {
        let (image, sampler, at) = match call.positional()?[..] {
            [image, at] => (image, None, at),
            [image, sampler, at] => (image, Some(sampler), at),
            _ => {
                let title = format!("`{}` takes 2 or 3 arguments, and is given {}", call.name, call.arguments.len());
                let help = format!("write `{}(image, sampler, coordinates)`, with or without the sampler", call.name);
                return Err(Diagnostic::error(call.span, title).help(help).into());
            }
        };
        // A mistake in one argument is found even if another needs a device.
        let image = self.image(image);
        let sampler = sampler.map(|sampler| self.sampler(sampler)).transpose();
        let term = self.term(at);
        let place = self.number(&term, at.span);
        let (Some(image), Some(sampler), Some(place)) =
            (self.recover(image), self.recover(sampler), self.recover(place))
        else {
            return Err(Halt::Unknown);
        };
        let coordinates = self.coordinates(&place, image.dimensions.len(), at.span)?;
        let read = ImageRead::new(result, image.format, &image.dimensions, sampler, place.kind() == Kind::Real);
        let help = "use the function, the sampler and the coordinates that OpenCL C defines for this image";
        let read = read.map_err(|reason| undefined_read(call.span, reason).help(help))?.flushing(image.may_flush);
        let shared = Arc::new(ImageCall { read, result, pixels: image.pixels });
        let lane =
            |lane| self.pixel_lane(PixelLane { call: shared.clone(), lane, choice: None }, &coordinates, call.span);
        let lanes = (0..image.format.pixel.lanes()).map(lane).collect();
        Ok(Number { lanes, scalar: Some(result).filter(|result| !result.is_real()) }.into())
    }

    fn pixel_lane(&self, pixel: PixelLane, coordinates: &[Node], span: Span) -> Node {
        let (kind, has_choices) = (Kind::of(pixel.call.result), pixel.call.read.choices() > 1);
        let op = Op::Pixel(pixel);
        if has_choices && self.data.is_some() && coordinates.iter().all(|coordinate| coordinate.uses == 0) {
            // Folding would come before the choice is made, so the read counts as varying.
            return Node::new(op, coordinates.to_vec(), kind, span).with(|parts| parts.uses = 1 << slot::POSITION);
        }
        self.node(op, coordinates.to_vec(), kind, span)
    }

    fn object(&mut self, expr: &Expr, wanted: &str, help: &str) -> Ran<Object> {
        match self.term(expr) {
            Term::Value(Value::Object(object)) => Ok(object),
            other => Err(self.unexpected(&other, expr.span, wanted, help)),
        }
    }

    fn sampler(&mut self, expr: &Expr) -> Ran<Sampler> {
        let help = "write, say, `sampler(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)`";
        let object = self.object(expr, "a sampler", help)?;
        self.host.sampler(object, expr.span)?.ok_or(Halt::Unknown)
    }

    fn image(&mut self, expr: &Expr) -> Ran<Image> {
        let object = self.object(expr, "an image", "name one that `images` declares, or that a call made")?;
        let format = self.host.image_format(object, expr.span)?.ok_or(Halt::Unknown)?;
        let pixels = self.bytes_of(&Source::Memory(object, expr.span))?;
        let shape = self.host.shape(object).ok_or(Halt::Unknown)?;
        let dimensions: Vec<usize> = shape.dimensions.into_iter().collect::<Option<_>>().ok_or(Halt::Unknown)?;
        let size = dimensions.iter().fold(format.pixel.size(), |size, length| size.saturating_mul(*length));
        if size == 0 || pixels.as_ref().is_some_and(|pixels| pixels.len() < size) {
            return Err(past_the_data(expr.span).into());
        }
        let may_flush = || pixels.as_ref().is_some_and(|pixels| format.may_flush(pixels));
        let may_flush = *self.images.entry(object).or_insert_with(may_flush);
        Ok(Image { format, dimensions, pixels, may_flush })
    }

    /// One `float` or `int` for each dimension, as a kernel would pass them.
    fn coordinates(&self, place: &Number, rank: usize, span: Span) -> Ran<Vec<Node>> {
        if ![rank, rank.next_power_of_two()].contains(&place.lanes.len()) {
            let title = format!("this image takes {}, and is given {}", counted(rank, "coordinate"), place.lanes.len());
            let help = "give x first and an array's layer last, as in `x`, `int2(x, y)` or `float4(x, y, z, 0)`";
            return Err(Diagnostic::error(span, title).help(help).into());
        }
        let passed = |lane: &Node| match lane.kind {
            Kind::Real => self.cast(lane, Scalar::Float),
            _ => self.node(Op::Fit(Scalar::Int), vec![lane.clone()], Kind::Integer, lane.span),
        };
        Ok(place.lanes[..rank].iter().map(passed).collect())
    }
}
