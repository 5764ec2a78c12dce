//! Expressions. None has a side effect, so the order of evaluation never matters.

use clt_value::{Rounding, Scalar};

use super::{Id, Number, Space, Type, VariableId, integer, wrapped};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expression {
    pub ty: Type,
    pub form: Form,
    pub operands: Vec<Expression>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// The bits of each lane.
    Literal(Vec<u64>),
    Variable(VariableId),
    Id(Id),
    Unary(Unary),
    /// Also a pointer plus an integer, and the comparison of two pointers.
    Binary(Operator),
    /// `a ? b : c`.
    Choice,
    /// Of a scalar or a pointer.
    Cast,
    Convert {
        saturates: bool,
        rounding: Option<Rounding>,
    },
    /// `as_type`, lane for lane: with another number of lanes the driver chooses the result.
    Reinterpret,
    Builtin(&'static str),
    /// A vector from its parts, or from one scalar.
    Vector,
    /// `by_name` prefers `.xy` and `.lo` to `.s01`.
    Swizzle {
        lanes: Vec<usize>,
        by_name: bool,
    },
    /// Of an array or a pointer.
    Index,
    Field(usize),
    Dereference,
    Address,
    /// `vloadN(offset, pointer)`.
    Load,
    /// `sizeof` as an `int`, of a number or of a record without pointers. The operand is not evaluated.
    Size,
    /// An initialiser. What it leaves out at the end is zero.
    Braces {
        is_designated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Both,
    Either,
}

impl Operator {
    pub const COMPARISONS: [Self; 6] =
        [Self::Less, Self::AtMost, Self::Greater, Self::AtLeast, Self::Equal, Self::Unequal];

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::Both | Self::Either)
    }

    pub fn is_comparison(self) -> bool {
        Self::COMPARISONS.contains(&self)
    }

    pub fn result(self, left: Number, right: Number) -> Number {
        match self {
            _ if self.is_shift() => left.promoted(),
            _ if self.is_comparison() || self.is_logical() => left.common(right).truth(),
            _ => left.common(right),
        }
    }
}

impl Expression {
    pub fn new(ty: impl Into<Type>, form: Form, operands: impl Into<Vec<Self>>) -> Self {
        Self { ty: ty.into(), form, operands: operands.into() }
    }

    pub fn literal(number: Number, lanes: Vec<u64>) -> Self {
        Self::new(number, Form::Literal(lanes), [])
    }

    /// The same whole number in each lane.
    pub fn whole(number: Number, value: i128) -> Self {
        let bits = number.scalar.format().map_or_else(|| wrapped(number.scalar, value), |it| it.encode(value as f64));
        Self::literal(number, vec![bits; number.lanes])
    }

    pub fn int(value: usize) -> Self {
        Self::whole(Number::INT, value as i128)
    }

    pub fn id(id: Id) -> Self {
        Self::new(Number::INT, Form::Id(id), [])
    }

    pub fn unary(self, operator: Unary) -> Self {
        let number = if operator == Unary::Not { self.number().truth() } else { self.number().promoted() };
        Self::new(number, Form::Unary(operator), [self])
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        let ty = match self.ty.number() {
            Some(left) => operator.result(left, right.number()).into(),
            None if operator.is_comparison() => Number::INT.into(),
            None => self.ty.clone(),
        };
        Self::new(ty, Form::Binary(operator), [self, right])
    }

    /// With a literal on the right, which for a vector is a scalar.
    pub fn by(self, operator: Operator, right: i128) -> Self {
        let number = self.ty.number().map_or(Number::INT, |it| it.promoted().with_lanes(1));
        self.binary(operator, Self::whole(number, right))
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        let ty = then.ty.number().map_or_else(|| then.ty.clone(), |it| it.common(otherwise.number()).into());
        Self::new(ty, Form::Choice, [self, then, otherwise])
    }

    /// As any other number: by a cast or a conversion, and by taking or repeating lanes.
    pub fn to(self, wanted: Number) -> Self {
        let own = self.number();
        if own == wanted {
            self
        } else if own.lanes == wanted.lanes {
            let form = if own.is_vector() { Form::Convert { saturates: false, rounding: None } } else { Form::Cast };
            Self::new(wanted, form, [self])
        } else if own.is_vector() {
            self.swizzle((0..wanted.lanes).map(|lane| lane % own.lanes).collect(), true).to(wanted)
        } else {
            Self::new(wanted, Form::Vector, [self.to(wanted.with_lanes(1))])
        }
    }

    pub fn swizzle(self, lanes: Vec<usize>, by_name: bool) -> Self {
        Self::new(self.number().with_lanes(lanes.len()), Form::Swizzle { lanes, by_name }, [self])
    }

    pub fn index(self, index: Self) -> Self {
        Self::new(self.ty.element().expect("an array or a pointer").clone(), Form::Index, [self, index])
    }

    pub fn field(self, field: usize) -> Self {
        let Type::Record(record) = &self.ty else { unreachable!("only records have fields") };
        Self::new(record.fields[field].clone(), Form::Field(field), [self])
    }

    pub fn dereference(self) -> Self {
        Self::new(self.ty.element().expect("a pointer").clone(), Form::Dereference, [self])
    }

    pub fn address(self, space: Space) -> Self {
        Self::new(self.ty.clone().pointer(space), Form::Address, [self])
    }

    pub fn number(&self) -> Number {
        self.ty.number().expect("a scalar or a vector")
    }

    pub fn scalar(&self) -> Scalar {
        self.number().scalar
    }

    /// The value of a scalar integer literal.
    pub fn as_whole(&self) -> Option<i128> {
        let Form::Literal(lanes) = &self.form else { return None };
        (lanes.len() == 1 && !self.number().is_real()).then(|| integer(self.scalar(), lanes[0]))
    }

    /// Whether it names memory.
    pub fn is_place(&self) -> bool {
        matches!(self.form, Form::Variable(_) | Form::Index | Form::Field(_) | Form::Dereference)
    }

    /// The variable that this is part of or the address of, unless a pointer hides it.
    pub fn root(&self) -> Option<VariableId> {
        match self.form {
            Form::Variable(variable) => Some(variable),
            Form::Index if self.operands[0].ty.is_pointer() => None,
            Form::Index | Form::Field(_) | Form::Swizzle { .. } | Form::Address => self.operands[0].root(),
            _ => None,
        }
    }

    /// Tells this node from equal ones, for as long as its tree is not changed.
    pub fn site(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Visits itself, and then all that it holds.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.each(visit));
    }

    /// Visits all that it holds, and then itself.
    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.operands.iter_mut().for_each(|operand| operand.each_mut(visit));
        visit(self);
    }

    pub fn nodes(&self) -> usize {
        1 + self.operands.iter().map(Self::nodes).sum::<usize>()
    }
}
