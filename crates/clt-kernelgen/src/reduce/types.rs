//! Edits that change one kind of number to a plainer one throughout, so that only the types a fault needs are left.

use std::collections::BTreeSet;

use clt_value::Scalar;

use super::edit::Edit;
use crate::run::Trace;
use crate::tree::{Action, Expression, Form, Kernel, Layout, Number, Record, Statement, Type, integer, wrapped};

#[derive(Clone, Copy)]
enum Change {
    Lanes {
        from: usize,
        to: usize,
    },
    /// To `int` and `uint`.
    IntegersOfSize(usize),
    Real {
        from: Scalar,
        to: Scalar,
    },
}

pub fn plainer(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let widths: BTreeSet<_> = kernel.expressions().iter().filter_map(|it| it.ty.number()).map(|it| it.lanes).collect();
    let lanes = widths
        .into_iter()
        .rev()
        .flat_map(|from| [1, 2, 4].into_iter().filter(move |&to| to < from).map(move |to| Change::Lanes { from, to }));
    let reals =
        [Scalar::Half, Scalar::Double].into_iter().flat_map(|from| [(from, Scalar::Int), (from, Scalar::Float)]);
    let reals = reals.chain([(Scalar::Float, Scalar::Int)]).map(|(from, to)| Change::Real { from, to });
    let edit = |change: Change| {
        Edit::new(move |kernel| {
            if let Some(changed) = change.kernel(kernel.clone()) {
                *kernel = changed;
            }
        })
    };
    lanes.chain(reals).chain([1, 2, 8].map(Change::IntegersOfSize)).map(edit).collect()
}

impl Change {
    fn number(self, old: Number) -> Number {
        match self {
            Self::Lanes { from, to } if old.lanes == from => old.with_lanes(to),
            Self::IntegersOfSize(size) if !old.is_real() && old.scalar.size() == size => {
                old.of(if old.scalar.is_signed_integer() { Scalar::Int } else { Scalar::UInt })
            }
            Self::Real { from, to } if old.scalar == from => old.of(to),
            _ => old,
        }
    }

    /// A union stays as it is, since its members must keep their size.
    fn ty(self, old: &Type) -> Option<Type> {
        Some(match old {
            Type::Number(number) => self.number(*number).into(),
            Type::Array(element, length) => self.ty(element)?.array(*length),
            Type::Pointer(space, target) => self.ty(target)?.pointer(*space),
            Type::Record(record) => {
                let fields: Vec<_> = record.fields.iter().map(|field| self.ty(field)).collect::<Option<_>>()?;
                if record.layout == Layout::Union && fields != record.fields {
                    return None;
                }
                Type::Record(Record { number: record.number, layout: record.layout, fields }.into())
            }
        })
    }

    /// Takes the scalars that it needs.
    fn value(self, ty: &Type, scalars: &mut dyn Iterator<Item = u64>) -> Vec<u64> {
        match ty {
            Type::Number(old) => {
                let (new, lanes) = (self.number(*old), scalars.take(old.lanes).collect::<Vec<_>>());
                let lane = |bits: u64| match (old.scalar.format(), new.scalar.format()) {
                    (Some(old), Some(new)) => new.encode(old.decode(bits)),
                    (Some(old), None) => wrapped(new.scalar, old.decode(bits) as i128),
                    (None, _) => wrapped(new.scalar, integer(old.scalar, bits)),
                };
                lanes.into_iter().take(new.lanes).map(lane).collect()
            }
            _ => ty.parts().into_iter().flat_map(|part| self.value(part, scalars)).collect(),
        }
    }

    fn kernel(self, mut kernel: Kernel) -> Option<Kernel> {
        // Whatever has a type that cannot change is either unused, or stops the edit below.
        for variable in &mut kernel.variables {
            if let Some(ty) = self.ty(&variable.ty).filter(|ty| ty.size() < 1 << 16) {
                variable.data = self.value(&variable.ty, &mut variable.data.iter().copied()).into();
                variable.ty = ty;
            }
        }
        for returns in kernel.functions.iter_mut().filter_map(|function| function.returns.as_mut()) {
            *returns = self.ty(returns).unwrap_or_else(|| returns.clone());
        }
        let mut is_valid = true;
        kernel.each_statement_mut(|statement| is_valid &= self.statement(statement).is_some());
        let agrees =
            |it: &&Expression| !matches!(it.form, Form::Variable(named) if kernel.variables[named].ty != it.ty);
        (is_valid && kernel.expressions().iter().all(agrees)).then_some(kernel)
    }

