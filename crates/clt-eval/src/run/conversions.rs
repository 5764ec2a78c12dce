//! Nodes that change a value's type, or check that it has one.

use clt_syntax::{Diagnostic, Span};
use clt_value::{Conversion, Format, Rounding, Scalar, Undefined};

use super::{Frame, Ran};
use crate::column::{Column, Integers};
use crate::describe;
use crate::node::{Atom, Node, Op};

impl Frame<'_> {
    pub(super) fn convert(&self, node: &Node, column: Column) -> Ran<Column> {
        Ok(match node.op {
            Op::Input(format, group) => self.flush(column, format, group),
            Op::Count => Column::Integers(column.integers()),
            Op::ToReal => Column::Reals(column.reals()),
            Op::Round(format, rounding) => Column::Reals(round(column, format, rounding)),
            Op::Wrap(scalar) => Column::Integers(column.integers().wrap(scalar)),
            Op::ToInteger(conversion) => Column::Integers(self.truncate(node, conversion, column)?),
            Op::Fit(scalar) => Column::Integers(self.fit(node, scalar, column)?),
            Op::FitBits(scalar) => Column::Integers(self.fit_bits(node, scalar, column.integers())?),
            Op::ToBits(format) => {
                let words = column.reals().into_iter().map(|real| format.encode(real));
                Column::Integers(Integers::from_bits(format.scalar().unsigned(), words))
            }
            Op::FromBits(format) => {
                let mut bytes = vec![0; self.len * format.scalar().size()];
                column.store(format.scalar().unsigned(), &mut bytes, 0, format.scalar().size());
                let mut reals = vec![0.0; self.len];
                format.decode_slice(&bytes, &mut reals);
                Column::Reals(reals)
            }
            _ => unreachable!("the node is not a conversion"),
        })
    }

    pub(super) fn flush(&self, column: Column, format: Format, group: u8) -> Column {
        let applies =
            |flushing: &&super::Flushing| flushing.formats.allows(format) && flushing.groups & (1 << group) != 0;
        let Some(flushing) = self.mode.flushing.filter(applies) else { return column };
        let mut reals = column.reals();
        for real in reals.iter_mut().filter(|real| format.is_subnormal(**real)) {
            flushing.met_subnormal.set(true);
            *real = if flushing.keeps_sign { 0f64.copysign(*real) } else { 0.0 };
        }
        Column::Reals(reals)
    }

    fn truncate(&self, node: &Node, conversion: Conversion, column: Column) -> Ran<Integers> {
        let convert = |row| {
            let converted = match &column {
                Column::Reals(reals) => conversion.real_to_integer(reals[row]),
                _ => Ok(conversion.integer_to_integer(column.atom(row).integer())),
            };
            converted.map_err(|Undefined(reason)| {
                let (value, name) = (describe::atom(column.atom(row), None), conversion.scalar.name());
                let mistake = Diagnostic::error(node.span, format!("converting {value} to `{name}` is undefined"))
                    .label(reason)
                    .help(format!("use `convert_{name}_sat`, or leave such elements out with `if(..., _, ...)`"));
                self.fault(node, row, mistake)
            })
        };
        (0..self.len).map(convert).collect::<Ran<_>>().map(Integers::narrowed)
    }

    fn fit(&self, node: &Node, scalar: Scalar, column: Column) -> Ran<Integers> {
        let (low, high) = scalar.integer_range().unwrap_or_default();
        let refuse = |row, atom| Err(self.fault(node, row, misfit(node.span, atom, scalar)));
        let integers = match column {
            Column::Reals(_) => {
                let reals = column.reals();
                if let Some(row) = reals.iter().position(|real| real.fract() != 0.0 || real.abs() > u64::MAX as f64) {
                    return refuse(row, Atom::Real(reals[row]));
                }
                Integers::narrowed(reals.into_iter().map(|real| Atom::Real(real).integer()).collect())
            }
            _ => column.integers(),
        };
        match integers.first_outside(low, high) {
            Some(row) => refuse(row, Atom::Integer(integers.get(row))),
            None => Ok(integers),
        }
    }

    fn fit_bits(&self, node: &Node, scalar: Scalar, integers: Integers) -> Ran<Integers> {
        let bits = scalar.bits();
        let Some(row) = integers.first_outside(-(1 << (bits - 1)), (1 << bits) - 1) else { return Ok(integers) };
        let mistake = Diagnostic::error(node.span, format!("{} does not fit in {bits} bits", integers.get(row)))
            .help(format!("wrap it first: `{}(...)`", scalar.unsigned().name()));
        Err(self.fault(node, row, mistake))
    }
}

fn round(column: Column, format: Format, rounding: Rounding) -> Vec<f64> {
    const EXACT: i128 = 1 << f64::MANTISSA_DIGITS;
    match column {
        Column::Integers(integers) if integers.first_outside(-EXACT, EXACT).is_some() => {
            integers.big().iter().map(|&integer| format.round_integer(integer, rounding)).collect()
        }
        _ => {
            let mut reals = column.reals();
            format.round_slice(&mut reals, rounding);
            reals
        }
    }
}

/// The mistake of giving a type a value that it cannot hold.
pub(crate) fn misfit(span: Span, atom: Atom, scalar: Scalar) -> Diagnostic {
    let (value, name) = (describe::atom(atom, None), scalar.name());
    let mistake = Diagnostic::error(span, format!("{value} does not fit in `{name}`"));
    if let Some(format) = scalar.format() {
        let label = format!("the largest `{name}` is {}", format.print(format.max()));
        return mistake.label(label).help("write `inf` if infinity is meant");
    }
    let (low, high) = scalar.integer_range().unwrap_or_default();
    match atom {
        Atom::Real(real) if real.fract() != 0.0 => mistake
            .label("not a whole number")
            .help(format!("say how it is rounded: `{name}(...)` truncates, and `convert_{name}_rte(...)` rounds")),
        _ => mistake
            .label(format!("`{name}` holds {low} to {high}"))
            .help(format!("if it should wrap as it does in C, cast it: `{name}(...)`")),
    }
}
