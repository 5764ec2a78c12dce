//! Rewrites the one node at which new code turned out to be undefined. The values are known, so nothing that is defined
//! is ever guarded, and the optimiser sees plain operators.

use super::dice::Dice;
use super::places;
use crate::run::{Fault, Refusal};
use crate::tree::{Action, Block, Expression, Form, Operator, Statement, each_block};

/// False if the fault is not in these blocks, or cannot be mended.
pub fn mend(dice: &mut Dice, blocks: &mut [&mut Block], fault: Fault) -> bool {
    let mut is_mended = false;
    let mut visit = |block: &mut Block| {
        let Some(at) = block.iter().position(|it| Some(it.site()) == fault.statement) else { return };
        let statement = &mut block[at];
        for operand in &mut statement.operands {
            operand.each_mut(&mut |it| {
                if !is_mended && Some(it.site()) == fault.expression {
                    is_mended = rewritten(dice, it, fault.refusal).map(|new| *it = new).is_some();
                }
            });
        }
        is_mended = is_mended || (fault.expression.is_none() && mend_assignment(statement, fault.refusal));
        if !is_mended && is_removable(statement) {
            block.remove(at);
            is_mended = true;
        }
    };
    if fault.refusal != Refusal::TooLong {
        blocks.iter_mut().for_each(|block| each_block(block, &mut visit));
    }
    is_mended
}

fn is_removable(statement: &Statement) -> bool {
    statement.declares.is_none() && statement.blocks.is_empty() && statement.action != Action::Return
}

fn mend_assignment(statement: &mut Statement, refusal: Refusal) -> bool {
    let Action::Assign(operator @ Some(_)) = &mut statement.action else { return false };
    let (Some(place), Some(value)) = (statement.operands[0].ty.number(), statement.operands[1].ty.number()) else {
        return false;
    };
    let is_arithmetic = matches!(refusal, Refusal::Overflow | Refusal::DivisionByZero | Refusal::Inexact);
    let plainer = (!place.is_real() && !value.is_real()).then_some(Operator::Xor);
    is_arithmetic && std::mem::replace(operator, plainer) != plainer
}

fn rewritten(dice: &mut Dice, old: &Expression, refusal: Refusal) -> Option<Expression> {
    let mut new = old.clone();
    let operands = &mut new.operands;
    match (&old.form, refusal) {
        (Form::Index, Refusal::OutOfBounds) if operands[1].as_whole() != Some(0) => {
            operands[1] = match operands[0].ty.length() {
                Some(length) if operands[1].as_whole().is_none() => places::below(operands[1].clone(), length),
                _ => Expression::int(0),
            };
        }
        (_, Refusal::OutOfBounds) if old.is_place() => return None,
        _ if old.ty.number().is_none() => return None,
        (Form::Binary(_), Refusal::DivisionByZero) => {
            let divisor = &mut operands[1];
            *divisor = match divisor.form {
                Form::Literal(_) => Expression::whole(divisor.number(), dice.between(2, 13)),
                _ => divisor.clone().by(Operator::Or, 1 << dice.below(3)).to(divisor.number()),
            };
        }
        (Form::Binary(operator), Refusal::Overflow) if dice.chance(40) => {
            let unsigned = |it: &Expression| it.clone().to(old.number().unsigned().with_lanes(it.number().lanes));
            return Some(unsigned(&operands[0]).binary(*operator, unsigned(&operands[1])).to(old.number()));
        }
        (Form::Binary(_), Refusal::Overflow) if dice.chance(30) => new.form = Form::Binary(plainer(old)),
        (Form::Binary(_) | Form::Builtin(_), Refusal::Overflow | Refusal::Unspecified)
            if operands.iter().all(|it| it.ty.number().is_some_and(|it| !it.is_real())) && dice.chance(85) =>
        {
            operands.iter_mut().for_each(|it| *it = narrowed(dice, it));
        }
        (Form::Cast | Form::Convert { .. }, Refusal::OutOfRange)
            if !old.number().is_real() && operands[0].number().is_real() =>
        {
            let rounding = if let Form::Convert { rounding, .. } = old.form { rounding } else { None };
            new.form = Form::Convert { saturates: true, rounding };
            if new.form == old.form {
                return None;
            }
        }
        (Form::Cast | Form::Convert { .. }, Refusal::Inexact | Refusal::SpecialReal)
            if operands[0].ty.number().is_some_and(|it| !it.is_real()) =>
        {
            operands[0] = operands[0].clone().by(Operator::And, 15).to(operands[0].number());
        }
        _ => {
            let same = operands.iter().find(|it| it.ty == old.ty).cloned();
            return Some(same.unwrap_or_else(|| Expression::whole(old.number(), dice.between(1, 9))));
        }
    }
    Some(new)
}

/// An operator with the same type of result that cannot overflow.
fn plainer(old: &Expression) -> Operator {
    if old.form == Form::Binary(Operator::ShiftLeft) { Operator::ShiftRight } else { Operator::Xor }
}

/// With at most half of its bits left.
fn narrowed(dice: &mut Dice, operand: &Expression) -> Expression {
    let (number, half) = (operand.number(), i128::from(operand.scalar().bits()) / 2);
    let narrower = match dice.below(3) {
        _ if matches!(operand.form, Form::Literal(_)) => return Expression::whole(number, dice.between(1, half)),
        0 => operand.clone().by(Operator::ShiftRight, half + 1),
        1 => operand.clone().by(Operator::Remainder, dice.between(3, half + 3)),
        _ => operand.clone().by(Operator::And, (1 << dice.between(2, half - 1)) - 1),
    };
    narrower.to(number)
}
