//! Arrays, and parts of them that are not read until a number is due.

use std::ops::Range;
use std::sync::Arc;

use clt_syntax::Span;
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};
use clt_value::{Array, Scalar, Type};

use super::{Compiler, Term};
use crate::node::{Kind, Node, Op, slot};
use crate::recurrence::Recurrence;
use crate::run::{Halt, Ran, past_the_data};
use crate::{Number, Object, Shape, Value};

#[derive(Clone)]
pub(crate) enum Source {
    /// `None` if they need a device.
    Bytes(Option<Arc<Vec<u8>>>),
    /// The data that the spec gave this memory, asked for only if it is read.
    Memory(Object, Span),
    /// The array that is being made.
    Earlier(Arc<Recurrence>, Span),
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub length: Node,
    /// In bytes.
    pub stride: Node,
}

#[derive(Clone)]
pub(crate) struct View {
    pub source: Source,
    pub element: Option<Type>,
    /// In bytes.
    pub offset: Node,
    /// Outermost first. With none left, this is one element.
    pub axes: Vec<Axis>,
    /// The axis that the next index applies to: `y[1..3][2..5]` is a rectangle.
    pub next: usize,
    /// The device gave its elements and the spec its lengths, so another length beside it is a mistake.
    pub is_sized_result: bool,
}

impl View {
    pub fn of_shape(source: Source, shape: &Shape, span: Span) -> Self {
        let node = |size: Option<usize>| {
            size.map_or_else(|| Node::leaf(Op::Unknown, Kind::Integer, span), |size| Node::count(size, span))
        };
        let mut stride = shape.element.as_ref().map(Type::size);
        let axis = |&length: &Option<usize>| {
            let axis = Axis { length: node(length), stride: node(stride) };
            stride = stride.zip(length).and_then(|(stride, length)| stride.checked_mul(length));
            axis
        };
        let mut axes: Vec<Axis> = shape.dimensions.iter().rev().map(axis).collect();
        axes.reverse();
        Self {
            source,
            element: shape.element.clone(),
            offset: Node::count(0, span),
            axes,
            next: 0,
            is_sized_result: false,
        }
    }

    pub fn of_array(array: Array, span: Span) -> Self {
        let shape =
            Shape { element: Some(array.element), dimensions: array.dimensions.into_iter().map(Some).collect() };
        Self::of_shape(Source::Bytes(Some(array.bytes)), &shape, span)
    }

    pub fn of_text(text: &str, scalar: Scalar, span: Span) -> Self {
        let bytes = Arc::new(text.as_bytes().to_vec());
        Self::of_array(Array { element: Type::Scalar(scalar), dimensions: vec![bytes.len()], bytes }, span)
    }

    pub fn dimensions(&self) -> Option<Vec<usize>> {
        self.axes.iter().map(|axis| axis.length.size()).collect()
    }
}

