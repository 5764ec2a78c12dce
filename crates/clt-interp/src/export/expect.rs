//! `expect`: the device's data against what the judge would accept.

use std::ops::Range;

use clt_eval::{Allowed, Bounds, Flush, Object, Result, Target};
use clt_export::text::{INDENT, string};
use clt_export::types;
use clt_syntax::ast::{Expected, Expr};
use clt_value::{Scalar, Type};

use super::foresight::computes_with_address;
use super::translate::Translator;
use super::{Exporter, Foresight, Form, Symbol, unexportable};
use crate::scope::Scope;
use crate::state::MayFlush;

/// The elements of an array that are compared.
pub(super) struct Compared<'a> {
    pub name: &'a str,
    /// The variable that points to the whole array.
    pub actual: String,
    pub element: &'a Type,
    pub dimensions: Vec<usize>,
    pub window: &'a [Range<usize>],
}

impl Compared<'_> {
    /// The number in the whole array of each element of the window.
    fn positions(&self) -> Vec<usize> {
        self.window.iter().zip(&self.dimensions).fold(vec![0], |outer, (range, length)| {
            outer.iter().flat_map(|start| range.clone().map(move |index| start * length + index)).collect()
        })
    }

    /// From the window's first element to its last.
    pub fn stretch(&self) -> Range<usize> {
        let flat = |index: fn(&Range<usize>) -> usize| {
            self.window.iter().zip(&self.dimensions).fold(0, |flat, (range, length)| flat * length + index(range))
        };
        flat(|range| range.start)..flat(|range| range.end - 1) + 1
    }

    pub fn is_contiguous(&self) -> bool {
        self.stretch().len() == self.window.iter().map(Range::len).product::<usize>()
    }

    /// The arguments of `EXPECT` and `HOLDS`.
    pub fn arguments(&self, ranges: &str) -> String {
        let (layout, stretch) = (string(types::layout(self.element)), self.stretch());
        format!("{}, {}, {layout}, {}, {}, {ranges}", string(self.name), self.actual, stretch.start, stretch.len())
    }

    /// Bounds for the whole stretch, which allow anything between the rows of a rectangle.
    fn widened(&self, bounds: Bounds) -> Bounds {
        if self.is_contiguous() {
            return bounds;
        }
        let (stretch, size, anything) = (self.stretch(), self.element.size(), Bounds::of_anything(self.element));
        let widen = |own: &[u8], filler: &[u8]| {
            let mut wide = filler.repeat(stretch.len());
            for (position, element) in self.positions().into_iter().zip(own.chunks(size)) {
                wide[(position - stretch.start) * size..][..size].copy_from_slice(element);
            }
            wide
        };
        Bounds { low: widen(&bounds.low, &anything.low), high: widen(&bounds.high, &anything.high), ..bounds }
    }
}

impl Scope<'_> {
    pub fn export_expectation(
        &self,
        exporter: &Exporter,
        (place, object): (&Expr, Option<Object>),
        target: &Target,
        expected: &Expected,
    ) -> Result<()> {
        let may_flush = self.may_flush(object);
        let flush = self.flush(may_flush);
        let dimensions: Option<Vec<usize>> = target.shape.dimensions.iter().copied().collect();
        let (Some(object), Some(window), Some(element), Some(dimensions)) =
            (object, target.window, &target.shape.element, dimensions)
        else {
            return Err(unexportable(place.span, "memory whose size only the driver can tell"));
        };
        self.refuse_address_arithmetic(&expected.data)?;
        exporter.draft().body.heading(&format!(
            "expect {}: {}",
            self.abridged(place.span),
            self.abridged(expected.span)
        ));
        self.read(object, Some(window), place.span)?;
        let actual = exporter.draft().places.lent_name();
        let compared = Compared { name: target.name, actual, element, dimensions, window };
        // Finding the bounds is slow, so what is unlikely to fit is refused first. Two tables in base64 take under 3.
        let tables = if expected.within.is_empty() { 1 } else { 3 };
        exporter.stay_within_limits(expected.span, tables * compared.stretch().len() * element.size())?;
        if expected.unordered {
            return self.export_unordered(exporter, compared, target, expected, flush);
        }
        match self.foreseeing(Foresight::DATA, || self.evaluator().allowed(expected, target, flush))? {
            Some(allowed) => {
                if allowed.depends_on_flushing && may_flush == MayFlush::AsTheDevice {
                    self.assume_flushing(exporter, element, flush);
                }
                self.export_allowed(exporter, &compared, allowed);
            }
            None => Translator::new(self, exporter).expectation(&compared, expected)?,
        }
        exporter.stay_within_limits(expected.span, 0)
    }

    pub fn refuse_address_arithmetic(&self, data: &Expr) -> Result<()> {
        match self.exporter().is_some() && computes_with_address(data) {
            true => Err(unexportable(data.span, "data that is computed from an address")),
            false => Ok(()),
        }
    }

    fn export_allowed(&self, exporter: &Exporter, compared: &Compared, allowed: Allowed) {
        let mut draft = exporter.draft();
        let mut table = |role: &str, bytes: &[u8]| {
            let addresses = draft.addresses_in(compared.element, bytes);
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
        let last = format!("EXPECT({});", alternatives.pop().unwrap_or_default());
        let others: Vec<String> = alternatives.iter().map(|arguments| format!("!HOLDS({arguments})")).collect();
        draft.body.line(if others.is_empty() { last } else { format!("if ({})\n{INDENT}{last}", others.join(" && ")) });
    }

    /// A device that treats subnormals in another way would need other bounds.
    fn assume_flushing(&self, exporter: &Exporter, element: &Type, flush: Flush) {
        let has = |scalar| element.leaves().iter().any(|leaf| leaf.scalar == scalar);
        // Doubles always have subnormals, and a half may be stored by a device that has no such type.
        if has(Scalar::Float) || !has(Scalar::Double) {
            let keeps = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM";
            self.assume(
                exporter,
                &Symbol::new(if flush.float { format!("!({keeps})") } else { keeps.into() }, Form::Truth),
            );
        }
    }

    fn export_unordered(
        &self,
        exporter: &Exporter,
        compared: Compared,
        target: &Target,
        expected: &Expected,
        flush: Flush,
    ) -> Result<()> {
        let wanted = self.evaluator().generate(&expected.data, target)?;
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
        let mut draft = exporter.draft();
        let addresses = draft.addresses_in(compared.element, &wanted.bytes);
        let data = draft.body.data(&format!("{}_expected", compared.name), compared.element, &wanted.bytes, &addresses);
        let (layout, Range { start, end }) = (string(types::layout(compared.element)), compared.stretch());
        let sorted = |data: &str, first: usize| format!("sorted_copy({data}, {layout}, {first}, {})", end - start);
        let name = string(format!("sorted {}", compared.name));
        let (actual, wanted) = (sorted(&compared.actual, start), sorted(&data, 0));
        draft.body.line(format!("EXPECT({name}, {actual}, {layout}, 0, {}, {{{wanted}}});", end - start));
        Ok(())
    }
}
