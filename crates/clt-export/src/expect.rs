//! `expect`: the device's data against what the judge would accept.

use std::ops::Range;

use clt_eval::{Allowed, Bounds, Flush, Result, Target};
use clt_interp::expressions::{contents, slice::Slice};
use clt_interp::frame::Frame;
use clt_interp::{MayFlush, judge};
use clt_syntax::ast::{Expected, Expr};
use clt_value::{Format, Scalar, Type};

use crate::c::text::{INDENT, string};
use crate::c::types;
use crate::compared::Compared;
use crate::exporter::{Exporter, unexportable};
use crate::knowledge::{Knowledge, refuse_address_arithmetic};
use crate::translate::{Beforehand, Translator};

pub struct Expectation<'a> {
    pub frame: &'a Frame,
    pub exporter: &'a Exporter,
    pub expected: &'a Expected,
}

impl Expectation<'_> {
    pub fn write(&self, place: &Expr) -> Result<()> {
        let Self { frame, exporter, expected } = *self;
        let slice = Slice::of(frame, place)?;
        let (object, target) = (slice.object, &slice.target());
        let (may_flush, flush) = judge::flushing(frame, object);
        let dimensions: Option<Vec<usize>> = target.shape.dimensions.iter().copied().collect();
        let (Some(object), Some(window), Some(element), Some(dimensions)) =
            (object, target.window, &target.shape.element, dimensions)
        else {
            return Err(unexportable(place.span, "memory whose size only the driver can tell"));
        };
        refuse_address_arithmetic(&expected.data)?;
        exporter.draft().body.heading(&format!(
            "expect {}: {}",
            exporter.abridged(place.span),
            exporter.abridged(expected.span)
        ));
        contents::read(frame, object, Some(window), place.span)?;
        let actual = exporter.draft().places.lent_name();
        let compared = Compared { name: target.name, actual, element, dimensions, window };
        // Finding the bounds is slow, so what is unlikely to fit is refused first. Two tables in base64 take under 3.
        let tables = if expected.within.is_empty() { 1 } else { 3 };
        exporter.stay_within_limits(expected.span, tables * compared.stretch().len() * element.size())?;
        if expected.unordered {
            return self.unordered(compared, target, flush);
        }
        if expected.l2().is_some() {
            return self.norm(&compared, target);
        }
        match Beforehand::new(frame, exporter, Knowledge::WITH_ADDRESSES)
            .evaluator()
            .allowed(expected, target, flush)?
        {
            Some(allowed) => {
                if allowed.depends_on_flushing && may_flush == MayFlush::AsTheDevice {
                    self.assume_flushing(element, flush);
                }
                self.allowed(&compared, allowed);
            }
            None => Translator::new(frame, exporter).expectation(&compared, expected)?,
        }
        exporter.stay_within_limits(expected.span, 0)
    }

    fn allowed(&self, compared: &Compared, allowed: Allowed) {
        let mut draft = self.exporter.draft();
        let mut table = |role: &str, bytes: &[u8]| {
            let addresses = draft.places.addresses_in(compared.element, bytes);
            draft.body.data(&format!("{}_{role}", compared.name), compared.element, bytes, &addresses)
        };
        let mut range = |bounds: Bounds| {
            let Bounds { low, high, option } = compared.widened(bounds);
            let option = if option == 0 { String::new() } else { format!(", .option = {option}") };
            match low == high {
                true => format!("{{{}{option}}}", table("expected", &low)),
                false => format!("{{{}, {}{option}}}", table("low", &low), table("high", &high)),
            }
        };
        let arguments =
            |all: Vec<Bounds>| compared.arguments(&all.into_iter().map(&mut range).collect::<Vec<_>>().join(", "));
        let mut alternatives: Vec<String> = allowed.alternatives.into_iter().map(arguments).collect();
        let last = match (allowed.outliers, alternatives.pop().unwrap_or_default()) {
            (0, arguments) => format!("EXPECT({arguments});"),
            (outliers, arguments) => format!("EXPECT_MOST({outliers}, {arguments});"),
        };
        let others: Vec<String> = alternatives.iter().map(|arguments| format!("!HOLDS({arguments})")).collect();
        draft.body.line(if others.is_empty() { last } else { format!("if ({})\n{INDENT}{last}", others.join(" && ")) });
    }

    fn norm(&self, compared: &Compared, target: &Target) -> Result<()> {
        let Self { frame, exporter, expected } = *self;
        let is_plain =
            compared.element.leaves().iter().all(|leaf| matches!(leaf.scalar, Scalar::Float | Scalar::Double));
        let reference =
            Beforehand::new(frame, exporter, Knowledge::DEVICE_ASSUMED).evaluator().norm_reference(expected, target)?;
        let is_number = |value: &Option<f64>| !value.is_some_and(f64::is_nan);
        let Some(reference) =
            reference.filter(|it| is_plain && compared.is_contiguous() && it.values.iter().all(is_number))
        else {
            return Err(unexportable(
                expected.span,
                "`l2`, other than of a stretch of floats or doubles whose values are known",
            ));
        };
        let bytes: Vec<u8> =
            reference.values.iter().flat_map(|value| value.unwrap_or(f64::NAN).to_le_bytes()).collect();
        let (body, hint) = (&mut exporter.draft().body, format!("{}_expected", compared.name));
        let wanted = body.data(&hint, &Type::Scalar(Scalar::Double), &bytes, &Vec::new());
        let (part, limit) = (compared.arguments(""), types::real(Format::Double, reference.limit));
        body.line(format!("expect_norm(__LINE__, (struct array_part){{{part}}}, (const void *){wanted}, {limit});"));
        Ok(())
    }

    /// A device that treats subnormals in another way would need other bounds.
    fn assume_flushing(&self, element: &Type, flush: Flush) {
        let has = |scalar| element.leaves().iter().any(|leaf| leaf.scalar == scalar);
        // Doubles always have subnormals, and a half may be stored by a device that has no such type.
        if has(Scalar::Float) || !has(Scalar::Double) {
            let keeps = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM";
            self.exporter.draft().establish("ASSUME", &if flush.float { format!("!({keeps})") } else { keeps.into() });
        }
    }

    fn unordered(&self, compared: Compared, target: &Target, flush: Flush) -> Result<()> {
        let expected = self.expected;
        let wanted = self.frame.evaluate(|it| it.generate(&expected.data, target))?;
        let Some(wanted) = wanted.filter(|_| compared.is_contiguous()) else {
            return Err(unexportable(expected.span, "`unordered` on a rectangle"));
        };
        let is_subnormal = |element: &[u8]| {
            let leaves = compared.element.leaves().into_iter();
            leaves
                .filter_map(|leaf| Some((leaf.scalar.format()?, leaf.scalar.read_bits(&element[leaf.offset..]))))
                .any(|(format, bits)| format.is_subnormal(format.decode(bits)))
        };
        if flush != Flush::default() && wanted.bytes.chunks(compared.element.size()).any(is_subnormal) {
            return Err(unexportable(expected.span, "`unordered` with subnormals that the device may flush"));
        }
        let mut draft = self.exporter.draft();
        let addresses = draft.places.addresses_in(compared.element, &wanted.bytes);
        let data = draft.body.data(&format!("{}_expected", compared.name), compared.element, &wanted.bytes, &addresses);
        let (layout, Range { start, end }) = (string(types::layout(compared.element)), compared.stretch());
        let sorted = |data: &str, first: usize| format!("sorted_copy({data}, {layout}, {first}, {})", end - start);
        let name = string(format!("sorted {}", compared.name));
        let (actual, wanted) = (sorted(&compared.actual, start), sorted(&data, 0));
        draft.body.line(format!("EXPECT({name}, {actual}, {layout}, 0, {}, {{{wanted}}});", end - start));
        Ok(())
    }
}
