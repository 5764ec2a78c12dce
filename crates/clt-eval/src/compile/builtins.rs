//! Calls of OpenCL C's built-ins.

use clt_syntax::ast::{BinaryOp, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Format, GeometricFunction, IntegerFunction, Operand, RealFunction, Returns, Scalar, Type};

use super::calls::Call;
use super::operators::{needs_type, width};
use super::{Compiler, Term};
use crate::Number;
use crate::node::{Kind, Node, Op};
use crate::run::Ran;

impl Compiler<'_> {
    fn numbers(&mut self, operands: &[&Expr]) -> Ran<Vec<Number>> {
        self.all_of(operands, |this, operand| {
            let term = this.term(operand);
            this.number(&term, operand.span)
        })
    }

    /// A function that works lane by lane. Where both exist, integers get the integer one.
    pub(super) fn reference(&mut self, call: &Call) -> Ran<Term> {
        let real = RealFunction::find(if call.name == "abs" { "fabs" } else { call.name });
        let integer = IntegerFunction::find(call.name);
        let operands =
            call.counted(real.map(|real| real.operands.len()).or(integer.map(|integer| integer.arity)).unwrap_or(0))?;
        let numbers = self.numbers(&operands)?;
        let spans: Vec<Span> = operands.iter().map(|operand| operand.span).collect();
        match (real, integer) {
            (Some(real), None) => self.real_function(real, numbers, &spans, call),
            (Some(real), _) if numbers.iter().any(|number| number.kind() == Kind::Real) => {
                self.real_function(real, numbers, &spans, call)
            }
            (_, Some(integer)) => self.integer_function(integer, numbers, &spans, call).map(Term::from),
            (None, None) => unreachable!("the caller found the function"),
        }
    }

    fn real_function(
        &mut self,
        function: &'static RealFunction,
        numbers: Vec<Number>,
        spans: &[Span],
        call: &Call,
    ) -> Ran<Term> {
        let mut format = numbers.iter().find_map(|number| number.scalar?.format());
        if function.operands.iter().all(|operand| matches!(operand, Operand::Integer)) {
            let of_size = |size| Scalar::ALL.into_iter().filter(|real| real.size() == size).find_map(Scalar::format);
            format = numbers[0].scalar.and_then(|code| of_size(code.size()));
        }
        if function.needs_format && format.is_none() {
            let example = if matches!(function.operands[0], Operand::Integer) { "uint" } else { "float" };
            return Err(needs_type(call.name, spans[0], example).into());
        }
        let operands =
            self.all_of(numbers.into_iter().zip(function.operands).zip(spans), |this, ((number, operand), span)| {
                let number =
                    if matches!(operand, Operand::Integer) { this.integers(&number.into(), *span)? } else { number };
                Ok(this.promote(number, Kind::Real))
            })?;
        let (kind, scalar) = match function.result {
            Returns::Real => (Kind::Real, format.filter(|_| function.needs_format).map(|format| format.scalar())),
            Returns::Int => (Kind::Integer, Some(Scalar::Int)),
            Returns::Truth => (Kind::Bool, None),
        };
        let op = Op::Real(function, format.unwrap_or(Format::Double));
        let result = self.lanewise(&operands, call.span, |lanes| self.node(op.clone(), lanes, kind, call.span))?;
        Ok(Number { scalar, ..result }.into())
    }

    fn integer_function(
        &mut self,
        function: &'static IntegerFunction,
        numbers: Vec<Number>,
        spans: &[Span],
        call: &Call,
    ) -> Ran<Number> {
        let mut numbers =
            self.all_of(numbers.into_iter().zip(spans), |this, (number, span)| this.integers(&number.into(), *span))?;
        let first = numbers[0].scalar;
        let scalar = match function.needs_type {
            // The second operand of these is not of the first one's type.
            true if matches!(call.name, "rotate" | "upsample") => first,
            true => numbers.iter().find_map(|number| number.scalar),
            false => first.filter(|_| numbers.iter().all(|number| number.scalar == first)),
        };
        if function.needs_type {
            let scalar = scalar.ok_or_else(|| needs_type(call.name, spans[0], "uint"))?;
            let checked = if call.name == "rotate" { 1 } else { numbers.len() };
            for number in numbers[..checked].iter_mut().filter(|number| number.scalar != Some(scalar)) {
                let op =
                    if matches!(call.name, "upsample" | "bitselect") { Op::FitBits(scalar) } else { Op::Fit(scalar) };
                number.lanes = number
                    .lanes
                    .iter()
                    .map(|lane| self.node(op.clone(), vec![lane.clone()], Kind::Integer, lane.span))
                    .collect();
            }
        }
        let result_type = scalar.and_then(|scalar| function.result_type(scalar));
        if let (Some(scalar), None, true) = (scalar, result_type, function.needs_type) {
            let mistake =
                Diagnostic::error(call.span, format!("OpenCL C has no `{}` for `{}`", call.name, scalar.name()));
            return Err(mistake.help("cast the operands to a type that it takes").into());
        }
        let op = Op::Integer(function, scalar.filter(|_| result_type.is_some()));
        let result =
            self.lanewise(&numbers, call.span, |lanes| self.node(op.clone(), lanes, Kind::Integer, call.span))?;
        Ok(Number { scalar: result_type, ..result })
    }

    pub(super) fn geometric(&mut self, function: &'static GeometricFunction, call: &Call) -> Ran<Term> {
        let numbers = self.numbers(&call.counted(function.arity)?)?;
        let lanes = width(&numbers, call.span)?;
        let result_lanes = function.result_lanes(lanes).ok_or_else(|| {
            Diagnostic::error(call.span, format!("OpenCL C has no `{}` for {lanes} lanes", call.name))
                .help("geometric functions take up to 4 lanes, and `cross` takes 3 or 4")
        })?;
        let spread = numbers.iter().flat_map(|number| (0..lanes).map(move |lane| number.lane(lane)));
        let operands: Vec<Node> = spread.map(|lane| self.widen(lane, Kind::Real)).collect();
        let lane = |lane| self.node(Op::Geometric(function, lane), operands.clone(), Kind::Real, call.span);
        Ok(Number { lanes: (0..result_lanes).map(lane).collect(), scalar: None }.into())
    }

    /// As in OpenCL C, where a vector's -1 is true and its 1 is not.
    pub(super) fn has_top_bit(&self, node: &Node, scalar: Option<Scalar>) -> Node {
        match scalar {
            _ if node.kind == Kind::Bool => node.clone(),
            Some(scalar) => self.by(&self.cast(node, scalar.signed()), BinaryOp::Less, 0),
            None => self.by(node, BinaryOp::Less, 0),
        }
    }

    pub(super) fn select(&mut self, call: &Call) -> Ran<Term> {
        let [no, yes, mask] = call.exactly()?;
        let (branches, term) = ([self.term(no), self.term(yes)], self.term(mask));
        let mut truths = match &term {
            Term::Number(number) if number.kind() == Kind::Bool => self.number(&term, mask.span)?,
            _ => self.integers(&term, mask.span)?,
        };
        truths.lanes = match &truths.lanes[..] {
            [only] => vec![self.is_nonzero(only)],
            lanes => lanes.iter().map(|lane| self.has_top_bit(lane, truths.scalar)).collect(),
        };
        let [no, yes] = branches;
        self.merge(&Op::If, &truths, &[yes, no], call.span)
    }

    pub(super) fn bitselect(&mut self, call: &Call) -> Ran<Term> {
        let operands = call.exactly::<3>()?;
        let numbers = self.numbers(&operands)?;
        let real = numbers.iter().find_map(|number| number.scalar.filter(|scalar| scalar.is_real()));
        if real.is_none() && numbers.iter().any(|number| number.kind() == Kind::Real) {
            return Err(needs_type(call.name, operands[0].span, "float").into());
        }
        let blend = |lanes: Vec<Node>| {
            let bits =
                |lane: &Node| real.map_or_else(|| lane.clone(), |real| self.to_bits(&self.cast(lane, real), real));
            let apply = |op, left: &Node, right: &Node| self.arithmetic(op, left, right, call.span);
            let (no, yes, mask) = (bits(&lanes[0]), bits(&lanes[1]), bits(&lanes[2]));
            let blended =
                apply(BinaryOp::BitXor, &no, &apply(BinaryOp::BitAnd, &apply(BinaryOp::BitXor, &no, &yes), &mask));
            real.or(numbers[0].scalar).map_or_else(|| blended.clone(), |scalar| self.with_bits(&blended, scalar))
        };
        Ok(Number { scalar: real.or(numbers[0].scalar), ..self.lanewise(&numbers, call.span, blend)? }.into())
    }

    /// `shuffle` with one vector, `shuffle2` with two.
    pub(super) fn shuffle(&mut self, call: &Call, vectors: usize) -> Ran<Term> {
        let operands = call.counted(vectors + 1)?;
        let mut numbers = self.numbers(&operands)?;
        let mask = self.integers(&numbers.remove(vectors).into(), operands[vectors].span)?;
        let lanes = width(&numbers, call.span)?;
        if !matches!(Type::vector(Scalar::Int, lanes), Some(Type::Vector(..))) || !lanes.is_power_of_two() {
            let mistake = Diagnostic::error(call.span, format!("OpenCL C has no `{}` for {lanes} lanes", call.name));
            return Err(mistake.help("it takes vectors of 2, 4, 8 or 16").into());
        }
        let scalar = numbers[0].scalar.filter(|_| numbers.iter().all(|number| number.scalar == numbers[0].scalar));
        let joined = numbers.iter().flat_map(|number| (0..lanes).map(|lane| number.lane(lane).clone())).collect();
        let indices =
            self.lanewise(&[mask], call.span, |mask| self.by(&mask[0], BinaryOp::BitAnd, lanes * vectors - 1))?;
        Ok(self.pick_lanes(&indices, &Number { lanes: joined, scalar }, call.span).into())
    }
}
