//! Fills arrays.

use std::ops::Range;
use std::sync::Arc;

use clt_syntax::ast::Expr;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Leaf, POISON, Type};

use super::grid::{Grid, in_parallel};
use super::plan::{heaviest, uses};
use crate::accuracy::Accuracy;
use crate::compile::Purpose;
use crate::node::{Node, Op, slot};
use crate::recurrence::Recurrence;
use crate::run::{Frame, Halt, Job, Mode, Ran, Stepper, Use, if_known};
use crate::{Evaluator, Result, Target};

impl Evaluator<'_> {
    /// The window's elements, in order. Padding holds poison.
    pub fn generate(&self, data: &Expr, target: &Target) -> Result<Option<Array>> {
        self.generate_for(Use::Data, data, target)
    }

    /// The same for a whole array whose name, in its data, means its own earlier elements.
    pub fn generate_recurrent(&self, data: &Expr, target: &Target) -> Result<Option<Array>> {
        self.make(
            Purpose::Store,
            Use::Data,
            data,
            &Target { window: None, ..*target },
            Some(Arc::new(Recurrence::of(target))),
        )
    }

    /// One array that an expectation would accept: it takes the first of `one_of`, and poison for `_`.
    pub fn example(&self, expected: &Expr, target: &Target) -> Result<Option<Array>> {
        self.make(Purpose::Approximate, Use::Expectation, expected, target, None)
    }

    pub(super) fn generate_for(&self, used_for: Use, data: &Expr, target: &Target) -> Result<Option<Array>> {
        self.make(Purpose::Store, used_for, data, target, None)
    }

    fn make(
        &self,
        purpose: Purpose,
        used_for: Use,
        data: &Expr,
        target: &Target,
        recurrence: Option<Arc<Recurrence>>,
    ) -> Result<Option<Array>> {
        if let Some(array) = target.ready(data) {
            return Ok(Some(array.clone()));
        }
        let grid = Grid::of(target);
        self.compile_for(used_for, |compiler| {
            compiler.enter(target, grid.as_ref());
            compiler.recurrence.clone_from(&recurrence);
            compiler.accepts_pixel_choices |= purpose != Purpose::Store;
            let term = compiler.data_term(data)?;
            let element = target.shape.element.as_ref().ok_or(Halt::Unknown)?;
            let nodes = compiler.plan(&term, element, grid.as_ref(), purpose, data.span)?.remove(0);
            let leaves = element.leaves();
            // What is expected is rounded once, from its true value.
            let rounded = |(node, leaf): (Node, &Leaf)| match used_for != Use::Data && node.accuracy != Accuracy::Exact
            {
                _ if purpose != Purpose::Store => compiler.first_accepted(&node, leaf.scalar),
                true => compiler.cast(&node, leaf.scalar),
                false => node,
            };
            let nodes = nodes.into_iter().zip(&leaves).map(rounded).collect();
            let filler = Filler { leaves, element, nodes, job: compiler.job };
            let Some(grid) = &grid else { return filler.look_for_mistakes() };
            let share = grid.share(heaviest(&filler.nodes, grid), filler.leaves.len(), self.threads, data.span)?;
            let sample = grid.sample(filler.leaves.len());
            let recurrence = recurrence.filter(|_| uses(&filler.nodes) & (1 << slot::EARLIER) != 0);
            if self.sampling && sample.len() > 1 {
                if let Some(array) = &recurrence {
                    if_known(filler.fill_in_order(grid, sample[0].end, array, data.span))?;
                }
                for rows in sample {
                    if_known(filler.fill(grid, rows.clone(), &mut vec![0; rows.len() * element.size()]))?;
                }
                return Err(Halt::Unknown);
            }
            let bytes = match &recurrence {
                Some(array) => {
                    filler.fill_in_order(grid, grid.rows(), array, data.span).map(|()| array.change(std::mem::take))?
                }
                None => filler.fill_in_parallel(grid, share, data.span)?,
            };
            Ok(Array { element: element.clone(), dimensions: grid.lengths(), bytes: Arc::new(bytes) })
        })
    }
}

/// Zeroed pages cost nothing until a thread fills them.
fn allocate(size: usize, span: Span) -> Ran<Vec<u8>> {
    bytemuck::allocation::try_zeroed_vec(size).map_err(|()| {
        Diagnostic::error(span, format!("the host has no room for {size} bytes of data"))
            .help("use fewer elements")
            .into()
    })
}

struct Filler<'a> {
    element: &'a Type,
    leaves: Vec<Leaf>,
    nodes: Vec<Node>,
    job: &'a Job,
}

impl Filler<'_> {
    /// Each thread takes `share` rows.
    fn fill_in_parallel(&self, grid: &Grid, share: usize, span: Span) -> Ran<Vec<u8>> {
        let size = self.element.size();
        let mut bytes = allocate(grid.rows() * size, span)?;
        let parts = bytes.chunks_mut(share * size).enumerate().collect();
        in_parallel(parts, |(part, out)| self.fill(grid, part * share..part * share + out.len() / size, out))?;
        Ok(bytes)
    }

    /// The first `rows` elements, each stored before the next reads it.
    fn fill_in_order(&self, grid: &Grid, rows: usize, array: &Recurrence, span: Span) -> Ran<()> {
        let mut room = allocate(rows * self.element.size(), span)?;
        room.clear();
        array.change(|made| *made = room);
        let frame = |rows, uses| grid.frame(rows, uses, Mode::plain(self.job));
        let mut stepper = Stepper::new(&self.nodes, rows, self.job, frame);
        let mut element = vec![POISON; self.element.size()];
        for row in 0..rows {
            for (nth, leaf) in self.leaves.iter().enumerate() {
                leaf.scalar.write_bits(stepper.scalar(nth, row)?.bits(leaf.scalar), &mut element[leaf.offset..]);
            }
            array.change(|made| made.extend_from_slice(&element));
        }
        Ok(())
    }

    fn fill(&self, grid: &Grid, rows: Range<usize>, out: &mut [u8]) -> Ran<()> {
        let (size, uses) = (self.element.size(), uses(&self.nodes));
        let has_padding = self.leaves.iter().map(|leaf| leaf.scalar.size()).sum::<usize>() < size;
        let mut is_known = true;
        for chunk in grid.chunks(rows.clone()) {
            let out = &mut out[(chunk.start - rows.start) * size..][..chunk.len() * size];
            if has_padding {
                out.fill(POISON);
            }
            let frame = grid.frame(chunk, uses, Mode::plain(self.job));
            for (leaf, node) in self.leaves.iter().zip(&self.nodes) {
                // Bits that are only to be stored need not become a real first.
                let (node, scalar) = match node.op {
                    Op::FromBits(format) if format.scalar() == leaf.scalar => {
                        (&node.operands[0], leaf.scalar.unsigned())
                    }
                    _ => (node, leaf.scalar),
                };
                match if_known(frame.settled(node, 0.0))? {
                    Some(column) => column.store(scalar, out, leaf.offset, size),
                    None => is_known = false,
                }
            }
        }
        if is_known { Ok(()) } else { Err(Halt::Unknown) }
    }

    /// Without dimensions there are no indices, but a constant may still not fit.
    fn look_for_mistakes(&self) -> Ran<Array> {
        let frame = Frame::new(1, Mode::plain(self.job));
        self.nodes.iter().try_for_each(|node| if_known(frame.evaluate(node)).map(drop))?;
        Err(Halt::Unknown)
    }
}
