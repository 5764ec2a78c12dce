//! Evaluates a recurrence row by row. All that does not read the array itself is still evaluated in columns, ahead
//! of the row that needs it.

use std::collections::HashMap;
use std::ops::Range;

use super::{CHUNK, Frame, Job, Mode, Ran};
use crate::column::{self, Column};
use crate::node::{Atom, Node, Op, slot};

/// The values that all steps together may hold for later rows.
const HELD_VALUES: usize = 1 << 22;

enum Method {
    Constant(Atom),
    /// The values from the row `first` on, and the rows to try next.
    Ahead {
        first: usize,
        values: Column,
        reach: usize,
    },
    /// By a frame of one row.
    Alone,
    /// From the values of these steps.
    Operands(Vec<usize>),
}

struct Step<'a> {
    node: &'a Node,
    method: Method,
    /// A row and its value, for a node that several others read.
    last: Option<(usize, Atom)>,
}

pub(crate) struct Stepper<'a, F> {
    steps: Vec<Step<'a>>,
    /// The step of each scalar of an element.
    roots: Vec<usize>,
    rows: usize,
    /// Gives a frame for these rows and slots.
    frame: F,
    one_row: Frame<'a>,
}

impl<'a, F: Fn(Range<usize>, u64) -> Frame<'a>> Stepper<'a, F> {
    pub fn new(nodes: &'a [Node], rows: usize, job: &'a Job, frame: F) -> Self {
        let one_row = Frame::new(1, Mode::plain(job));
        let mut stepper = Self { steps: Vec::new(), roots: Vec::new(), rows, frame, one_row };
        let mut known = HashMap::new();
        stepper.roots = nodes.iter().map(|node| stepper.add(node, &mut known)).collect();
        stepper
    }

    fn add(&mut self, node: &'a Node, known: &mut HashMap<usize, usize>) -> usize {
        if let Some(&step) = node.shared().and_then(|identity| known.get(&identity)) {
            return step;
        }
        let is_recurrent = node.uses & (1 << slot::EARLIER) != 0;
        let method = match &node.op {
            Op::Constant(atom, _) if node.poison.is_none() => Method::Constant(*atom),
            Op::Input(..) if is_recurrent => return self.add(&node.operands[0], known),
            Op::Reduce(..) => Method::Alone,
            // Turns are paid for, so a reduction is never evaluated for a row that may not need it.
            _ if is_recurrent || node.has_reduction => {
                Method::Operands(node.operands.iter().map(|operand| self.add(operand, known)).collect())
            }
            _ => Method::Ahead { first: 0, values: Column::Bools(Vec::new()), reach: 1 },
        };
        known.extend(node.shared().zip(Some(self.steps.len())));
        self.steps.push(Step { node, method, last: None });
        self.steps.len() - 1
    }

    /// One scalar of a row. Rows come in order, and each is stored before the next is asked for.
    pub fn scalar(&mut self, nth: usize, row: usize) -> Ran<Atom> {
        let root = self.roots[nth];
        // Only a whole frame can say what is wrong, and where.
        self.value(root, row).map_or_else(|| self.alone(root, row), Ok)
    }

    fn alone(&self, step: usize, row: usize) -> Ran<Atom> {
        let node = self.steps[step].node;
        Ok((self.frame)(row..row + 1, node.uses).evaluate(node)?.atom(0))
    }

    fn value(&mut self, step: usize, row: usize) -> Option<Atom> {
        let value = match &self.steps[step] {
            Step { method: Method::Constant(atom), .. } => return Some(*atom),
            Step { method: Method::Ahead { first, values, .. }, .. } if row - first < values.len() => {
                return Some(values.atom(row - first));
            }
            Step { method: Method::Ahead { reach, .. }, .. } => return self.look_ahead(step, row, *reach),
            Step { last: Some((last, value)), .. } if *last == row => return Some(*value),
            Step { method: Method::Alone, .. } => self.alone(step, row).ok()?,
            Step { method: Method::Operands(_), .. } => self.compute(step, row)?,
        };
        self.steps[step].last = Some((row, value));
        Some(value)
    }

    fn operand(&mut self, step: usize, nth: usize, row: usize) -> Option<Atom> {
        let Method::Operands(operands) = &self.steps[step].method else { return None };
        self.value(operands[nth], row)
    }

    fn compute(&mut self, step: usize, row: usize) -> Option<Atom> {
        let (node, first) = (self.steps[step].node, self.operand(step, 0, row)?);
        match (&node.op, first) {
            (Op::If | Op::Pick, _) => self.operand(step, first.branch(), row),
            (Op::Earlier(array, scalar), _) => {
                let made = array.made();
                let bytes = made.get(first.integer().as_usize()..).filter(|bytes| !bytes.is_empty())?;
                Some(Atom::decode(*scalar, scalar.read_bits(bytes)))
            }
            (Op::Arithmetic(op), Atom::Real(left)) => {
                Some(Atom::Real(column::real_arithmetic(*op, left, self.operand(step, 1, row)?.real())))
            }
            _ => {
                let column = |nth| Some(Column::repeat(self.operand(step, nth, row)?, 1));
                let operands = (0..node.operands.len()).map(column).collect::<Option<_>>()?;
                Some(self.one_row.apply(node, operands).ok()?.atom(0))
            }
        }
    }

    /// A branch may keep later rows from this node, so their mistakes and poison only shorten the reach.
    fn look_ahead(&mut self, step: usize, row: usize, mut reach: usize) -> Option<Atom> {
        let (node, poison) = (self.steps[step].node, &self.one_row.mode.job.poison);
        let values = loop {
            let evaluate = || (self.frame)(row..self.rows.min(row + reach), node.uses).evaluate(node);
            if reach == 1 {
                break evaluate().ok()?;
            }
            match poison.set_aside(evaluate) {
                (Ok(values), None) => break values,
                _ => reach /= 2,
            }
        };
        let (value, most) = (values.atom(0), (HELD_VALUES / self.steps.len()).clamp(1, CHUNK));
        self.steps[step].method = Method::Ahead { first: row, values, reach: (2 * reach).min(most) };
        Some(value)
    }
}
