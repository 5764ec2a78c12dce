//! Where the elements that differ lie, kept in bounded memory, and the pattern that they follow.
//!
//! A pattern is claimed only if it holds for every such element, and is unlikely to hold for as many drawn by lot.

use std::collections::BTreeSet;
use std::ops::Range;

use clt_value::Type;

use super::grid::Grid;
use crate::node::slot::INDEX_NAMES;

const CHANCE: f64 = 1e-4;
/// Fewer elements than this make no pattern.
const FEWEST: u64 = 4;
/// Bands of remainders are looked for modulo the powers of two up to this.
const LONGEST_PERIOD: usize = 1024;
const KEPT_INDICES: usize = 1024;

/// The indices whose remainder lies in a band.
#[derive(Clone)]
struct Period {
    modulus: usize,
    band: Range<usize>,
}

impl Period {
    const EVERY_INDEX: Self = Self { modulus: 1, band: 0..1 };

    fn share(&self) -> f64 {
        self.band.len() as f64 / self.modulus as f64
    }

    fn count(&self, indices: Range<usize>) -> usize {
        let Self { modulus, band } = self;
        let below = |end: usize| end / modulus * band.len() + (end % modulus).clamp(band.start, band.end) - band.start;
        below(indices.end) - below(indices.start)
    }

    fn condition(&self, name: &str) -> String {
        let (modulus, Range { start, end }) = (self.modulus, self.band.clone());
        match self.band.len() {
            1 => format!("where {name} % {modulus} == {start}"),
            _ if start == 0 => format!("where {name} % {modulus} < {end}"),
            _ if end == modulus => format!("where {name} % {modulus} >= {start}"),
            _ => format!("where {name} % {modulus} is {start} to {}", end - 1),
        }
    }
}

/// The indices along one dimension.
struct Axis {
    bounds: Range<usize>,
    /// Divides the distance between any two.
    stride: usize,
    remainders: Vec<bool>,
    lowest: BTreeSet<usize>,
}

impl Axis {
    fn of(index: usize) -> Self {
        Self { bounds: index..index + 1, stride: 0, remainders: vec![false; LONGEST_PERIOD], lowest: BTreeSet::new() }
    }

