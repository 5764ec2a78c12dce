//! What the specification allows of an expected element that reads images: several results, and no error in some.

use std::collections::HashMap;
use std::sync::Arc;

use clt_value::Scalar;

use super::Compiler;
use crate::node::{Kind, Node, Op, Origin};
use crate::pixel::{ImageCall, PixelLane};

/// The most options that reads give one element. The reads past that must have just one result.
const MOST_OPTIONS: usize = 64;

impl Compiler<'_> {
    /// An element's scalars, once for each way in which its reads may go. All lanes of a read go the same way.
    pub fn pixel_options(&self, scalars: Vec<Node>) -> Vec<Vec<Node>> {
        if self.images.is_empty() || !self.accepts_pixel_choices {
            return vec![scalars];
        }
        let mut choosing = Choosing::numbered(0);
        let first = choosing.element(&scalars);
        let others = (1..choosing.options).map(|option| Choosing::numbered(option).element(&scalars));
        std::iter::once(first).chain(others).collect()
    }

    /// `amount`, but zero where `expected` is a lane of a read as it stands, and that lane must be exact.
    pub fn pixel_tolerance(&self, expected: &Node, scalar: Scalar, amount: &Node) -> Node {
        match &expected.op {
            _ if self.images.is_empty() || !scalar.is_real() => amount.clone(),
            Op::Constant(_, Origin::Folded(folding)) => self.pixel_tolerance(&folding.node, scalar, amount),
            Op::If | Op::Pick => {
                let amounts = expected.operands[1..].iter().map(|branch| self.pixel_tolerance(branch, scalar, amount));
                self.branch(expected.op.clone(), &expected.operands[0], amounts.collect(), amount.span)
            }
            Op::Pixel(pixel) if pixel.call.result == scalar => {
                let is_exact = self.node(expected.op.clone(), expected.operands.clone(), Kind::Bool, expected.span);
                self.branch(Op::If, &is_exact, vec![Node::count(0, amount.span), amount.clone()], amount.span)
            }
            _ => amount.clone(),
        }
    }
}

/// Copies nodes with a choice made for each read. The choices are the digits of the option's number.
struct Choosing {
    option: usize,
    /// The options that the reads met so far give.
    options: usize,
    choices: HashMap<*const ImageCall, Option<usize>>,
    /// Of shared nodes, which may be reached in very many ways.
    copies: HashMap<usize, Node>,
}

impl Choosing {
    fn numbered(option: usize) -> Self {
        Self { option, options: 1, choices: HashMap::new(), copies: HashMap::new() }
    }

    fn element(&mut self, scalars: &[Node]) -> Vec<Node> {
        scalars.iter().map(|scalar| self.copy(scalar)).collect()
    }

    fn choice(&mut self, call: &Arc<ImageCall>) -> Option<usize> {
        *self.choices.entry(Arc::as_ptr(call)).or_insert_with(|| {
            let (before, choices) = (self.options, call.read.choices());
            self.options = Some(before * choices).filter(|options| *options <= MOST_OPTIONS)?;
            Some(self.option / before % choices)
        })
    }

    fn copy(&mut self, node: &Node) -> Node {
        // Each turn of a reduction could go its own way, which no one choice covers.
        if node.operands.is_empty() || matches!(node.op, Op::Reduce(..)) {
            return node.clone();
        }
        let identity = node.shared();
        if let Some(copy) = identity.and_then(|identity| self.copies.get(&identity)) {
            return copy.clone();
        }
        let copy = node.clone().with(|parts| {
            parts.operands = self.element(&node.operands);
            if let Op::Pixel(PixelLane { call, choice, .. }) = &mut parts.op {
                *choice = self.choice(call);
            }
        });
        self.copies.extend(identity.map(|identity| (identity, copy.clone())));
        copy
    }
}