    fn statement(self, statement: &mut Statement) -> Option<()> {
        statement.operands = statement.operands.iter().map(|it| self.expression(it)).collect::<Option<_>>()?;
        let is_valid = match (&statement.action, statement.operands.first()) {
            (Action::Store, Some(vector)) => vector.number().is_vector(),
            (Action::Assign(_), Some(Expression { form: Form::Swizzle { lanes, .. }, .. })) => {
                BTreeSet::from_iter(lanes).len() == lanes.len()
            }
            (Action::Assign(_), Some(place)) => place.is_place(),
            _ => true,
        };
        is_valid.then_some(())
    }

    /// The result has exactly the changed type.
    fn expression(self, old: &Expression) -> Option<Expression> {
        let operands: Vec<_> = old.operands.iter().map(|it| self.expression(it)).collect::<Option<_>>()?;
        let (ty, operand) = (self.ty(&old.ty)?, |at: usize| operands[at].clone());
        let same = Expression::new(ty.clone(), old.form.clone(), operands.clone());
        let Some(wanted) = ty.number() else { return Some(same) };
        let new = match &old.form {
            Form::Literal(lanes) => Expression::literal(wanted, self.value(&old.ty, &mut lanes.iter().copied())),
            Form::Unary(operator) => operand(0).unary(*operator),
            Form::Binary(operator) => operand(0).binary(*operator, operand(1)),
            Form::Choice if operands[0].number().is_vector() => {
                operand(0).to(wanted.signed()).choose(operand(1), operand(2))
            }
            Form::Choice => operand(0).choose(operand(1), operand(2)),
            Form::Cast | Form::Convert { saturates: false, rounding: None } => operand(0),
            Form::Reinterpret if operands[0].ty.size() != ty.size() => operand(0),
            Form::Vector
                if !wanted.is_vector()
                    || operands.iter().map(|it| it.number().lanes).sum::<usize>() != wanted.lanes =>
            {
                operand(0)
            }
            Form::Swizzle { .. } if !operands[0].number().is_vector() => operand(0),
            Form::Swizzle { lanes, by_name } => {
                let width = operands[0].number().lanes;
                operand(0).swizzle(lanes.iter().take(wanted.lanes).map(|lane| lane % width).collect(), *by_name)
            }
            Form::Load if !wanted.is_vector() => return None,
            Form::Builtin(name) => builtin(name, old, same)?,
            _ => same,
        };
        Some(new.to(wanted))
    }
}

/// `None` unless the function surely exists for the new types.
fn builtin(name: &str, old: &Expression, mut new: Expression) -> Option<Expression> {
    let numbers = |call: &Expression| call.operands.iter().chain([call]).map(Expression::number).collect::<Vec<_>>();
    let (before, after) = (numbers(old), numbers(&new));
    let have_one_size = |all: &[Number]| all.iter().all(|it| it.scalar.size() == all[0].scalar.size());
    let pairs = || before.iter().zip(&after);
    let keeps_scalars = pairs().all(|(before, after)| before.scalar == after.scalar);
    let keeps_kinds = pairs().all(|(before, after)| before.is_real() == after.is_real());
    let lacks_vectors = matches!(name, "shuffle" | "shuffle2" | "any" | "all") && !after[0].is_vector();
    if name.starts_with("is") || name == "signbit" {
        new.ty = after[0].truth().into();
    }
    let resizes_all = have_one_size(&before) && have_one_size(&after) && keeps_kinds && !matches!(name, "sqrt");
    let is_lone_mask = name.starts_with("shuffle") && !new.number().is_vector();
    ((keeps_scalars || resizes_all) && !lacks_vectors && !is_lone_mask).then_some(new)
}
