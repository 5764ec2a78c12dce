//! `cycle`, `random`, `normal`, `edges` and `file`.

use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::ast::{BinaryOp, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Format, Random, Scalar, Type, file};

use super::calls::Call;
use super::operators::width;
use super::view::Source;
use super::{Compiler, DataScope, Term, View};
use crate::Number;
use crate::node::{Kind, Node, Op, slot};
use crate::run::{Halt, Ran};

/// Every table of special values is walked with this period, so that operands of different types meet in every pair.
const PERIOD: usize = 64;
const PAIRS: usize = PERIOD * PERIOD;

impl Compiler<'_> {
    fn generating(&self, call: &Call) -> Ran<(DataScope, Type)> {
        let data = self.data.ok_or_else(|| {
            Diagnostic::error(call.span, format!("`{}` makes data, and this is one value", call.name))
                .help(format!("declare an array and read it: `x: int[1] = {}(...)`, then `x[0]`", call.name))
        })?;
        Ok((data, self.wanted.clone().ok_or(Halt::Unknown)?))
    }

    fn generating_numbers(&self, call: &Call) -> Ran<(DataScope, Scalar, usize)> {
        let (data, ty) = self.generating(call)?;
        let scalar = ty.scalar().ok_or_else(|| {
            Diagnostic::error(call.span, format!("this makes numbers, and `{ty}` is a struct"))
                .help(format!("use it for a field: `{ty}({}(...), ...)`", call.name))
        })?;
        Ok((data, scalar, ty.lanes()))
    }

    /// Scalars repeat lane by lane; vectors and structs element by element.
    pub(super) fn cycle(&mut self, call: &Call) -> Ran<Term> {
        let mut items = self.terms(call)?;
        let (_, ty) = self.generating(call)?;
        if let [only] = &items[..]
            && self.is_array(only)
        {
            items = self.items(&only.clone(), call.span)?;
        }
        if items.is_empty() {
            return Err(Diagnostic::error(call.span, "`cycle` has nothing to repeat")
                .help("write `cycle(1, 2, 3)`")
                .into());
        }
        let are_scalars = items.iter().all(|item| matches!(item, Term::Number(number) if number.lanes.len() == 1));
        let lanes = if are_scalars { ty.lanes() } else { 1 };
        let index =
            |lane| self.by(&self.scalar_position(slot::FLAT, lanes, lane, call.span), BinaryOp::Remainder, items.len());
        self.pick(&Number { lanes: (0..lanes).map(index).collect(), scalar: None }, &items, call.span)
    }

    fn scalar_position(&self, slot: usize, lanes: usize, lane: usize, span: Span) -> Node {
        self.scaled(&self.variable(slot, span), &Node::count(lanes, span), &Node::count(lane, span))
    }

    /// The element's position, and inside a comprehension its turn too.
    fn random_position(&mut self, key: u64, span: Span) -> Node {
        (slot::FIRST_COMPREHENSION..self.next_slot).fold(self.variable(slot::FLAT, span), |position, slot| {
            let mixed =
                Node::new(Op::RandomBits(self.random_stream(key), Scalar::Long), vec![position], Kind::Integer, span);
            self.arithmetic(BinaryOp::BitXor, &mixed, &self.variable(slot, span), span)
        })
    }

    fn random_bits(&mut self, key: u64, scalar: Scalar, span: Span) -> Node {
        let position = self.random_position(key, span);
        Node::new(Op::RandomBits(self.random_stream(key), scalar), vec![position], Kind::of(scalar), span)
    }

    fn two_numbers(&mut self, call: &Call) -> Ran<Vec<Number>> {
        self.all_of(call.exactly::<2>()?, |this, operand| {
            let term = this.term(operand);
            let number = this.number(&term, operand.span)?;
            Ok(this.promote(number, Kind::Integer))
        })
    }

    pub(super) fn normal(&mut self, call: &Call) -> Ran<Term> {
        let (operands, span) = (self.two_numbers(call), call.span);
        let (data, scalar, lanes) = self.generating_numbers(call)?;
        let operands = operands?;
        let lanes = lanes.max(width(&operands, span)?);
        // Its streams have a key and a count of their own, so that a `random` beside it draws what it would alone.
        let (key, format) = (data.key ^ Random::from_text("normal").bits(0), scalar.format().unwrap_or(Format::Double));
        std::mem::swap(&mut self.random_streams, &mut self.normal_streams);
        let draw = |lane| {
            let (position, stream) = (self.random_position(key, span), self.random_stream(key));
            let operands = operands.iter().map(|operand| self.widen(operand.lane(lane), Kind::Real));
            Node::new(
                Op::RandomNormal(stream, format),
                [position].into_iter().chain(operands).collect(),
                Kind::Real,
                span,
            )
        };
        let lanes = (0..lanes).map(draw).collect();
        std::mem::swap(&mut self.random_streams, &mut self.normal_streams);
        Ok(Number { lanes, scalar: Some(scalar).filter(|scalar| scalar.is_real()) }.into())
    }

    pub(super) fn random(&mut self, call: &Call) -> Ran<Term> {
        let span = call.span;
        if call.arguments.is_empty() {
            let (data, ty) = self.generating(call)?;
            let nodes: Vec<Node> =
                ty.leaves().iter().map(|leaf| self.random_bits(data.key, leaf.scalar, span)).collect();
            return Ok(self.assemble(&ty, &[], &nodes));
        }
        let bounds = self.two_numbers(call);
        let (data, scalar, lanes) = self.generating_numbers(call)?;
        let bounds = bounds?;
        let has_real_bound = bounds.iter().any(|bound| bound.kind() == Kind::Real);
        let format = scalar.format().or(has_real_bound.then_some(Format::Double));
        let kind = if format.is_some() { Kind::Real } else { Kind::Integer };
        let draw = |lane| {
            let (position, stream) = (self.random_position(data.key, span), self.random_stream(data.key));
            let op = match format {
                Some(format) => Op::RandomReal(stream, format),
                None => Op::RandomInteger(stream),
            };
            Node::new(
                op,
                vec![position, self.widen(bounds[0].lane(lane), kind), self.widen(bounds[1].lane(lane), kind)],
                kind,
                span,
            )
        };
        let lanes = (0..lanes.max(width(&bounds, span)?)).map(draw).collect();
        Ok(Number { lanes, scalar: Some(scalar).filter(|scalar| scalar.is_real()) }.into())
    }

    pub(super) fn edges(&mut self, call: &Call) -> Ran<Term> {
        let ([operand], span) = (call.exactly()?, call.span);
        let term = self.term(operand);
        let (data, scalar, lanes) = self.generating_numbers(call)?;
        let operand = self.integer(&term, operand.span)?;
        let operand = usize::try_from(self.known(&operand)?.integer()).ok().filter(|&operand| operand < PERIOD / 2);
        let operand = operand.ok_or_else(|| {
            Diagnostic::error(span, "this is no operand's number")
                .help("write `edges(0)` for the first, `edges(1)` for the second")
        })?;
        let (specials, count) = (clt_value::edges(scalar), data.count.ok_or(Halt::Unknown)?);
        let needed = if operand == 0 { specials.len() } else { PAIRS };
        if count * lanes < needed {
            let title = format!("`edges({operand})` needs {needed} scalars, and this data has {}", count * lanes);
            return Err(Diagnostic::error(span, title)
                .help(format!("declare at least {}", counted(needed.div_ceil(lanes), "element")))
                .into());
        }
        let mut table = vec![0; PERIOD * scalar.size()];
        table
            .chunks_mut(scalar.size())
            .zip(specials.iter().cycle())
            .for_each(|(room, &bits)| scalar.write_bits(bits, room));
        let table = Some(Arc::new(table));
        let walked = if count * lanes < PAIRS { specials.len() } else { PAIRS };
        let lane = |lane| {
            // With room for it, each lane meets every pair by itself, so that a vector also pairs with a scalar.
            let (position, shift) = match count >= PAIRS {
                true => (self.variable(slot::POSITION, span), lane * (2 * operand + 1)),
                false => (self.scalar_position(slot::POSITION, lanes, lane, span), 0),
            };
            let round = self.by(&position, BinaryOp::ShiftRight, PERIOD.ilog2() as usize);
            let index = match operand {
                0 => position.clone(),
                1 => round,
                _ => self.scaled(&round, &Node::count(2 * operand - 3, span), &position),
            };
            let index = self.by(&self.by(&index, BinaryOp::Add, shift), BinaryOp::BitAnd, PERIOD - 1);
            let offset = self.by(&index, BinaryOp::Multiply, scalar.size());
            let special = self.node(Op::Load(table.clone(), scalar, None), vec![offset], Kind::of(scalar), span);
            let random = self.random_bits(data.key, scalar, span);
            self.branch(Op::If, &self.by(&position, BinaryOp::Less, walked), vec![special, random], span)
        };
        let lanes = (0..lanes).map(lane).collect();
        Ok(self.as_input(Number { lanes, scalar: Some(scalar) }).into())
    }

    pub(super) fn file(&mut self, call: &Call) -> Ran<Term> {
        let [path] = call.exactly()?;
        self.load(path, None, call.span)
    }

    /// `filled` is the element of the array whose whole data this is.
    pub(crate) fn load(&mut self, path: &Expr, filled: Option<&Type>, span: Span) -> Ran<Term> {
        let term = self.term(path);
        let path = self.text(&term, path.span)?;
        let bytes = self.host.read_file(&path, span)?;
        let Some(decoded) = file::decode(&path, &bytes, filled) else { return self.raw_file(&path, bytes, span) };
        let array = decoded.map_err(|error| {
            Diagnostic::error(span, format!("`{path}` cannot be read: {error}"))
                .help("save it again, or give it another ending if it holds raw bytes")
        })?;
        let dimensions = if array.dimensions.is_empty() { vec![1] } else { array.dimensions };
        Ok(Term::View(Box::new(View::of_array(Array { dimensions, ..array }, span))))
    }

    /// Raw bytes are elements of the type that is being made.
    fn raw_file(&mut self, path: &str, bytes: Vec<u8>, span: Span) -> Ran<Term> {
        let element = match self.data {
            Some(_) => self.wanted.clone().ok_or(Halt::Unknown)?,
            None => Type::Scalar(Scalar::UChar),
        };
        if !bytes.len().is_multiple_of(element.size()) {
            let title =
                format!("`{path}` has {}, which is no whole number of `{element}`", counted(bytes.len(), "byte"));
            return Err(Diagnostic::error(span, title)
                .help(format!("each element takes {} bytes", element.size()))
                .into());
        }
        let shape = crate::Shape { dimensions: vec![Some(bytes.len() / element.size())], element: Some(element) };
        Ok(Term::View(Box::new(View::of_shape(Source::Bytes(Some(Arc::new(bytes))), &shape, span))))
    }
}
