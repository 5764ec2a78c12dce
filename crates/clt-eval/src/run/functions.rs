//! Reference built-ins and random numbers on columns.

use clt_syntax::Diagnostic;
use clt_value::{
    Format, GeometricFunction, IntegerFunction, Random, RealFunction, RealRange, Rounding, Scalar, Undefined,
};
use ethnum::I256;

use super::{Frame, Halt, Ran};
use crate::column::{Column, Integers};
use crate::node::{Kind, Node};

impl Frame<'_> {
    fn undefined(&self, node: &Node, row: usize, reason: &str) -> Halt {
        let mistake = Diagnostic::error(node.span, "OpenCL C leaves this result undefined")
            .label(reason)
            .help("keep the operands in range, or leave such elements out with `if(..., _, ...)`");
        self.fault(node, row, mistake)
    }

    pub(super) fn real_function(
        &self,
        node: &Node,
        function: &RealFunction,
        format: Format,
        operands: Vec<Column>,
    ) -> Ran<Column> {
        let operands: Vec<Vec<f64>> = operands.into_iter().map(Column::reals).collect();
        if function.can_be_undefined() {
            self.refuse_undefined(node, function, &operands)?;
        }
        let mut results = vec![0.0; self.len];
        function.apply(&operands.iter().map(Vec::as_slice).collect::<Vec<_>>(), format, &mut results);
        Ok(match node.kind {
            Kind::Real => Column::Reals(results),
            Kind::Bool => Column::Bools(results.into_iter().map(|result| result != 0.0).collect()),
            Kind::Integer => {
                Column::Integers(Integers::Small(results.into_iter().map(|result| result as i64).collect()))
            }
        })
    }

    pub(super) fn refuse_undefined(&self, node: &Node, function: &RealFunction, operands: &[Vec<f64>]) -> Ran<()> {
        let mut across = Vec::new();
        let reason = |row: usize| {
            across.clear();
            across.extend(operands.iter().map(|column| column[row]));
            Some((row, function.undefined(&across)?))
        };
        (0..self.len).find_map(reason).map_or(Ok(()), |(row, reason)| Err(self.undefined(node, row, reason)))
    }

    pub(super) fn integer_function(
        &self,
        node: &Node,
        function: &IntegerFunction,
        scalar: Option<Scalar>,
        operands: Vec<Column>,
    ) -> Ran<Column> {
        let operands: Vec<Integers> = operands.into_iter().map(Column::integers).collect();
        if let Some(small) = operands.iter().map(Integers::small).collect::<Option<Vec<_>>>() {
            let mut results = vec![0; self.len];
            if function.apply_narrow(&small.iter().map(AsRef::as_ref).collect::<Vec<_>>(), scalar, &mut results) {
                return Ok(Column::Integers(Integers::Small(results)));
            }
        }
        let apply = |row| {
            let values: Vec<I256> = operands.iter().map(|operand| operand.get(row)).collect();
            function.apply(&values, scalar).map_err(|Undefined(reason)| self.undefined(node, row, reason))
        };
        Ok(Column::Integers(Integers::narrowed((0..self.len).map(apply).collect::<Ran<_>>()?)))
    }

    pub(super) fn geometric_function(
        &self,
        function: &GeometricFunction,
        lane: usize,
        operands: Vec<Column>,
    ) -> Column {
        let lanes = operands.len() / function.arity;
        let operands: Vec<Vec<f64>> = operands.into_iter().map(Column::reals).collect();
        let interleave = |vector: &[Vec<f64>]| (0..self.len * lanes).map(|at| vector[at % lanes][at / lanes]).collect();
        let vectors: Vec<Vec<f64>> = operands.chunks(lanes).map(interleave).collect();
        let result_lanes = function.result_lanes(lanes).unwrap_or(1);
        let mut results = vec![0.0; self.len * result_lanes];
        function.apply(&vectors.iter().map(Vec::as_slice).collect::<Vec<_>>(), lanes, &mut results);
        Column::Reals(results.into_iter().skip(lane).step_by(result_lanes).collect())
    }

    fn no_value_between(&self, node: &Node, row: usize, label: String) -> Halt {
        let mistake = Diagnostic::error(node.span, "`random` has nothing to choose from")
            .label(label)
            .help("write `random(low, high)`, with finite bounds and low <= high");
        self.fault(node, row, mistake)
    }

    pub(super) fn random_integer(&self, node: &Node, random: &Random, operands: [Column; 3]) -> Ran<Column> {
        let [positions, lows, highs] = operands.map(Column::integers);
        let pick = |row| {
            let (low, high) = (lows.get(row), highs.get(row));
            let largest = if low < 0 { I256::from(i64::MAX) } else { I256::from(u64::MAX) };
            if low > high || low < I256::from(i64::MIN) || high > largest {
                return Err(self.no_value_between(
                    node,
                    row,
                    format!("{low} to {high} is no range of 64-bit integers"),
                ));
            }
            Ok(I256::from(random.integer(positions.get(row).as_u64(), low.as_i128(), high.as_i128())))
        };
        Ok(Column::Integers(Integers::narrowed((0..self.len).map(pick).collect::<Ran<_>>()?)))
    }

    pub(super) fn random_real(
        &self,
        node: &Node,
        random: &Random,
        format: Format,
        operands: [Column; 3],
    ) -> Ran<Column> {
        let [positions, lows, highs] = operands;
        let (positions, lows, highs) = (positions.integers(), lows.reals(), highs.reals());
        let range = |row: usize| {
            RealRange::new(format, lows[row], highs[row]).ok_or_else(|| {
                let label = format!("no `{}` lies from {:?} up to {:?}", format.scalar().name(), lows[row], highs[row]);
                self.no_value_between(node, row, label)
            })
        };
        let positions = positions.words();
        let bits = positions.iter().map(|&position| random.bits(position as u64));
        if node.operands[1..].iter().all(|bound| bound.uses == 0) {
            let range = range(0)?;
            return Ok(Column::Reals(bits.map(|bits| range.pick(bits)).collect()));
        }
        bits.enumerate().map(|(row, bits)| Ok(range(row)?.pick(bits))).collect::<Ran<_>>().map(Column::Reals)
    }

    pub(super) fn random_normal(
        &self,
        node: &Node,
        random: &Random,
        format: Format,
        operands: [Column; 3],
    ) -> Ran<Column> {
        let [positions, means, deviations] = operands;
        let (positions, means, deviations) = (positions.integers(), means.reals(), deviations.reals());
        let streams = [random.derive(0), random.derive(1)];
        let draw = |(row, &position): (usize, &i64)| {
            let (mean, deviation) = (means[row], deviations[row]);
            if !(mean.abs() <= format.max() && (0.0..=format.max()).contains(&deviation)) {
                let mistake = Diagnostic::error(node.span, "there is no such normal distribution")
                    .label(format!("the mean is {mean:?} and the deviation {deviation:?}"))
                    .help(format!("both must be finite in `{}`, and the deviation at least 0", format.scalar().name()));
                return Err(self.fault(node, row, mistake));
            }
            let value = mean + deviation * standard_normal(streams.map(|stream| stream.bits(position as u64)));
            Ok(format.round(value.clamp(-format.max(), format.max()), Rounding::Nearest))
        };
        positions.words().iter().enumerate().map(draw).collect::<Ran<_>>().map(Column::Reals)
    }
}

/// The Box-Muller transform. Stored results depend on its bits, so it takes nothing from the platform's mathematics.
fn standard_normal(bits: [u64; 2]) -> f64 {
    let [radius, angle] = bits.map(|bits| ((bits >> 11) + 1) as f64 / (1u64 << 53) as f64);
    (-2.0 * libm::log(radius)).sqrt() * libm::cos(std::f64::consts::TAU * angle)
}

pub(super) fn random_bits(random: &Random, scalar: Scalar, positions: &Integers) -> Column {
    let positions = positions.words();
    let words = positions.iter().map(|&position| random.bits(position as u64));
    match scalar.format() {
        Some(format) => Column::Reals(words.map(|word| format.decode(word >> (64 - scalar.bits()))).collect()),
        None => Column::Integers(Integers::from_bits(scalar, words)),
    }
}
