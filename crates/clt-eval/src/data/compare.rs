//! Compares an array with an expectation.

use std::ops::Range;

use clt_syntax::ast::{Expected, Expr, Unit};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Leaf, POISON, Type};

use super::grid::{Grid, in_parallel};
use super::judge::{Check, Judging, Miss};
use super::neighbours::Neighbours;
use super::norm::{Measuring, NormLimit};
use super::picture::Canvas;
use super::plan::{heaviest, uses};
use super::tally::{SHOWN, Tally};
use super::usage::Usage;
use crate::compile::{Compiler, Purpose, Term, poison};
use crate::node::{Kind, Node, Op, slot};
use crate::run::{Frame, Halt, Job, Mode, Ran, Use, if_known};
use crate::{Comparison, Evaluator, Flush, Number, Result, Target};

/// What an expectation is held against.
#[derive(Clone, Copy)]
pub(super) enum Actual<'a> {
    Nothing,
    Poison,
    Array(&'a Array),
}

/// An expectation, ready to be swept over a grid.
#[derive(Clone)]
pub(super) struct Sweep<'a> {
    pub target: &'a Target<'a>,
    pub actual: Actual<'a>,
    /// An element must pass every check of some option.
    pub options: Vec<Vec<Check>>,
    pub inputs: Vec<(Expr, Number)>,
    pub job: &'a Job,
    pub flush: Flush,
    pub flushable: usize,
    /// Elements that may differ.
    pub outliers: u64,
    pub norm: Option<NormLimit>,
}

