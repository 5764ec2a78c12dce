//! What one work-item does alone: evaluate expressions, and store.

use super::memory::{Access, Memory, Pointer};
use super::{Fault, Refusal, Trace, Value, arithmetic, builtins};
use crate::tree::{Expression, Form, Id, Kernel, Number, Operator, Space, Type, VariableId, integer};

pub struct Item<'a> {
    pub kernel: &'a Kernel,
    pub memory: &'a mut Memory,
    pub trace: Option<&'a mut Trace>,
    pub number: usize,
}

impl Item<'_> {
    pub fn value(&mut self, expression: &Expression) -> Result<Value, Fault> {
        let value = self.compute(expression).map_err(|fault| fault.in_expression(expression))?;
        if let Some(trace) = &mut self.trace {
            trace.note_value(expression, self.kernel.launch.value(Id::Item, self.number), &value);
        }
        Ok(value)
    }

    pub fn holds(&mut self, condition: &Expression) -> Result<bool, Fault> {
        Ok(arithmetic::is_true(condition.scalar(), self.value(condition)?[0]))
    }

    pub fn whole(&mut self, expression: &Expression) -> Result<i128, Fault> {
        Ok(integer(expression.scalar(), self.value(expression)?[0]))
    }

    pub fn pointer(&mut self, expression: &Expression) -> Result<Pointer, Fault> {
        Ok(Pointer::from_bits(self.value(expression)?[0]))
    }

    /// Converted as by an assignment.
    pub fn value_as(&mut self, expression: &Expression, ty: &Type) -> Result<Value, Fault> {
        let value = self.value(expression)?;
        let Some(to) = ty.number() else { return Ok(value) };
        arithmetic::cast(&value, expression.number(), to).map_err(|it| Fault::from(it).in_expression(expression))
    }

    fn compute(&mut self, expression: &Expression) -> Result<Value, Fault> {
        let (operands, ty) = (&expression.operands[..], &expression.ty);
        Ok(match &expression.form {
            Form::Literal(lanes) => {
                lanes.iter().map(|&bits| arithmetic::ordinary(expression.scalar(), bits)).collect::<Result<_, _>>()?
            }
            Form::Id(id) => vec![self.kernel.launch.value(*id, self.number) as u64],
            Form::Variable(_) | Form::Index | Form::Field(_) | Form::Dereference => {
                let place = self.place(expression)?;
                self.memory.read(&place, ty, self.number, Access::Read)?
            }
            Form::Size => vec![operands[0].ty.size() as u64],
            Form::Address => vec![self.place(&operands[0])?.bits()],
            Form::Load => {
                let (place, lanes) = self.lanes_at(expression.number(), &operands[0], &operands[1])?;
                self.memory.read(&place, &lanes, self.number, Access::Read)?
            }
            Form::Unary(operator) => arithmetic::unary(*operator, &self.value(&operands[0])?, operands[0].number())?,
            Form::Binary(operator) => self.binary(*operator, &operands[0], &operands[1])?,
            Form::Choice if operands[0].number().is_vector() => self.builtin("select", operands.iter().rev(), ty)?,
            Form::Choice => {
                let chosen = if self.holds(&operands[0])? { 1 } else { 2 };
                self.value_as(&operands[chosen], ty)?
            }
            Form::Cast if ty.is_pointer() => vec![self.cast_pointer(&operands[0], ty)?.bits()],
            Form::Cast => arithmetic::cast(&self.value(&operands[0])?, operands[0].number(), expression.number())?,
            Form::Convert { saturates, rounding } => {
                let (from, to) = (operands[0].scalar(), expression.scalar());
                let lanes = self.value(&operands[0])?.into_iter();
                lanes
                    .map(|bits| arithmetic::convert(bits, from, to, *saturates, *rounding))
                    .collect::<Result<_, _>>()?
            }
            Form::Reinterpret => {
                let lanes = self.value(&operands[0])?.into_iter();
                lanes.map(|bits| arithmetic::ordinary(expression.scalar(), bits)).collect::<Result<_, _>>()?
            }
            Form::Builtin(name) => self.builtin(name, operands.iter(), ty)?,
            Form::Swizzle { lanes, .. } => {
                let vector = self.value(&operands[0])?;
                lanes.iter().map(|&lane| vector[lane]).collect()
            }
            Form::Vector => {
                let parts = self.values(operands)?.concat();
                (0..expression.number().lanes).map(|lane| arithmetic::lane(&parts, lane)).collect()
            }
            Form::Braces { .. } => {
                let mut scalars = self.values(operands)?.concat();
                scalars.resize(ty.leaves().len(), 0);
                scalars
            }
        })
    }

    fn values<'e>(&mut self, all: impl IntoIterator<Item = &'e Expression>) -> Result<Vec<Value>, Fault> {
        all.into_iter().map(|expression| self.value(expression)).collect()
    }

    fn builtin<'e>(
        &mut self,
        name: &str,
        operands: impl Iterator<Item = &'e Expression> + Clone,
        result: &Type,
    ) -> Result<Value, Fault> {
        let types: Vec<_> = operands.clone().map(Expression::number).collect();
        Ok(builtins::apply(name, &self.values(operands)?, &types, result.number().expect("built-ins give numbers"))?)
    }

    fn binary(&mut self, operator: Operator, left: &Expression, right: &Expression) -> Result<Value, Fault> {
        if operator.is_logical() && !left.number().is_vector() {
            let first = self.holds(left)?;
            let is_decided = first == (operator == Operator::Either);
            return Ok(vec![if is_decided { first } else { self.holds(right)? }.into()]);
        }
        let first = self.value(left)?;
        self.combine(operator, &first, &left.ty, right)
    }

    fn combine(&mut self, operator: Operator, left: &[u64], ty: &Type, right: &Expression) -> Result<Value, Fault> {
        let Type::Pointer(_, element) = ty else {
            let operands = [(left, ty.number().expect("a number")), (&self.value(right)?[..], right.number())];
            return Ok(arithmetic::binary(operator, operands, self.kernel.build.contracts)?);
        };
        let left = Pointer::from_bits(left[0]);
        if operator.is_comparison() {
            let right = self.pointer(right)?;
            if (left.variable, &left.bounds) != (right.variable, &right.bounds) {
                return Err(Refusal::Unspecified.into());
            }
            return Ok(vec![arithmetic::compare(operator, left.offset, right.offset).into()]);
        }
        let bytes = self.whole(right)? * element.size() as i128;
        Ok(vec![left.moved(if operator == Operator::Subtract { -bytes } else { bytes })?.bits()])
    }

    /// Only to the generic space or to bytes, since anything else could break the rules of aliasing.
    fn cast_pointer(&mut self, operand: &Expression, to: &Type) -> Result<Pointer, Fault> {
        let (pointer, from) = (self.pointer(operand)?, operand.ty.element().expect("a pointer"));
        match to {
            Type::Pointer(Space::Generic, element) if **element == *from => Ok(pointer),
            Type::Pointer(_, element) if element.size() == 1 && from.is_plain_bytes() => {
                Ok(pointer.narrowed(from.size())?)
            }
            _ => Err(Refusal::Representation.into()),
        }
    }

    fn place(&mut self, place: &Expression) -> Result<Pointer, Fault> {
        self.locate(place).map_err(|fault| fault.in_expression(place))
    }

    fn locate(&mut self, place: &Expression) -> Result<Pointer, Fault> {
        let (operands, size) = (&place.operands, place.ty.size());
        let pointer = match place.form {
            Form::Variable(variable) => Pointer::to_all_of(variable, &place.ty),
            Form::Dereference => self.pointer(&operands[0])?,
            Form::Field(field) => {
                let Type::Record(record) = &operands[0].ty else { unreachable!("only records have fields") };
                self.place(&operands[0])?.moved(record.offset(field) as i128)?.narrowed(size)?
            }
            Form::Index => {
                let base = &operands[0];
                let first = if base.ty.is_pointer() {
                    self.pointer(base)?
                } else {
                    self.place(base)?.narrowed(base.ty.size())?
                };
                first.moved(self.whole(&operands[1])? * size as i128)?
            }
            _ => unreachable!("{:?} is not a place", place.form),
        };
        pointer.clone().narrowed(size)?;
        Ok(pointer)
    }

    /// Where `vloadN` and `vstoreN` find a vector's lanes, and their type there.
    fn lanes_at(&mut self, vector: Number, offset: &Expression, base: &Expression) -> Result<(Pointer, Type), Fault> {
        let lanes = Type::from(vector.with_lanes(1)).array(vector.lanes);
        // The offset is a `size_t`, so a negative one is huge.
        let offset = Some(self.whole(offset)?).filter(|&offset| offset >= 0).ok_or(Refusal::OutOfBounds)?;
        Ok((self.pointer(base)?.moved(offset * lanes.size() as i128)?, lanes))
    }

    pub fn store_lanes(&mut self, vector: &Expression, offset: &Expression, base: &Expression) -> Result<(), Fault> {
        let (value, (place, lanes)) = (self.value(vector)?, self.lanes_at(vector.number(), offset, base)?);
        Ok(self.memory.write(&place, &lanes, self.number, Access::Write, &value)?)
    }

    pub fn initialise(&mut self, variable: VariableId, value: &[u64]) -> Result<(), Fault> {
        if let Some(trace) = &mut self.trace {
            trace.note_initial(variable, self.kernel.launch.value(Id::Item, self.number), value);
        }
        let ty = &self.kernel.variables[variable].ty;
        Ok(self.memory.write(&Pointer::to_all_of(variable, ty), ty, self.number, Access::Write, value)?)
    }

    pub fn assign(&mut self, place: &Expression, operator: Option<Operator>, value: &Expression) -> Result<(), Fault> {
        // A store to some lanes may read and write them all.
        let (whole, lanes) = match &place.form {
            Form::Swizzle { lanes, .. } => (&place.operands[0], Some(lanes)),
            _ => (place, None),
        };
        let at = self.place(whole)?;
        if value.is_place() && overlap_in_part((&at, &whole.ty), (&self.place(value)?, &value.ty)) {
            return Err(Refusal::Representation.into());
        }
        let reads = operator.is_some() || lanes.is_some();
        let mut stored = if reads { self.memory.read(&at, &whole.ty, self.number, Access::Read)? } else { Vec::new() };
        let new = match operator {
            None => self.value_as(value, &place.ty)?,
            Some(operator) => {
                let old = lanes.map_or_else(|| stored.clone(), |lanes| lanes.iter().map(|&it| stored[it]).collect());
                let new = self.combine(operator, &old, &place.ty, value)?;
                match place.ty.number() {
                    Some(number) => arithmetic::cast(&new, operator.result(number, value.number()), number)?,
                    None => new,
                }
            }
        };
        match lanes {
            Some(lanes) => lanes.iter().zip(new).for_each(|(&lane, bits)| stored[lane] = bits),
            None => stored = new,
        }
        Ok(self.memory.write(&at, &whole.ty, self.number, Access::Write, &stored)?)
    }

    /// Gives the old value. If that `is_used`, or if the order matters, the work-item must have the place to itself.
    pub fn atomic(&mut self, name: &str, operands: &[Expression], is_used: bool) -> Result<Value, Fault> {
        let (place, arguments) = (self.pointer(&operands[0])?, self.values(&operands[1..])?.concat());
        let ty = operands[0].ty.element().expect("a pointer");
        let scalar = ty.number().expect("an integer").scalar;
        let access = builtins::commuting_kind(name).filter(|_| !is_used).map_or(Access::Write, Access::Atomic);
        let old = self.memory.read(&place, ty, self.number, access)?;
        self.memory.write(&place, ty, self.number, access, &[builtins::atomic(name, scalar, old[0], &arguments)?])?;
        Ok(old)
    }
}

/// C lets an object be assigned from one that overlaps it only if the two are the same.
fn overlap_in_part((first, first_type): (&Pointer, &Type), (second, second_type): (&Pointer, &Type)) -> bool {
    first.variable == second.variable
        && first.offset < second.offset + second_type.size()
        && second.offset < first.offset + first_type.size()
        && (first.offset, first_type) != (second.offset, second_type)
}