impl Compiler<'_> {
    /// Whether a term has entries: a list, a range, an array or memory.
    pub fn is_array(&self, term: &Term) -> bool {
        match term {
            Term::View(_) | Term::List(_) | Term::Range(..) => true,
            Term::Value(Value::Object(object)) => self.host.shape(*object).is_some(),
            _ => false,
        }
    }

    /// An array, memory or text as a view.
    pub fn view(&self, term: &Term, span: Span) -> Option<View> {
        match term {
            Term::View(view) => Some((**view).clone()),
            Term::Value(Value::Text(text)) => Some(View::of_text(text, Scalar::UChar, span)),
            Term::Value(Value::Object(object)) => {
                Some(View::of_shape(Source::Memory(*object, span), &self.host.shape(*object)?, span))
            }
            _ => None,
        }
    }

    pub(super) fn bytes_of(&mut self, source: &Source) -> Ran<Option<Arc<Vec<u8>>>> {
        let (object, span) = match source {
            Source::Bytes(bytes) => return Ok(bytes.clone()),
            Source::Memory(object, span) => (*object, *span),
            Source::Earlier(array, span) => return Err(array.not_whole(*span).into()),
        };
        if !self.memory.contains_key(&object) {
            let data = self.host.data(object, span).map_err(Halt::from);
            let bytes = match self.recover(data) {
                Some(Value::Array(array)) => {
                    self.watch(&array, span);
                    Some(array.bytes)
                }
                _ => None,
            };
            self.memory.insert(object, bytes);
        }
        Ok(self.memory[&object].clone())
    }

    /// Reads an element, and remembers it as an input of the data.
    pub(super) fn settle(&mut self, term: Term, expr: &Expr) -> Ran<Term> {
        let Term::View(view) = term else { return Ok(term) };
        let term = self.read(*view, expr.span)?;
        if let (Term::Number(number), Some(_)) = (&term, self.data)
            && !matches!(expr.kind, ExprKind::Name(_))
            && number.lanes.iter().all(|lane| (1..1 << slot::FIRST_COMPREHENSION).contains(&lane.uses))
        {
            self.inputs.push((self.written_out(expr), number.clone()));
        }
        Ok(term)
    }

    /// The element, if the view has come down to one.
    pub(super) fn read(&mut self, view: View, span: Span) -> Ran<Term> {
        if !view.axes.is_empty() {
            return Ok(Term::View(Box::new(view)));
        }
        let bytes = if let Source::Earlier(..) = view.source { None } else { self.bytes_of(&view.source)? };
        let element = view.element.ok_or(Halt::Unknown)?;
        let watched = bytes.as_ref().and_then(|bytes| self.watched(bytes)).cloned();
        let mut nodes = Vec::new();
        for leaf in element.leaves() {
            let offset =
                if leaf.offset == 0 { view.offset.clone() } else { self.by(&view.offset, BinaryOp::Add, leaf.offset) };
            let (load, operands) = match &view.source {
                Source::Earlier(array, _) => {
                    (Op::Earlier(array.clone(), leaf.scalar), vec![offset, self.variable(slot::FLAT, span)])
                }
                _ => (Op::Load(bytes.clone(), leaf.scalar, watched.clone()), vec![offset]),
            };
            nodes.push(self.node(load, operands, Kind::of(leaf.scalar), span));
        }
        Ok(self.assemble(&element, &[], &nodes))
    }

    /// An element, or nested lists of them, from one node for each scalar.
    pub(super) fn assemble(&mut self, element: &Type, dimensions: &[usize], nodes: &[Node]) -> Term {
        match (dimensions, element) {
            ([length, inner @ ..], _) => {
                Term::List(nodes.chunks(nodes.len() / length).map(|part| self.assemble(element, inner, part)).collect())
            }
            ([], Type::Struct(layout)) => Term::Struct(layout.clone(), nodes.to_vec()),
            ([], _) => self.as_input(Number { lanes: nodes.to_vec(), scalar: element.scalar() }).into(),
        }
    }

    /// Takes the entry at a valid index of an axis.
    pub(super) fn step(&self, mut view: View, axis: usize, index: &Node) -> View {
        view.offset = self.scaled(index, &view.axes.remove(axis).stride, &view.offset);
        view.next = if axis < view.axes.len() { axis } else { 0 };
        view
    }

    pub(super) fn subscript(&self, view: View, array: &Expr, index: &Node, span: Span) -> View {
        let operands = vec![index.clone(), view.axes[view.next].length.clone()];
        let axis = view.next;
        self.step(view, axis, &self.node(Op::Index(array.clone()), operands, Kind::Integer, span))
    }

    pub(super) fn slice(&self, mut view: View, array: &Expr, start: &Node, end: &Node, span: Span) -> View {
        let axis = &mut view.axes[view.next];
        let operands = vec![start.clone(), end.clone(), axis.length.clone()];
        let start = self.node(Op::Slice(array.clone()), operands, Kind::Integer, span);
        axis.length = self.arithmetic(BinaryOp::Subtract, end, &start, span);
        view.offset = self.scaled(&start, &axis.stride, &view.offset);
        view.next = (view.next + 1) % view.axes.len();
        // In a run, the ends may be the driver's answers. Checking knows just those that the spec gave.
        view.is_sized_result &= matches!(view.source, Source::Bytes(None));
        view
    }

    /// The element at a valid position, counted through all the axes.
    pub(super) fn flat_element(&mut self, mut view: View, position: &Node, span: Span) -> Ran<Term> {
        let mut position = position.clone();
        while let [.., outer, inner] = &view.axes[..] {
            let last = view.axes.len() - 1;
            let inner_bytes = self.arithmetic(BinaryOp::Multiply, &inner.length, &inner.stride, span).size();
            if inner_bytes.is_some() && inner_bytes == outer.stride.size() {
                let length = self.arithmetic(BinaryOp::Multiply, &outer.length, &inner.length, span);
                view.axes.swap_remove(last - 1);
                view.axes[last - 1].length = length;
            } else {
                let index = self.arithmetic(BinaryOp::Remainder, &position, &inner.length, span);
                position = self.arithmetic(BinaryOp::Divide, &position, &inner.length, span);
                view = self.step(view, last, &index);
            }
        }
        let element = if view.axes.is_empty() { view } else { self.step(view, 0, &position) };
        self.read(element, span)
    }

    pub fn materialise(&mut self, view: &View, span: Span) -> Ran<Array> {
        let bytes = self.bytes_of(&view.source)?;
        let mut size = |node: &Node| self.known(node).map(|size| size.integer().as_usize());
        let offset = size(&view.offset)?;
        let axes =
            view.axes.iter().map(|axis| Ok((size(&axis.length)?, size(&axis.stride)?))).collect::<Ran<Vec<_>>>()?;
        let (bytes, element) = bytes.zip(view.element.clone()).ok_or(Halt::Unknown)?;
        let dimensions: Vec<usize> = axes.iter().map(|&(length, _)| length).collect();
        if dimensions.iter().product::<usize>() * element.size() == bytes.len() {
            return Ok(Array { element, dimensions, bytes });
        }
        let mut copy = Vec::new();
        // The copy no longer says where it came from, so its poison counts as used.
        let mut take = |part: Range<usize>| {
            copy.extend_from_slice(bytes.get(part.clone())?);
            self.watched(&bytes).into_iter().for_each(|it| self.job.poison.note_elements(it, &element, part.clone()));
            Some(())
        };
        walk_axes(offset, &axes, element.size(), &mut take).ok_or_else(|| past_the_data(span))?;
        Ok(Array { element, dimensions, bytes: Arc::new(copy) })
    }
}

/// Visits each run of adjacent elements.
fn walk_axes(
    offset: usize,
    axes: &[(usize, usize)],
    size: usize,
    visit: &mut impl FnMut(Range<usize>) -> Option<()>,
) -> Option<()> {
    match *axes {
        [] => visit(offset..offset + size),
        [(length, stride)] if stride == size => visit(offset..offset + length * size),
        [(length, stride), ref inner @ ..] => {
            (0..length).try_for_each(|entry| walk_axes(offset + entry * stride, inner, size, visit))
        }
    }
}