impl Evaluator<'_> {
    /// `actual` is the whole array. Without it, this only looks for mistakes.
    pub fn compare(
        &self,
        expected: &Expected,
        target: &Target,
        actual: Option<&Array>,
        flush: Flush,
    ) -> Result<Comparison> {
        // A verdict never rests on a sample.
        let this = self.sampling(self.sampling && actual.is_none());
        let comparison = match expected.unordered {
            true => this.compare_unordered(expected, target, actual, flush)?,
            false => this.compile_for(Use::Expectation, |compiler| {
                let (grid, actual) = (Grid::of(target), actual.map_or(Actual::Nothing, Actual::Array));
                let mut comparisons = Vec::new();
                for sweep in compiler.sweeps(expected, target, grid.as_ref(), actual, flush)? {
                    comparisons.push(this.run(&sweep, grid.as_ref(), expected.data.span)?);
                }
                // A pass is best, and an alternative without a verdict may be one.
                let rank = |(comparison, undecided): &(Comparison, Option<Halt>)| {
                    (comparison.mismatch.as_ref().map(|mismatch| mismatch.differing), undecided.is_some())
                };
                let (comparison, undecided) = comparisons.into_iter().min_by_key(rank).ok_or(Halt::Unknown)?;
                let is_in_ulp =
                    expected.within.iter().all(|tolerance| tolerance.unit == Unit::Ulp) && expected.outliers.is_none();
                undecided
                    .filter(|_| comparison.mismatch.is_none())
                    .map_or(Ok(Comparison { is_in_ulp, ..comparison }), Err)
            })?,
        };
        match comparison {
            None if actual.is_some() && !self.sampling => {
                Err(Diagnostic::error(expected.span, "this expectation cannot be evaluated")
                    .help("it reads something that has no value; mend the other mistakes first")
                    .into())
            }
            comparison => Ok(comparison.unwrap_or_default()),
        }
    }

    /// Whether memory that nothing wrote would pass, judged on a sample. False if the expectation means it to.
    pub fn accepts_poison(&self, expected: &Expected, target: &Target) -> bool {
        let mut is_meant = false;
        expected.data.walk(&mut |inner| is_meant |= matches!(inner.as_name(), Some("poison" | "_")));
        let Some(grid) = Grid::of(target).filter(|_| !is_meant && expected.l2().is_none()) else { return false };
        let accepts = |compiler: &mut Compiler| {
            for sweep in compiler.sweeps(expected, target, Some(&grid), Actual::Poison, Flush::default())? {
                let mut is_accepted = true;
                // Nearly always the first element settles it.
                for rows in std::iter::once(0..grid.rows().min(1)).chain(grid.sample(sweep.options[0].len())) {
                    let passes = |tally: Tally| tally.differing == 0 && tally.undecided.is_none();
                    is_accepted = is_accepted && passes(sweep.tally(sweep.judging(), &grid, rows, None)?);
                }
                if is_accepted {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let accepts = self.sampling(true).compile_for(Use::Expectation, |compiler| {
            let job = compiler.job;
            job.poison.set_aside(|| accepts(compiler)).0
        });
        matches!(accepts, Ok(Some(true)))
    }

    /// With the reason why some element has no verdict, if one has none.
    fn run(&self, sweep: &Sweep, grid: Option<&Grid>, span: Span) -> Ran<(Comparison, Option<Halt>)> {
        let checks = || sweep.options.iter().flatten();
        let is_vacuous =
            sweep.options.iter().any(|option| option.iter().all(|check| accepts_anything(&check.expected)));
        let vacuous = || {
            let warning = Diagnostic::warning(span, "this expectation accepts anything");
            warning.help("expect a value of at least one element, or remove it")
        };
        let warn = || self.host.warn_of_result(vacuous());
        if is_vacuous {
            self.host.warn(vacuous());
        }
        let Some(grid) = grid else {
            sweep.judge(&mut sweep.judging(), &Frame::new(1, Mode::plain(sweep.job)))?;
            return Err(Halt::Unknown);
        };
        let scalars = sweep.options[0].len();
        let share = grid.share(heaviest(checks().flat_map(Check::nodes), grid), scalars, self.threads, span)?;
        if self.sampling {
            for rows in grid.sample(scalars) {
                if_known(sweep.tally(sweep.judging(), grid, rows, None))?;
            }
            return Err(Halt::Unknown);
        }
        let canvas = Canvas::of(grid, sweep.target);
        if let Some(asked) = sweep.norm {
            let measured = Measuring::new(sweep, grid, asked).measure(share)?;
            if measured.scalars == 0 && !is_vacuous {
                warn();
            }
            return Ok(self.norm_verdict(sweep, grid, measured, share, span));
        }
        let tally = sweep.tally_all(grid, share, self.measuring, canvas.as_ref())?;
        if (1..=sweep.outliers).contains(&tally.judged) {
            let title = format!("`outliers {}` lets all {} judged elements differ", sweep.outliers, tally.judged);
            return Err(Diagnostic::error(span, title).help("allow fewer, or leave fewer to `_`").into());
        } else if tally.judged == 0 && !is_vacuous {
            warn();
        }
        sweep.out_of_reach(grid, &tally).map_or(Ok(()), Err)?;
        let describe = || {
            if sweep.differs_by_steps(grid, &tally) == Some(true) {
                let warning = Diagnostic::warning(span, "the result is what this gives if each step is rounded");
                self.host.warn_of_result(
                    warning.help("it is rounded only once: add `within`, or cast each step with `double(...)`"),
                );
            }
            sweep.mismatch(grid, &tally, canvas.as_ref())
        };
        let is_too_many = |count: u64| count > sweep.outliers;
        let fails = is_too_many(tally.differing) || tally.first_unwritten.is_some();
        let is_open = is_too_many(tally.differing + tally.doubtful) || tally.is_poison_in_doubt;
        let mismatch = fails.then(|| sweep.job.poison.set_aside(describe).0);
        let mut usage = tally.usage;
        if fails && (sweep.outliers == 0 || !is_too_many(tally.differing)) {
            usage.merge(tally.excess);
        } else if sweep.outliers > 0 && (fails || self.measuring) {
            usage.note_share(tally.differing as f64 / sweep.outliers as f64);
        }
        let Usage { largest_ulp, largest_share } = usage;
        let comparison = Comparison { mismatch, largest_ulp, largest_share, ..Comparison::default() };
        Ok((comparison, tally.undecided.filter(|_| is_open)))
    }
}

fn accepts_anything(node: &Node) -> bool {
    match node.op {
        Op::Any => true,
        Op::OneOf => node.operands.iter().any(accepts_anything),
        Op::If | Op::Pick => node.is_pattern && node.operands[1..].iter().all(accepts_anything),
        _ => false,
    }
}

impl<'a> Compiler<'a> {
    /// The array must pass one of these. Only `one_of` with arrays gives more than one.
    pub(super) fn sweeps<'s>(
        &mut self,
        expected: &Expected,
        target: &'s Target,
        grid: Option<&Grid>,
        actual: Actual<'s>,
        flush: Flush,
    ) -> Ran<Vec<Sweep<'s>>>
    where
        'a: 's,
    {
        self.enter(target, grid);
        self.accepts_pixel_choices = expected.within.iter().all(|tolerance| tolerance.unit != Unit::L2);
        let purpose = if expected.within.is_empty() { Purpose::Expect } else { Purpose::Approximate };
        let plans = self.data_term(&expected.data).and_then(|term| {
            let element = target.shape.element.as_ref().ok_or(Halt::Unknown)?;
            let wholes = match term {
                Term::Either(options) if options.iter().any(|option| self.is_whole(option)) => options,
                _ => vec![term],
            };
            self.all_of(&wholes, |this, whole| this.plan(whole, element, grid, purpose, expected.data.span))
        });
        let (plans, inputs, flushable) = (self.recover(plans), std::mem::take(&mut self.inputs), self.flushable);
        let amounts = self.all_of(&expected.within, |this, tolerance| {
            let amount = this.term(&tolerance.amount);
            Ok((tolerance.unit, this.number(&amount, tolerance.amount.span)?))
        })?;
        let (outliers, norm) = (self.outliers(expected, grid), self.norm_limit(expected, &amounts, plans.as_deref()));
        let (outliers, norm) = self.recover(outliers).zip(self.recover(norm)).ok_or(Halt::Unknown)?;
        let (plans, element) = plans.zip(target.shape.element.as_ref()).ok_or(Halt::Unknown)?;
        amounts.iter().try_for_each(|(unit, amount)| self.check_tolerance(*unit, amount, element))?;
        let (leaves, span) = (element.leaves(), expected.span);
        let check = |(nth, (leaf, expected)): (usize, (&Leaf, Node))| {
            let applies = |(unit, _): &&(Unit, Number)| leaf.scalar.is_real() || *unit != Unit::Ulp;
            let of_lane = |amount: &Number| self.pixel_tolerance(&expected, leaf.scalar, amount.lane(nth));
            let tolerances: Vec<_> =
                amounts.iter().filter(applies).map(|(unit, amount)| (*unit, of_lane(amount))).collect();
            let is_exact_integer = tolerances.is_empty() && purpose == Purpose::Approximate;
            let expected =
                if is_exact_integer { self.stored(&expected, leaf.scalar, Purpose::Expect)? } else { expected };
            let actual = self.actual(actual, element, leaf, span);
            Ok(Check { leaf: leaf.clone(), expected, actual, tolerances, poison_room: None })
        };
        let sweep = |plan: Vec<Vec<Node>>| {
            let option = |nodes| leaves.iter().zip(nodes).enumerate().map(&check).collect::<Ran<_>>();
            let options = plan.into_iter().map(option).collect::<Ran<_>>()?;
            Ok(Sweep {
                target,
                actual,
                options,
                inputs: inputs.clone(),
                job: self.job,
                flush,
                flushable,
                outliers,
                norm,
            })
        };
        plans.into_iter().map(sweep).collect()
    }

    fn check_tolerance(&self, unit: Unit, amount: &Number, element: &Type) -> Ran<()> {
        let first = &amount.lanes[0];
        if amount.lanes.len() > 1 && amount.lanes.len() != element.lanes() {
            let title = format!("this tolerance has {} lanes, and the elements are `{element}`", amount.lanes.len());
            return Err(Diagnostic::error(first.span, title).help("give one number, or one for each lane").into());
        }
        if amount.lanes.iter().all(|lane| lane.atom().is_some_and(|atom| atom.real() == f64::INFINITY)) {
            let warning = Diagnostic::warning(first.span, "this tolerance is infinite, and accepts every finite value");
            self.host.warn(warning.help("give a finite one, or write `_` if any value will do"));
        }
        let is_zero = first.atom().is_some_and(|atom| atom.real() == 0.0);
        if unit == Unit::Ulp && !is_zero && element.leaves().iter().all(|leaf| !leaf.scalar.is_real()) {
            let warning = Diagnostic::warning(first.span, format!("`ulp` allows no error in `{element}`"));
            self.host.warn(warning.help("for integers, write `within 1 abs`"));
        }
        Ok(())
    }

    fn actual(&self, actual: Actual, element: &Type, leaf: &Leaf, span: Span) -> Option<Node> {
        match actual {
            Actual::Nothing => None,
            Actual::Poison => Some(poison(leaf.scalar, span)),
            Actual::Array(array) => {
                let (size, offset) = (Node::count(element.size(), span), Node::count(leaf.offset, span));
                let offset = self.scaled(&self.variable(slot::FLAT, span), &size, &offset);
                Some(Node::new(
                    Op::Load(Some(array.bytes.clone()), leaf.scalar, None),
                    vec![offset],
                    Kind::of(leaf.scalar),
                    span,
                ))
            }
        }
    }
}

impl Sweep<'_> {
    pub fn judging(&self) -> Judging {
        Judging::new(self.flush, self.flushable, self.outliers * self.options[0].len() as u64)
    }

    /// The scalars that differ from the first option, in the elements that match none, in order.
    pub fn judge(&self, judging: &mut Judging, frame: &Frame) -> Ran<Vec<(Miss, usize)>> {
        let mut differing = Vec::new();
        for (nth, option) in self.options.iter().enumerate() {
            let (mut misses, mut is_known) = (Vec::new(), true);
            for (scalar, check) in option.iter().enumerate() {
                let found = if_known(judging.misses(check, &check.expected, frame))?;
                is_known &= found.is_some();
                misses.extend(found.into_iter().flatten().map(|miss| (miss, scalar)));
            }
            is_known.then_some(()).ok_or(Halt::Unknown)?;
            misses.sort_by_key(|(miss, _)| miss.row);
            match nth {
                0 => differing = misses,
                _ => differing.retain_mut(|(miss, _)| {
                    let first = misses.partition_point(|(other, _)| other.row < miss.row);
                    let others = || misses[first..].iter().take_while(|(other, _)| other.row == miss.row);
                    let (is_missed, is_certain) = (others().next().is_some(), others().any(|(it, _)| it.is_certain));
                    miss.is_certain &= is_certain;
                    is_missed
                }),
            }
        }
        differing.iter().for_each(|(miss, scalar)| judging.note(&self.options[0][*scalar], miss));
        Ok(differing)
    }

    /// `share` is the rows for each thread.
    pub fn tally_all(&self, grid: &Grid, share: usize, measuring: bool, canvas: Option<&Canvas>) -> Ran<Tally> {
        let tally = |rows| self.tally(self.judging().measuring(measuring), grid, rows, canvas);
        Ok(in_parallel(grid.parts(share), tally)?.into_iter().fold(Tally::default(), Tally::merge))
    }

    fn tally(&self, mut judging: Judging, grid: &Grid, rows: Range<usize>, canvas: Option<&Canvas>) -> Ran<Tally> {
        let uses = uses(self.options.iter().flatten().flat_map(Check::nodes));
        let (mut tally, total) = (Tally::default(), grid.rows());
        let mut neighbours = Neighbours::of(self, grid).filter(|_| !judging.is_measuring());
        for chunk in grid.chunks(rows) {
            if neighbours.as_mut().is_some_and(|neighbours| neighbours.plainly_pass(&chunk)) {
                judging.judged += chunk.len() as u64;
                continue;
            }
            let frame = grid.frame(chunk.clone(), uses, Mode::plain(self.job));
            let mut misses = self.judge(&mut judging, &frame)?;
            if let (None, Some((miss, scalar))) = (&tally.undecided, misses.iter().find(|(miss, _)| !miss.is_certain)) {
                tally.undecided = Some(frame.cannot_tell(&self.options[0][*scalar].expected, miss.row));
            }
            let is_unwritten =
                |(miss, scalar): &(Miss, usize)| self.is_unwritten(grid, chunk.start + miss.row, *scalar);
            let elements = misses.chunk_by(|(a, _), (b, _)| a.row == b.row);
            tally.doubtful +=
                elements.filter(|element| element.iter().all(|(miss, _)| !miss.is_certain)).count() as u64;
            tally.is_poison_in_doubt |= misses.iter().any(|it| !it.0.is_certain && is_unwritten(it));
            misses.retain(|(miss, _)| miss.is_certain);
            let place = |(miss, scalar): &(Miss, usize)| (chunk.start + miss.row, *scalar);
            tally.first_unwritten =
                tally.first_unwritten.or_else(|| misses.iter().find(|it| is_unwritten(it)).map(place));
            misses.iter().for_each(|it| tally.note_worst((it.0.share, it.0.error), place(it)));
            let room = SHOWN - tally.first.len();
            tally.first.extend(misses.iter().take(room).map(place));
            for element in misses.chunk_by(|(a, _), (b, _)| a.row == b.row) {
                let row = chunk.start + element[0].0.row;
                let error = element.iter().map(|(miss, _)| miss.error.abs()).max_by(f64::total_cmp).unwrap_or(0.0);
                tally.add(row, total, error, self.is_poison(grid, row), canvas);
                tally.scatter.add(grid, row, element.iter().map(|(_, scalar)| *scalar));
            }
        }
        Ok(Tally { usage: judging.usage, excess: judging.excess, judged: judging.judged, ..tally })
    }

    pub fn element_bytes(&self, grid: &Grid, row: usize) -> Option<&[u8]> {
        let (Actual::Array(array), size) = (self.actual, self.target.shape.element.as_ref()?.size()) else {
            return None;
        };
        array.bytes.get(grid.flat(row) * size..)?.get(..size)
    }

    /// One byte of poison is as likely a result as any other, so it counts only if its whole element is poison.
    pub fn is_unwritten(&self, grid: &Grid, row: usize, nth: usize) -> bool {
        let leaf = &self.options[0][nth].leaf;
        self.element_bytes(grid, row).is_some_and(|bytes| holds_poison(leaf, bytes))
            && (leaf.scalar.size() > 1 || self.is_poison(grid, row))
    }

    pub fn is_poison(&self, grid: &Grid, row: usize) -> bool {
        self.element_bytes(grid, row)
            .is_some_and(|bytes| self.options[0].iter().all(|check| holds_poison(&check.leaf, bytes)))
    }
}

pub(super) fn holds_poison(leaf: &Leaf, element: &[u8]) -> bool {
    element[leaf.offset..][..leaf.scalar.size()].iter().all(|&byte| byte == POISON)
}