    fn add(&mut self, index: usize) {
        self.stride = common_divisor(index.abs_diff(self.bounds.start), self.stride);
        self.bounds = self.bounds.start.min(index)..self.bounds.end.max(index + 1);
        self.remainders[index % LONGEST_PERIOD] = true;
        if self.lowest.len() < KEPT_INDICES || self.lowest.last().is_some_and(|&last| index < last) {
            self.lowest.insert(index);
            if self.lowest.len() > KEPT_INDICES {
                self.lowest.pop_last();
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.stride = common_divisor(self.stride, other.stride);
        other.lowest.into_iter().chain([other.bounds.end - 1]).for_each(|index| self.add(index));
        self.remainders.iter_mut().zip(other.remainders).for_each(|(own, other)| *own |= other);
    }

    /// The narrowest period that there is evidence for.
    fn period(&self, window: &Range<usize>, elements: u64) -> Option<Period> {
        let band = |modulus: usize| {
            let met = || (0..LONGEST_PERIOD).filter(|&index| self.remainders[index]).map(|index| index % modulus);
            Some(Period { modulus, band: met().min()?..met().max()? + 1 })
        };
        let strided =
            self.bounds.start.checked_rem(self.stride).map(|at| Period { modulus: self.stride, band: at..at + 1 });
        let periods = (1..=LONGEST_PERIOD.ilog2()).filter_map(|power| band(1 << power)).chain(strided);
        let is_evident = |period: &Period| {
            // Neighbours, and the elements of one line, go wrong together, so each turn of the period counts once.
            let turns = self.lowest.iter().map(|index| index / period.modulus).collect::<BTreeSet<_>>().len();
            let end =
                self.lowest.last().filter(|_| self.lowest.len() == KEPT_INDICES).map_or(window.end, |last| last + 1);
            let is_complete = period.count(window.start..end) == self.lowest.len();
            let is_regular = turns >= 4 || (turns >= 2 && period.modulus.is_power_of_two() && elements >= 2 * FEWEST);
            (is_complete && is_regular) || period.modulus as f64 * period.share().powi(turns as i32 - 1) < CHANCE
        };
        periods.filter(|period| period.share() < 1.0).filter(is_evident).min_by(|a, b| a.share().total_cmp(&b.share()))
    }
}

fn common_divisor(first: usize, second: usize) -> usize {
    if second == 0 { first } else { common_divisor(second, first % second) }
}

#[derive(Default)]
pub(super) struct Scatter {
    elements: u64,
    axes: Vec<Axis>,
    /// Whether the last index was ever below, equal to and above the one before it.
    sides: [bool; 3],
    /// The scalars of an element that ever differed.
    scalars: BTreeSet<usize>,
}

impl Scatter {
    pub fn add(&mut self, grid: &Grid, row: usize, scalars: impl Iterator<Item = usize>) {
        self.elements += 1;
        self.scalars.extend(scalars);
        let mut last_two = [0; 2];
        for dimension in 0..grid.window.len() {
            let index = grid.index(row, dimension);
            if self.axes.len() == dimension {
                self.axes.push(Axis::of(index));
            }
            self.axes[dimension].add(index);
            last_two = [last_two[1], index];
        }
        self.sides[(last_two[1].cmp(&last_two[0]) as i8 + 1) as usize] = true;
    }

    pub fn merge(&mut self, other: Self) {
        if self.elements == 0 {
            *self = other;
            return;
        }
        self.elements += other.elements;
        self.axes.iter_mut().zip(other.axes).for_each(|(own, other)| own.merge(other));
        self.sides.iter_mut().zip(other.sides).for_each(|(own, other)| *own |= other);
        self.scalars.extend(other.scalars);
    }

    pub fn bounds(&self) -> Vec<Range<usize>> {
        self.axes.iter().map(|axis| axis.bounds.clone()).collect()
    }

    /// Empty if there is none.
    pub fn pattern(&self, grid: &Grid, element: &Type) -> String {
        if self.elements < FEWEST {
            return String::new();
        }
        let (places, matching) = self.diagonal(grid).unwrap_or_else(|| {
            Some(self.places(grid, true)).filter(|it| it.1 == self.elements).unwrap_or_else(|| self.places(grid, false))
        });
        let is_every = matching == self.elements && !places.is_empty();
        let parts: Vec<String> = self.part(element).into_iter().chain(places).map(|it| format!("only {it}")).collect();
        parts.join(", ") + if is_every { ", and every element there" } else { "" }
    }

    /// Whether all the elements would hardly lie in a part of this size, one of so many, by chance.
    fn is_unlikely(&self, share: f64, log_of_choices: f64) -> bool {
        log_of_choices + self.elements as f64 * share.ln() < CHANCE.ln()
    }

    /// Conditions on each index, and the number of elements that meet them.
    fn places(&self, grid: &Grid, takes_every_edge: bool) -> (Vec<String>, u64) {
        let (mut conditions, mut matching) = (Vec::new(), 1);
        for ((axis, window), name) in self.axes.iter().zip(&grid.window).zip(INDEX_NAMES) {
            let period = axis.period(window, self.elements);
            conditions.extend(period.as_ref().map(|period| period.condition(name)));
            let period = period.unwrap_or(Period::EVERY_INDEX);
            let Range { start, end } = axis.bounds;
            let is_edge = |wider: Range<usize>| {
                let share = period.count(start..end) as f64 / period.count(wider) as f64;
                share < 1.0 && (takes_every_edge || self.is_unlikely(share, -share.ln()))
            };
            let (has_start, has_end) = (is_edge(window.start..end), is_edge(start..window.end));
            let is_single = axis.bounds.len() == 1 && (has_start || has_end);
            conditions.extend(match (has_start, has_end) {
                _ if is_single => Some(format!("where {name} == {start}")),
                (true, true) => Some(format!("from {name} = {start} to {}", end - 1)),
                (true, false) => Some(format!("from {name} = {start} on")),
                (false, true) => Some(format!("up to {name} = {}", end - 1)),
                (false, false) => None,
            });
            let start = if has_start || is_single { start } else { window.start };
            matching *= period.count(start..if has_end || is_single { end } else { window.end }) as u64;
        }
        (conditions, matching)
    }

    /// The same for a condition between the last two indices.
    fn diagonal(&self, grid: &Grid) -> Option<(Vec<String>, u64)> {
        let first = self.axes.len().checked_sub(2)?;
        let relation = match self.sides {
            [true, false, false] => "<",
            [true, true, false] => "<=",
            [false, true, false] => "==",
            [false, true, true] => ">=",
            [false, false, true] => ">",
            _ => return None,
        };
        let count = |ranges: &[Range<usize>]| {
            let (outer, columns) = (ranges[..first].iter().map(Range::len).product::<usize>(), &ranges[first + 1]);
            let in_line = |line: usize| {
                let [at, after] = [line, line + 1].map(|column| column.clamp(columns.start, columns.end));
                let lengths = [at - columns.start, after - at, columns.end - after];
                lengths
                    .into_iter()
                    .zip(self.sides)
                    .filter(|(_, is_met)| *is_met)
                    .map(|(length, _)| length)
                    .sum::<usize>()
            };
            outer * ranges[first].clone().map(in_line).sum::<usize>()
        };
        let bounds = self.bounds();
        let share = count(&bounds) as f64 / bounds.iter().map(Range::len).product::<usize>() as f64;
        let condition = format!("where {} {relation} {}", INDEX_NAMES.get(first + 1)?, INDEX_NAMES[first]);
        // A box that only touches the diagonal is better told by its edges.
        (share <= 0.75 && self.is_unlikely(share, 1.0)).then(|| (vec![condition], count(&grid.window) as u64))
    }

    /// The lanes or fields that differ, if the others never do.
    fn part(&self, element: &Type) -> Option<String> {
        let total = element.scalar_count();
        let (noun, names, scalars, choices): (_, Vec<String>, _, _) = match element {
            Type::Struct(_) if self.scalars.len() == 1 => {
                let path = &element.leaves()[*self.scalars.first()?].path;
                ("the field", vec![format!("`{}`", path.trim_start_matches('.'))], 1, total)
            }
            Type::Struct(layout) => {
                let (mut names, mut scalars, mut start) = (Vec::new(), 0, 0);
                for field in &layout.fields {
                    let count = field.count() * field.element.scalar_count();
                    if self.scalars.range(start..start + count).next().is_some() {
                        names.push(format!("`{}`", field.name));
                        scalars += count;
                    }
                    start += count;
                }
                ("the field", names, scalars, layout.fields.len())
            }
            _ => ("lane", self.scalars.iter().map(usize::to_string).collect(), self.scalars.len(), total),
        };
        let log_of_choices = names.len().min(choices - names.len()) as f64 * (choices as f64).ln();
        let (last, others) = names.split_last().filter(|_| names.len() <= 8)?;
        self.is_unlikely(scalars as f64 / total as f64, log_of_choices).then(|| match others {
            [] => format!("{noun} {last}"),
            _ => format!("{noun}s {} and {last}", others.join(", ")),
        })
    }
}
