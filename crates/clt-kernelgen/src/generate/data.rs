//! Values for inputs and literals.

use clt_value::{Format, Scalar, edges};

use super::dice::Dice;
use crate::tree::{Expression, Number, Type, wrapped};

/// Signed arithmetic is only defined on narrow data, and saturation only shows on wide data.
#[derive(Clone, Copy)]
pub enum Spread {
    Tiny,
    Small,
    HalfWidth,
    Edges,
    PowersOfTwo,
    Any,
    Mixed,
}

pub fn spread(dice: &mut Dice) -> Spread {
    use Spread::{Any, Edges, HalfWidth, Mixed, PowersOfTwo, Small, Tiny};
    dice.favourite(
        "spread",
        &[(2, Tiny), (3, Small), (3, HalfWidth), (2, Edges), (1, PowersOfTwo), (3, Any), (3, Mixed)],
    )
}

pub fn value(dice: &mut Dice, ty: &Type, spread: Spread) -> Vec<u64> {
    ty.leaves().into_iter().map(|(_, it)| scalar(dice, it, spread)).collect()
}

pub fn literal(dice: &mut Dice, number: Number) -> Expression {
    use Spread::{Any, Edges, HalfWidth, PowersOfTwo, Small, Tiny};
    let spread =
        dice.favourite("literal", &[(4, Tiny), (3, Small), (1, HalfWidth), (3, Edges), (3, PowersOfTwo), (1, Any)]);
    let lanes = value(dice, &number.into(), spread);
    Expression::literal(number, if dice.chance(50) { vec![lanes[0]; number.lanes] } else { lanes })
}

fn scalar(dice: &mut Dice, scalar: Scalar, spread: Spread) -> u64 {
    if let Spread::Mixed = spread {
        let spread = dice.pick(&[Spread::Tiny, Spread::Small, Spread::Edges, Spread::PowersOfTwo, Spread::Any]);
        return self::scalar(dice, scalar, spread);
    }
    if let Some(format) = scalar.format() {
        return format.encode(real(dice, format, spread));
    }
    let mut within = |size: i128| dice.between(if scalar.is_signed_integer() { -size } else { 0 }, size);
    let value = match spread {
        Spread::Small => within(if scalar.size() == 1 { 11 } else { 100 }),
        Spread::HalfWidth => within((1 << (scalar.bits() / 2 - 1)) - 1),
        Spread::Tiny => dice.between(0, 7),
        Spread::Edges => dice.pick(edges(scalar)).into(),
        Spread::PowersOfTwo => {
            ((1 << dice.below(scalar.bits() as usize)) - dice.between(0, 1)) * dice.pick(&[1, 1, -1])
        }
        Spread::Any | Spread::Mixed => dice.bits().into(),
    };
    wrapped(scalar, value)
}

/// Never special, and for halves so short that sums and products are mostly exact.
fn real(dice: &mut Dice, format: Format, spread: Spread) -> f64 {
    let (digits, exponents) = match spread {
        Spread::Tiny => return dice.between(0, 7) as f64,
        _ if format == Format::Half => (4, -2..=1),
        Spread::Small => (7, -2..=0),
        Spread::HalfWidth => (format.fraction_bits() / 2, -6..=2),
        Spread::PowersOfTwo => (1, -12..=32),
        Spread::Edges => {
            let edge = format.decode(dice.pick(edges(format.scalar())));
            return if edge == 0.0 || (1e-10..1e20).contains(&edge.abs()) { edge } else { 0.5 };
        }
        Spread::Any | Spread::Mixed => (format.fraction_bits() + 1, -format.fraction_bits() - 4..=-10),
    };
    let exponent = dice.between((*exponents.start()).into(), (*exponents.end()).into());
    dice.between(-(1 << digits), 1 << digits) as f64 * f64::from_bits(((1023 + exponent) as u64) << 52)
}
