//! Buffers that are indexed by plain arithmetic on the ids. Compilers judge from it whether lanes are adjacent in memory,
//! and a mask or a remainder around the index would hide it from them.

use super::builder::Builder;
use super::{data, ids, numbers};
use crate::tree::{Block, Expression, Home, Number, Operator, Statement, Type, Variable, integer};

/// In one buffer, which a spec writes out.
pub const MOST_SCALARS: usize = 600;

/// An index that is zero in some work-item and negative in none, and the length that it needs.
fn index(builder: &mut Builder, element: Number) -> Option<(Expression, usize)> {
    let index = ids::affine(builder);
    let values = builder.machine.values(&builder.kernel, &index);
    let values = values.iter().map(|value| integer(index.scalar(), value[0]));
    let (low, high) = (values.clone().min()?, values.max()?);
    let length = usize::try_from(high - low + 1).ok().filter(|&it| it <= MOST_SCALARS / element.lanes)?;
    let index = match low {
        0 => index,
        ..0 => index.by(Operator::Add, -low),
        _ => index.by(Operator::Subtract, low),
    };
    Some((index, length))
}

pub fn gather(builder: &mut Builder) -> Option<Block> {
    let (element, spread) = (builder.palette.number(&mut builder.dice), data::spread(&mut builder.dice));
    let (index, length) = index(builder, element)?;
    let (buffer, mut block) = (builder.filled(Type::from(element).array(length), Home::Buffer, spread)?, Block::new());
    builder.declare(&mut block, buffer.index(index));
    Some(block)
}

/// It is dropped as a race if two work-items have one index.
pub fn scatter(builder: &mut Builder) -> Option<Block> {
    let element = builder.palette.number(&mut builder.dice);
    let (index, length) = index(builder, element)?;
    let buffer = builder.given(Variable::result(element.into(), length))?;
    Some(vec![Statement::assign(buffer.index(index), numbers::any(builder, element))])
}
