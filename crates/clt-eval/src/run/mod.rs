//! Evaluates nodes, a column at a time.

mod conversions;
mod estimate;
mod forecast;
mod frame;
mod functions;
mod job;
mod pixels;
mod reduce;
mod settle;
mod stepper;

use clt_syntax::ast::{BinaryOp, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::Scalar;

pub(crate) use conversions::misfit;
pub(crate) use forecast::forecast;
pub(crate) use frame::{CHUNK, Flushing, Frame, Halt, Mode, Ran, if_known};
pub(crate) use job::{Job, Use};
pub(crate) use pixels::undefined_read;
pub(crate) use reduce::empty_all;
pub(crate) use stepper::Stepper;

use crate::column::{Column, Integers, Trouble};
use crate::node::{Atom, Kind, Node, Op, Origin};

impl Frame<'_> {
    pub fn evaluate(&self, node: &Node) -> Ran<Column> {
        if node.operands.is_empty() {
            return self.compute(node);
        }
        if self.len > 1 && node.uses & self.varying == 0 {
            return Ok(self.repeat(0, 1, node.uses).evaluate(node)?.broadcast(self.len));
        }
        let Some(identity) = node.shared().filter(|_| !matches!(node.op, Op::Load(..) | Op::Input(..))) else {
            return self.compute(node);
        };
        if let Some(column) = self.shared.borrow().get(&identity) {
            return Ok(column.clone());
        }
        let column = self.compute(node)?;
        self.shared.borrow_mut().insert(identity, column.clone());
        Ok(column)
    }

    fn compute(&self, node: &Node) -> Ran<Column> {
        self.mode.job.poison.inherit(node.poison.as_ref());
        Ok(match &node.op {
            Op::Constant(_, Origin::Folded(folding)) if !self.mode.is_plain() => {
                Frame::new(1, self.mode).evaluate(&folding.node)?.broadcast(self.len)
            }
            Op::Constant(atom, _) => Column::repeat(*atom, self.len),
            Op::Variable(slot) => Column::Integers(self.variable(*slot).ok_or(Halt::Unknown)?.clone()),
            Op::Unknown => return Err(Halt::Unknown),
            Op::Fault(stop) => return Err(Halt::Stop(stop.clone())),
            Op::Any | Op::Poison | Op::OneOf => unreachable!("patterns are judged or replaced, never evaluated"),
            Op::If | Op::Pick => self.choose(node)?,
            Op::Reduce(reduction, slot) => self.reduce(node, *reduction, *slot)?,
            _ if self.needs_deciding(node) => self.decide(node)?,
            _ => self.apply(node, self.operands(&node.operands)?)?,
        })
    }

    /// A mistake in one operand is found even if another needs a device.
    fn operands(&self, nodes: &[Node]) -> Ran<Vec<Column>> {
        let mut columns = Vec::with_capacity(nodes.len());
        for node in nodes {
            columns.extend(if_known(self.evaluate(node))?);
        }
        if columns.len() == nodes.len() { Ok(columns) } else { Err(Halt::Unknown) }
    }

    fn apply(&self, node: &Node, operands: Vec<Column>) -> Ran<Column> {
        match &node.op {
            Op::Real(function, format) => return self.real_function(node, function, *format, operands),
            Op::Integer(function, scalar) => return self.integer_function(node, function, *scalar, operands),
            Op::Pixel(pixel) => return self.read_pixels(node, pixel, operands),
            Op::Geometric(function, lane) => return Ok(self.geometric_function(function, *lane, operands)),
            _ => {}
        }
        let mut operands = operands.into_iter();
        let mut next = || operands.next().expect("the compiler gave the node its operands");
        let first = next();
        match &node.op {
            Op::Load(bytes, scalar, watched) => {
                let offsets = first.integers();
                let column = self.load(node, bytes.as_deref().ok_or(Halt::Unknown)?, *scalar, &offsets)?;
                watched
                    .iter()
                    .for_each(|watched| self.mode.job.poison.note_column(watched, *scalar, &offsets, &column));
                Ok(column)
            }
            Op::Earlier(array, scalar) => {
                let (offsets, readers, made) = (first.integers(), next().integers(), array.made());
                let too_early =
                    |row| array.too_early(readers.get(row).as_usize(), offsets.get(row).as_usize(), node.span);
                if let Some(mistake) = (0..self.len).find_map(too_early) {
                    return Err(mistake.into());
                }
                // A sample or a forecast looks at rows whose predecessors were never made.
                let is_made = offsets.first_outside(0, made.len() as i128 - 1).is_none();
                if is_made { Ok(Column::load(&made, *scalar, &offsets)) } else { Err(Halt::Unknown) }
            }
            Op::Index(array) => self.index(node, array, first.integers(), &next().integers()),
            Op::Slice(array) => self.slice(node, array, first.integers(), &next().integers(), &next().integers()),
            Op::Negate => match first {
                Column::Reals(values) => Ok(Column::Reals(values.into_iter().map(|value| -value).collect())),
                _ => self.arithmetic(node, BinaryOp::Subtract, Column::repeat(Atom::Bool(false), self.len), first),
            },
            Op::Not => Ok(Column::Bools(first.bools().into_iter().map(|truth| !truth).collect())),
            Op::Arithmetic(op) => self.arithmetic(node, *op, first, next()),
            Op::Compare(op) => Ok(Column::Bools(first.compare(*op, next()))),
            Op::RandomBits(random, scalar) => Ok(functions::random_bits(random, *scalar, &first.integers())),
            Op::RandomInteger(random) => self.random_integer(node, random, [first, next(), next()]),
            Op::RandomReal(random, format) => self.random_real(node, random, *format, [first, next(), next()]),
            Op::RandomNormal(random, format) => self.random_normal(node, random, *format, [first, next(), next()]),
            _ => self.convert(node, first),
        }
    }

    fn arithmetic(&self, node: &Node, op: BinaryOp, left: Column, right: Column) -> Ran<Column> {
        left.arithmetic(op, right).map_err(|(row, trouble)| {
            let (title, help) = match trouble {
                Trouble::DivisionByZero => ("an integer is divided by zero", "guard it: `if(b == 0, _, a / b)`"),
                Trouble::NegativeShift => ("a shift count is negative", "mask the count as OpenCL C does: `n & 31`"),
                Trouble::Overflow => ("an integer needs more than 255 bits", "wrap it on the way: `ulong(a * b) * c`"),
            };
            self.fault(node, row, Diagnostic::error(node.span, title).help(help))
        })
    }

    fn load(&self, node: &Node, bytes: &[u8], scalar: Scalar, offsets: &Integers) -> Ran<Column> {
        match offsets.first_outside(0, bytes.len() as i128 - scalar.size() as i128) {
            None => Ok(Column::load(bytes, scalar, offsets)),
            Some(row) => Err(self.fault(node, row, past_the_data(node.span))),
        }
    }

    fn index(&self, node: &Node, array: &Expr, indices: Integers, lengths: &Integers) -> Ran<Column> {
        let outside = match lengths.uniform() {
            Some(length) => indices.first_outside(0, i128::from(length) - 1),
            None => (0..self.len).find(|&row| indices.get(row) < 0 || indices.get(row) >= lengths.get(row)),
        };
        let Some(row) = outside else { return Ok(Column::Integers(indices)) };
        let mistake = Diagnostic::error(node.span, format!("index {} is outside `{array}`", indices.get(row)))
            .label(format!("the length is {}", lengths.get(row)))
            .help("indices start at 0; guard the ends with `if(...)`, or `clamp` the index");
        Err(self.fault(node, row, mistake))
    }

    fn slice(&self, node: &Node, array: &Expr, starts: Integers, ends: &Integers, lengths: &Integers) -> Ran<Column> {
        let is_outside = |&row: &usize| ![0.into(), starts.get(row), ends.get(row), lengths.get(row)].is_sorted();
        let Some(row) = (0..self.len).find(is_outside) else { return Ok(Column::Integers(starts)) };
        let title = format!("{}..{} is not a slice of `{array}`", starts.get(row), ends.get(row));
        let mistake = Diagnostic::error(node.span, title)
            .label(format!("the length is {}", lengths.get(row)))
            .help("a slice `a..b` leaves out b, and needs 0 <= a <= b <= the length");
        Err(self.fault(node, row, mistake))
    }

    /// The branches of an `If` or `Pick` that some row takes, each with its rows.
    pub fn branches<'n>(&self, node: &'n Node) -> Ran<Vec<(&'n Node, Vec<usize>)>> {
        let choices = self.choices(node)?;
        let mut rows: Vec<usize> = (0..self.len).collect();
        if let [_, first, second] = &node.operands[..] {
            let (firsts, seconds) = rows.iter().partition::<Vec<_>, _>(|&&row| choices[row] == 1);
            return Ok([(first, firsts), (second, seconds)].into_iter().filter(|(_, rows)| !rows.is_empty()).collect());
        }
        rows.sort_by_key(|&row| choices[row]);
        let groups = rows.chunk_by(|&a, &b| choices[a] == choices[b]);
        Ok(groups.map(|rows| (&node.operands[choices[rows[0]]], rows.to_vec())).collect())
    }

    /// The operand that each row takes.
    fn choices(&self, node: &Node) -> Ran<Vec<usize>> {
        Ok(match self.evaluate(&node.operands[0])? {
            Column::Bools(truths) => truths.into_iter().map(|truth| 2 - usize::from(truth)).collect(),
            indices => indices.integers().words().iter().map(|&index| 1 + index as usize).collect(),
        })
    }

    fn choose(&self, node: &Node) -> Ran<Column> {
        let is_bare = |branch: &Node| branch.atom().is_some() && branch.poison.is_none();
        if self.mode.is_plain() && node.operands[1..].iter().all(is_bare) {
            let choices = self.choices(node)?;
            return Ok(Column::from_atoms(node.kind, choices.iter().filter_map(|&taken| node.operands[taken].atom())));
        }
        let branches = self.branches(node)?;
        if let [(branch, _)] = branches[..] {
            return self.evaluate(branch);
        }
        let mut places = vec![0; self.len];
        branches.iter().flat_map(|(_, rows)| rows).enumerate().for_each(|(place, &row)| places[row] = place);
        let mut parts = Vec::new();
        for (branch, rows) in &branches {
            parts.push(if_known(self.select(rows, branch.uses, self.mode).evaluate(branch))?);
        }
        Ok(Column::concatenate(parts.into_iter().collect::<Option<_>>().ok_or(Halt::Unknown)?).select(&places))
    }
}

/// The constant, fault or unknown that a node without variables comes to.
pub(crate) fn fold(node: &Node, job: &Job) -> Node {
    let (value, poison) = job.poison.set_aside(|| {
        Job::allow(forecast(node, 1, |_, mode| Frame::new(1, mode)).turns, node.span)?;
        Frame::new(1, Mode::plain(job)).evaluate(node)
    });
    let folded = match value {
        Ok(column) => node.folded(column.atom(0)),
        Err(Halt::Unknown) => Node::leaf(Op::Unknown, node.kind, node.span),
        Err(Halt::Stop(stop)) => Node::leaf(Op::Fault(stop), node.kind, node.span),
    };
    folded.with(|parts| parts.poison = poison)
}

fn zero(kind: Kind) -> Atom {
    if kind == Kind::Real { Atom::Real(0.0) } else { Atom::Integer(0.into()) }
}

pub(crate) fn past_the_data(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this reads past the data that the memory was given")
        .help("give all of it data, or read it with `result(...)`")
}
